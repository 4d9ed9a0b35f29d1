#include <psxworld/c/gte.h>

#include <algorithm>
#include <cstring>
#include <new>

#include <psxworld/gte/gte.hpp>

struct psx_gte {
    psx::gte::SoftwareGte chip;
};

namespace {

using psx::gte::Gte;
using psx::gte::kRegisterCount;
using psx::gte::Register;
using psx::gte::ShortVector;
using psx::gte::SoftwareGte;

Register register_at(unsigned number) { return static_cast<Register>(number % kRegisterCount); }

/// The arrays go through copies, because C's types are other types than C++'s and promise less alignment.
template <class Result, class CResult>
[[gnu::noinline]] psx_result run_on_array(psx_gte* gte, void (Gte::*call)(std::span<const ShortVector>, Result*),
                                          const psx_gte_vector* vectors, size_t count, CResult* results) {
    static_assert(sizeof(psx_gte_vector) == sizeof(ShortVector) && sizeof(CResult) == sizeof(Result));
    if (gte == nullptr || (count != 0 && (vectors == nullptr || results == nullptr))) {
        return PSX_ERROR_ARGUMENT;
    }
    constexpr size_t kBatch = 64;
    std::array<ShortVector, kBatch> inputs;
    std::array<Result, kBatch> outputs;
    Gte typed;
    typed.backend() = gte->chip;
    for (size_t first = 0; first < count; first += kBatch) {
        const size_t size = std::min(kBatch, count - first);
        std::memcpy(static_cast<void*>(inputs.data()), vectors + first, size * sizeof(ShortVector));
        (typed.*call)({inputs.data(), size}, outputs.data());
        std::memcpy(results + first, outputs.data(), size * sizeof(Result));
    }
    // The handle takes the clocks, and keeps its registers.
    if (typed.backend().clocks() != gte->chip.clocks() && typed.backend().restore(gte->chip.save())) {
        gte->chip = typed.backend();
    }
    return PSX_OK;
}

}  // namespace

psx_gte* psx_gte_create() { return new (std::nothrow) psx_gte; }

void psx_gte_destroy(psx_gte* gte) { delete gte; }

void psx_gte_write(psx_gte* gte, unsigned reg, uint32_t value) { gte->chip.write(register_at(reg), value); }

uint32_t psx_gte_read(const psx_gte* gte, unsigned reg) { return gte->chip.read(register_at(reg)); }

void psx_gte_execute(psx_gte* gte, uint32_t command) { gte->chip.execute(command); }

psx_result psx_gte_rtps_all(psx_gte* gte, const psx_gte_vector* points, size_t count, psx_gte_projected* results) {
    return run_on_array(gte, &Gte::rtps_all, points, count, results);
}

psx_result psx_gte_ncs_all(psx_gte* gte, const psx_gte_vector* normals, size_t count, psx_gte_lit* results) {
    return run_on_array(gte, &Gte::ncs_all, normals, count, results);
}

psx_result psx_gte_nccs_all(psx_gte* gte, const psx_gte_vector* normals, size_t count, psx_gte_lit* results) {
    return run_on_array(gte, &Gte::nccs_all, normals, count, results);
}

psx_result psx_gte_ncds_all(psx_gte* gte, const psx_gte_vector* normals, size_t count, psx_gte_lit* results) {
    return run_on_array(gte, &Gte::ncds_all, normals, count, results);
}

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
