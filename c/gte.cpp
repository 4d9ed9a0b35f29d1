#include <psxworld/c/gte.h>

#include <algorithm>
#include <new>

#include <psxworld/gte/software_gte.hpp>

struct psx_gte {
    psx::gte::SoftwareGte chip;
};

namespace {

using psx::gte::kRegisterCount;
using psx::gte::Register;
using psx::gte::SoftwareGte;

Register register_at(unsigned number) { return static_cast<Register>(number % kRegisterCount); }

}  // namespace

psx_gte* psx_gte_create() { return new (std::nothrow) psx_gte; }

void psx_gte_destroy(psx_gte* gte) { delete gte; }

void psx_gte_write(psx_gte* gte, unsigned reg, uint32_t value) { gte->chip.write(register_at(reg), value); }

uint32_t psx_gte_read(const psx_gte* gte, unsigned reg) { return gte->chip.read(register_at(reg)); }

void psx_gte_execute(psx_gte* gte, uint32_t command) { gte->chip.execute(command); }

void psx_gte_count_clocks(psx_gte* gte, int on) { gte->chip.count_clocks(on != 0); }

int64_t psx_gte_clocks(const psx_gte* gte) { return gte->chip.clocks(); }

size_t psx_gte_snapshot_size() { return SoftwareGte::kSnapshotSize; }

psx_result psx_gte_save(const psx_gte* gte, void* snapshot, size_t size) {
    if (gte == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    if (size < SoftwareGte::kSnapshotSize) {
        return PSX_ERROR_TOO_SMALL;
    }
    std::ranges::copy(gte->chip.save(), static_cast<std::byte*>(snapshot));
    return PSX_OK;
}

psx_result psx_gte_restore(psx_gte* gte, const void* snapshot, size_t size) {
    if (gte == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    return gte->chip.restore({static_cast<const std::byte*>(snapshot), size}) ? PSX_OK : PSX_ERROR_SNAPSHOT;
}
