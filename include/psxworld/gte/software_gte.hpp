// The GTE as a program sees it through MTC2, MFC2, CTC2, CFC2 and COP2, exact in every register. A command has
// finished when execute() returns. The object is a plain value, so a snapshot is a copy.
//
//     gte::SoftwareGte chip;
//     chip.write(gte::Register::kIr1, 3);
//     chip.execute(gte::command_word(gte::Opcode::kSqr, gte::Shift::kNone));
//     const std::uint32_t nine = chip.read(gte::Register::kMac1);
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <psxworld/gte/registers.hpp>
#include <psxworld/gte/types.hpp>

namespace psx::gte {

namespace detail {

/// Each register holds what a read of it gives, except those that read() works out from others.
using RegisterFile = std::array<std::uint32_t, kRegisterCount>;

/// The bits that a register keeps of what is written, and the one among them that is extended as a sign.
struct Width {
    std::uint32_t bits = 0xFFFFFFFF, sign = 0;
};

inline constexpr auto kWidths = [] {
    using enum Register;
    std::array<Width, kRegisterCount> widths{};
    // H is unsigned in use, yet reads back with its sign extended.
    for (const Register reg : {kVz0, kVz1, kVz2, kIr0, kIr1, kIr2, kIr3, kRt33, kL33, kLb3, kH, kDqa, kZsf3, kZsf4}) {
        widths[number(reg)] = {0xFFFF, 0x8000};
    }
    for (const Register reg : {kOtz, kSz0, kSz1, kSz2, kSz3}) {
        widths[number(reg)] = {0xFFFF};
    }
    widths[number(kOrgb)] = widths[number(kLzcr)] = {0};
    widths[number(kFlag)] = {0x7FFFF000};
    return widths;
}();

using CommandHandler = void (*)(RegisterFile& registers, std::uint32_t word);
/// One for each opcode, and then one for each of MVMVA's modes, which are bits 13..19 of its word.
extern const std::array<CommandHandler, 64 + 128> kCommandHandlers;

/// Without a branch, so that any command is one jump away.
constexpr std::uint32_t handler_index(std::uint32_t word) {
    constexpr auto kMvmva = static_cast<std::uint32_t>(Opcode::kMvmva);
    const std::uint32_t opcode = word & 63;
    return opcode + std::uint32_t{opcode == kMvmva} * (64 - kMvmva + (word >> 13 & 127));
}

bool project_array(const RegisterFile& registers, std::span<const ShortVector> points, Projected* results);
bool light_array(const RegisterFile& registers, Opcode opcode, std::span<const ShortVector> normals, Lit* results);

}  // namespace detail

class SoftwareGte {
public:
    /// As MFC2 or CFC2.
    std::uint32_t read(Register reg) const {
        using enum Register;
        if (!is_among<kSxyp, kIrgb, kOrgb, kLzcr, kFlag>(reg)) [[likely]] {
            return at(reg);
        }
        switch (reg) {
            case kSxyp:
                return at(kSxy2);
            case kIrgb:
            case kOrgb:
                return five_bits(kIr1) | five_bits(kIr2) << 5 | five_bits(kIr3) << 10;
            case kLzcr:
                return static_cast<std::uint32_t>(std::max(std::countl_zero(at(kLzcs)), std::countl_one(at(kLzcs))));
            case kFlag:
                return at(kFlag) | ((at(kFlag) & flag::kErrorSources) != 0 ? flag::kError : 0);
            default:
                return at(reg);
        }
    }

    /// As MTC2 or CTC2, side effects included.
    void write(Register reg, std::uint32_t value) {
        using enum Register;
        if (!is_among<kSxyp, kIrgb>(reg)) [[likely]] {
            const detail::Width& width = detail::kWidths[number(reg) % kRegisterCount];
            at(reg) = ((value & width.bits) ^ width.sign) - width.sign;
        } else if (number(reg) % kRegisterCount == number(kSxyp)) {
            at(kSxy0) = at(kSxy1);
            at(kSxy1) = at(kSxy2);
            at(kSxy2) = value;
        } else {
            at(kIr1) = (value & 31) << 7;
            at(kIr2) = (value >> 5 & 31) << 7;
            at(kIr3) = (value >> 10 & 31) << 7;
        }
    }

    /// As COP2 with this command word. An opcode outside the 22 documented ones only clears FLAG.
    void execute(std::uint32_t word) {
        if (counts_clocks_) [[unlikely]] {
            clocks_ += clocks_of(word);
        }
        detail::kCommandHandlers[detail::handler_index(word)](registers_, word);
    }

    /// The same without the vectorized shortcuts, which are tested against it.
    void execute_reference(std::uint32_t word);

    /// Starts or stops adding each command's clocks_of() to clocks(). Counting is off at first.
    void count_clocks(bool on) { counts_clocks_ = on; }
    /// A running total in CPU clocks.
    std::int64_t clocks() const { return clocks_; }

    /// The registers as bytes that are the same on every machine, with a version. The C API has the same format.
    static constexpr std::size_t kSnapshotSize = 8 + 4 * kRegisterCount;
    std::array<std::byte, kSnapshotSize> save() const;
    /// Returns false, having changed nothing, if the bytes are not such a snapshot.
    [[nodiscard]] bool restore(std::span<const std::byte> snapshot);

    /// Compares the registers.
    bool operator==(const SoftwareGte& other) const { return registers_ == other.registers_; }

    // What gte::Gte asks of a backend. On the console each is one instruction: MFC2 or CFC2, MTC2 or CTC2, LWC2, SWC2
    // and COP2. `word` points to four aligned bytes of any type.

    template <Register Reg>
    std::uint32_t read() const {
        return read(Reg);
    }
    template <Register Reg>
    void write(std::uint32_t value) {
        write(Reg, value);
    }
    template <Register Reg>
    void load(const void* word) {
        std::uint32_t value = 0;
        std::memcpy(&value, word, sizeof value);
        write(Reg, value);
    }
    template <Register Reg>
    void store(void* word) const {
        const std::uint32_t value = read(Reg);
        std::memcpy(word, &value, sizeof value);
    }
    template <std::uint32_t Word>
    void command() {
        execute(Word);
    }

    // What gte::Gte tries first for an array. Each returns false, having done nothing, if the commands must be run.

    bool try_array(Opcode /*opcode*/, std::span<const ShortVector> points, Projected* results) const {
        return !counts_clocks_ && detail::project_array(registers_, points, results);
    }
    bool try_array(Opcode opcode, std::span<const ShortVector> normals, Lit* results) const {
        return !counts_clocks_ && detail::light_array(registers_, opcode, normals, results);
    }

private:
    /// One test, however many are listed.
    template <Register... Listed>
    static bool is_among(Register reg) {
        return ((... | (std::uint64_t{1} << number(Listed))) >> number(reg) % kRegisterCount & 1) != 0;
    }

    std::uint32_t& at(Register reg) { return registers_[number(reg) % kRegisterCount]; }
    std::uint32_t at(Register reg) const { return registers_[number(reg) % kRegisterCount]; }
    std::uint32_t five_bits(Register reg) const {
        return static_cast<std::uint32_t>(std::clamp(static_cast<std::int32_t>(at(reg)) >> 7, 0, 31));
    }

    detail::RegisterFile registers_{};
    std::int64_t clocks_ = 0;
    bool counts_clocks_ = false;
};

static_assert(std::endian::native == std::endian::little,
              "vectors and matrices are loaded as the console lays them out");

}  // namespace psx::gte
