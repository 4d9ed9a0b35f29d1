#include <psxworld/c/gte.h>

#include <array>
#include <cstring>
#include <new>

#include <psxworld/gte/software_gte.hpp>

struct psx_gte {
    psx::gte::SoftwareGte chip;
};

namespace {

using psx::gte::kRegisterCount;
using psx::gte::Register;

struct GteSnapshot {
    std::array<char, 4> magic{'P', 'G', 'T', 'E'};
    std::uint32_t version = 1;
    /// As reads give them.
    std::array<std::uint32_t, kRegisterCount> registers{};
};

Register register_at(unsigned number) { return static_cast<Register>(number % kRegisterCount); }

}  // namespace

psx_gte* psx_gte_create() { return new (std::nothrow) psx_gte; }

void psx_gte_destroy(psx_gte* gte) { delete gte; }

void psx_gte_write(psx_gte* gte, unsigned reg, uint32_t value) { gte->chip.write(register_at(reg), value); }

uint32_t psx_gte_read(const psx_gte* gte, unsigned reg) { return gte->chip.read(register_at(reg)); }

void psx_gte_execute(psx_gte* gte, uint32_t command) { gte->chip.execute(command); }

size_t psx_gte_snapshot_size() { return sizeof(GteSnapshot); }

psx_result psx_gte_save(const psx_gte* gte, void* snapshot, size_t size) {
    if (gte == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    if (size < sizeof(GteSnapshot)) {
        return PSX_ERROR_TOO_SMALL;
    }
    GteSnapshot saved;
    for (unsigned reg = 0; reg < kRegisterCount; ++reg) {
        saved.registers[reg] = psx_gte_read(gte, reg);
    }
    std::memcpy(snapshot, &saved, sizeof saved);
    return PSX_OK;
}

psx_result psx_gte_restore(psx_gte* gte, const void* snapshot, size_t size) {
    if (gte == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    if (size < sizeof(GteSnapshot)) {
        return PSX_ERROR_SNAPSHOT;
    }
    const GteSnapshot expected;
    GteSnapshot saved;
    std::memcpy(&saved, snapshot, sizeof saved);
    if (saved.magic != expected.magic || saved.version != expected.version) {
        return PSX_ERROR_SNAPSHOT;
    }
    for (unsigned reg = 0; reg < kRegisterCount; ++reg) {
        // These two hold nothing of their own, and writing them would change others.
        if (register_at(reg) != Register::kSxyp && register_at(reg) != Register::kIrgb) {
            psx_gte_write(gte, reg, saved.registers[reg]);
        }
    }
    return PSX_OK;
}
