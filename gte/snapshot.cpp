// The software GTE's registers as bytes, and back.
#include <psxworld/gte/software_gte.hpp>

namespace psx::gte {
namespace {

struct StoredRegisters {
    std::array<char, 4> magic{'P', 'G', 'T', 'E'};
    std::uint32_t version = 1;
    std::array<std::uint32_t, kRegisterCount> registers{};  ///< as reads give them
};

}  // namespace

std::array<std::byte, SoftwareGte::kSnapshotSize> SoftwareGte::save() const {
    StoredRegisters stored;
    for (unsigned reg = 0; reg < kRegisterCount; ++reg) {
        stored.registers[reg] = read(static_cast<Register>(reg));
    }
    return std::bit_cast<std::array<std::byte, kSnapshotSize>>(stored);
}

bool SoftwareGte::restore(std::span<const std::byte> snapshot) {
    if (snapshot.size() < kSnapshotSize) {
        return false;
    }
    const StoredRegisters expected;
    StoredRegisters stored;
    std::memcpy(static_cast<void*>(&stored), snapshot.data(), sizeof stored);
    if (stored.magic != expected.magic || stored.version != expected.version) {
        return false;
    }
    for (unsigned index = 0; index < kRegisterCount; ++index) {
        // These two hold nothing of their own, and writing them would change other registers.
        if (const auto reg = static_cast<Register>(index); reg != Register::kSxyp && reg != Register::kIrgb) {
            write(reg, stored.registers[index]);
        }
    }
    return true;
}

}  // namespace psx::gte
