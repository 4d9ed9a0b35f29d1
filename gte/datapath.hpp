// The 22 commands, step by step and with every overflow check, written to be read beside the hardware manual.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

#include <psxworld/gte/software_gte.hpp>
#include <psxworld/gte/types.hpp>
#include "gte/divider.hpp"

namespace psx::gte::detail {

using enum Register;

constexpr bool shifts(std::uint32_t word) { return (word & static_cast<std::uint32_t>(Shift::kFraction)) != 0; }
constexpr bool limits(std::uint32_t word) { return (word & static_cast<std::uint32_t>(Limit::kPositive)) != 0; }

/// One number for each of the three accumulators, which work side by side.
using Triple = std::array<std::int64_t, 3>;

/// What follows the light's color in the lighting commands.
enum class Finish { kLightOnly, kTinted, kTintedAndFaded };

/// One command on its way through the chip.
class Datapath {
public:
    Datapath(RegisterFile& registers, std::uint32_t word)
        : registers_(registers), word_(word), shift_(shifts(word) ? 12 : 0), ir_floor_(limits(word) ? 0 : kShortMin) {}

    /// The opcode is the word's own. It is passed so that a caller who knows it gets code for that command alone.
    void run(Opcode opcode) {
        switch (opcode) {
            case Opcode::kRtps:
                set_depth_cue(project(0));
                break;
            case Opcode::kRtpt:
                project(0);
                project(1);
                set_depth_cue(project(2));
                break;
            case Opcode::kNclip:
                normal_clip();
                break;
            case Opcode::kAvsz3:
                average_depth(get(kZsf3), get(kSz1) + get(kSz2) + get(kSz3));
                break;
            case Opcode::kAvsz4:
                average_depth(get(kZsf4), get(kSz0) + get(kSz1) + get(kSz2) + get(kSz3));
                break;
            case Opcode::kMvmva:
                multiply_and_add();
                break;
            case Opcode::kOp:
                cross_product();
                break;
            case Opcode::kSqr:
                set_results({get(kIr1) * get(kIr1), get(kIr2) * get(kIr2), get(kIr3) * get(kIr3)});
                break;
            default:
                run_color_command(opcode);
        }
        set(kFlag, flags_);
    }

private:
    static constexpr std::int64_t kShortMin = -0x8000;
    static constexpr std::int64_t kShortMax = 0x7FFF;

    void run_color_command(Opcode opcode) {
        switch (opcode) {
            case Opcode::kNcs:
                return light_normals(1, Finish::kLightOnly);
            case Opcode::kNct:
                return light_normals(3, Finish::kLightOnly);
            case Opcode::kNccs:
                return light_normals(1, Finish::kTinted);
            case Opcode::kNcct:
                return light_normals(3, Finish::kTinted);
            case Opcode::kNcds:
                return light_normals(1, Finish::kTintedAndFaded);
            case Opcode::kNcdt:
                return light_normals(3, Finish::kTintedAndFaded);
            case Opcode::kCc:
                return mix_lights(Finish::kTinted);
            case Opcode::kCdp:
                return mix_lights(Finish::kTintedAndFaded);
            case Opcode::kDcpl:
                return push_color(faded(tinted()));
            case Opcode::kDpcs:
                return push_color(faded(shifted_left(channels(kRgbc), 16)));
            case Opcode::kDpct:
                for (int i = 0; i < 3; ++i) {
                    push_color(faded(shifted_left(channels(kRgb0), 16)));
                }
                return;
            case Opcode::kIntpl:
                return push_color(faded(shifted_left(triple(kIr1), 12)));
            case Opcode::kGpf:
                return push_color(add_scaled({}, triple(kIr1)));
            case Opcode::kGpl:
                return push_color(add_scaled(shifted_left(triple(kMac1), shift_), triple(kIr1)));
            default:
                return;
        }
    }

    // Registers.

    std::int64_t get(Register reg) const { return static_cast<std::int32_t>(registers_[number(reg)]); }
    std::int64_t low(Register reg) const { return static_cast<std::int16_t>(get(reg)); }
    std::int64_t high(Register reg) const { return get(reg) >> 16; }
    void set(Register reg, std::int64_t value) { registers_[number(reg)] = static_cast<std::uint32_t>(value); }

    Triple triple(Register first) const { return {get(first), get(first + 1), get(first + 2)}; }
    Triple channels(Register reg) const { return {get(reg) & 0xFF, get(reg) >> 8 & 0xFF, get(reg) >> 16 & 0xFF}; }
    Triple vertex(unsigned index) const {
        return {low(kVxy0 + 2 * index), high(kVxy0 + 2 * index), get(kVz0 + 2 * index)};
    }

    Matrix matrix(Register first) const {
        Matrix result;
        std::memcpy(result.rows.data(), &registers_[number(first)], sizeof result.rows);
        return result;
    }

    void push(Register oldest, Register newest, std::int64_t value) {
        for (unsigned i = number(oldest); i < number(newest); ++i) {
            registers_[i] = registers_[i + 1];
        }
        set(newest, value);
    }

    // The limits, each with its bits of FLAG.

    std::int64_t saturate(std::int64_t value, std::int64_t least, std::int64_t most, std::uint32_t bit) {
        flags_ |= value < least || value > most ? bit : 0;
        return std::clamp(value, least, most);
    }

    /// MAC1..MAC3 have 44 bits inside. Each addition is checked, and wraps.
    std::int64_t accumulate(unsigned lane, std::int64_t sum) {
        const std::int64_t wrapped = sum << 20 >> 20;
        if (wrapped != sum) {
            flags_ |= (sum > 0 ? flag::kMac1Overflow : flag::kMac1Underflow) >> lane;
        }
        return wrapped;
    }

    /// MAC0 keeps 32 bits, but what follows it sees the whole sum.
    std::int64_t set_mac0(std::int64_t sum) {
        flags_ |= sum > std::numeric_limits<std::int32_t>::max() ? flag::kMac0Overflow : 0;
        flags_ |= sum < std::numeric_limits<std::int32_t>::min() ? flag::kMac0Underflow : 0;
        set(kMac0, sum);
        return sum;
    }

    /// What a sum leaves in a MAC register.
    std::int64_t scaled(std::int64_t sum) const { return static_cast<std::int32_t>(sum >> shift_); }

    std::int64_t limit_ir(unsigned lane, std::int64_t value, std::int64_t least) {
        return saturate(value, least, kShortMax, flag::kIr1Saturated >> lane);
    }

    void set_result(unsigned lane, std::int64_t sum) {
        set(kMac1 + lane, scaled(sum));
        set(kIr1 + lane, limit_ir(lane, scaled(sum), ir_floor_));
    }

    void set_results(const Triple& sums) {
        for (unsigned lane = 0; lane < 3; ++lane) {
            set_result(lane, sums[lane]);
        }
    }

    // Geometry.

    static Triple shifted_left(const Triple& v, int bits) { return {v[0] << bits, v[1] << bits, v[2] << bits}; }

    Triple transformed(const Matrix& m, const Triple& v, const Triple& offset) {
        Triple sums = shifted_left(offset, 12);
        for (unsigned lane = 0; lane < 3; ++lane) {
            for (unsigned column = 0; column < 3; ++column) {
                sums[lane] = accumulate(lane, sums[lane] + m.rows[lane][column] * v[column]);
            }
        }
        return sums;
    }

    /// Returns the perspective quotient.
    std::int64_t project(unsigned index) {
        const Triple sums = transformed(matrix(kRt11Rt12), vertex(index), triple(kTrx));
        set_result(0, sums[0]);
        set_result(1, sums[1]);

        // IR3 obeys sf and lm, but its flag is taken from the depth, as if they were 1 and 0.
        const std::int64_t depth = sums[2] >> 12;
        set(kMac3, scaled(sums[2]));
        set(kIr3, std::clamp(get(kMac3), ir_floor_, kShortMax));
        limit_ir(2, depth, kShortMin);
        push(kSz0, kSz3, saturate(depth, 0, 0xFFFF, flag::kDepthSaturated));

        const std::uint32_t distance = registers_[number(kH)] & 0xFFFF;
        const std::uint32_t divisor = registers_[number(kSz3)];
        const bool too_near = distance >= 2 * divisor;
        flags_ |= too_near ? flag::kDivideOverflow : 0;
        const std::int64_t quotient = too_near ? kLargestQuotient : divide(distance, divisor);

        const std::int64_t x = set_mac0(quotient * get(kIr1) + get(kOfx)) >> 16;
        const std::int64_t y = set_mac0(quotient * get(kIr2) + get(kOfy)) >> 16;
        push(kSxy0, kSxy2,
             (saturate(x, -0x400, 0x3FF, flag::kScreenXSaturated) & 0xFFFF) |
                 saturate(y, -0x400, 0x3FF, flag::kScreenYSaturated) << 16);
        return quotient;
    }

    void set_depth_cue(std::int64_t quotient) {
        set(kIr0, saturate(set_mac0(quotient * get(kDqa) + get(kDqb)) >> 12, 0, kOne, flag::kIr0Saturated));
    }

    void normal_clip() {
        set_mac0(low(kSxy0) * (high(kSxy1) - high(kSxy2)) + low(kSxy1) * (high(kSxy2) - high(kSxy0)) +
                 low(kSxy2) * (high(kSxy0) - high(kSxy1)));
    }

    void average_depth(std::int64_t scale, std::int64_t sum) {
        set(kOtz, saturate(set_mac0(scale * sum) >> 12, 0, 0xFFFF, flag::kDepthSaturated));
    }

    void cross_product() {
        const Triple a{low(kRt11Rt12), low(kRt22Rt23), get(kRt33)};
        const Triple b = triple(kIr1);
        set_results({a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]});
    }

    /// What the multipliers are fed when MVMVA names the matrix that does not exist.
    Matrix garbage_matrix() const {
        const auto red = static_cast<std::int16_t>(channels(kRgbc)[0] << 4);
        const auto ir0 = static_cast<std::int16_t>(get(kIr0));
        const auto rt13 = static_cast<std::int16_t>(get(kRt13Rt21));
        const auto rt22 = static_cast<std::int16_t>(get(kRt22Rt23));
        return {{{{static_cast<std::int16_t>(-red), red, ir0}, {rt13, rt13, rt13}, {rt22, rt22, rt22}}}};
    }

    void multiply_and_add() {
        const unsigned mx = word_ >> 17 & 3;
        const unsigned vx = word_ >> 15 & 3;
        const unsigned tx = word_ >> 13 & 3;
        const Matrix m = MatrixOperand{mx} == MatrixOperand::kGarbage ? garbage_matrix() : matrix(kRt11Rt12 + 8 * mx);
        Triple v = VectorOperand{vx} == VectorOperand::kIr ? triple(kIr1) : vertex(vx);
        Triple offset = OffsetOperand{tx} == OffsetOperand::kNone ? Triple{} : triple(kTrx + 8 * tx);

        if (OffsetOperand{tx} == OffsetOperand::kFarColor) {
            // The far color and the first column leave their flags, and are then lost from the sum.
            const Triple lost = transformed(m, {v[0], 0, 0}, offset);
            for (unsigned lane = 0; lane < 3; ++lane) {
                limit_ir(lane, scaled(lost[lane]), kShortMin);
            }
            v[0] = 0;
            offset = {};
        }
        set_results(transformed(m, v, offset));
    }

    // Color.

    void push_color(const Triple& sums) {
        set_results(sums);
        std::int64_t color = get(kRgbc) & 0xFF000000;
        for (unsigned lane = 0; lane < 3; ++lane) {
            color |= saturate(get(kMac1 + lane) >> 4, 0, 0xFF, flag::kRedSaturated >> lane) << (8 * lane);
        }
        push(kRgb0, kRgb2, color);
    }

    /// RGBC times IR.
    Triple tinted() const {
        const Triple rgb = channels(kRgbc);
        return shifted_left({rgb[0] * get(kIr1), rgb[1] * get(kIr2), rgb[2] * get(kIr3)}, 4);
    }

    /// base + v * IR0.
    Triple add_scaled(Triple base, const Triple& v) {
        for (unsigned lane = 0; lane < 3; ++lane) {
            base[lane] = accumulate(lane, base[lane] + v[lane] * get(kIr0));
        }
        return base;
    }

    /// from + (far color - from) * IR0. The difference passes through IR, so it saturates.
    Triple faded(const Triple& from) {
        Triple difference{};
        for (unsigned lane = 0; lane < 3; ++lane) {
            const std::int64_t sum = accumulate(lane, (get(kRfc + lane) << 12) - from[lane]);
            difference[lane] = limit_ir(lane, scaled(sum), kShortMin);
        }
        return add_scaled(from, difference);
    }

    void mix_lights(Finish finish) {
        const Triple light = transformed(matrix(kLr1Lr2), triple(kIr1), triple(kRbk));
        if (finish == Finish::kLightOnly) {
            push_color(light);
            return;
        }
        set_results(light);
        push_color(finish == Finish::kTinted ? tinted() : faded(tinted()));
    }

    void light_normals(unsigned count, Finish finish) {
        for (unsigned index = 0; index < count; ++index) {
            set_results(transformed(matrix(kL11L12), vertex(index), {}));
            mix_lights(finish);
        }
    }

    RegisterFile& registers_;
    std::uint32_t word_;
    int shift_;
    std::int64_t ir_floor_;
    std::uint32_t flags_ = 0;
};

}  // namespace psx::gte::detail
