// Projection, lighting and MVMVA in SSE2, for the inputs that programs use. Each returns false, having changed nothing,
// when a 44-bit overflow is possible or the command's mode is a rare one; the Datapath then does the work.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gte/datapath.hpp"
#include "gte/divider.hpp"
#include "gte/lanes.hpp"
#include "gte/projection.hpp"
#include "gte/reciprocals.hpp"

namespace psx::gte::detail {

class Shortcuts {
public:
    Shortcuts(RegisterFile& registers, std::uint32_t word) : registers_(registers), word_(word) {}

    /// MVMVA when nothing saturates. `Word` has the same operands as the command. Decoding them each time would be a
    /// quarter of the work.
    template <std::uint32_t Word>
    bool multiply_and_add_plainly() {
        const Lanes sums = _mm_add_epi32(matrix_of(Word).times_shifted(vector_of(Word)), offset_of(Word));
        if (limits(word_) || !fit_16_bits(sums)) [[unlikely]] {
            return false;
        }
        set_results(sums, sums);
        at(kFlag) = 0;
        return true;
    }

    /// MVMVA in any mode but the faulty ones.
    bool multiply_and_add() {
        const Lanes offset = offset_of(word_);
        if (!moderate(offset)) [[unlikely]] {
            return false;
        }
        const MatrixLanes matrix = matrix_of(word_);
        const Operand v = vector_of(word_);
        const Lanes sums = shifts(word_) ? _mm_add_epi32(matrix.times_shifted(v), offset)
                                         : _mm_add_epi32(matrix.times(v), _mm_slli_epi32(offset, 12));
        set_results(sums, checked(sums, Saturated(sums, ir_floor())));
        set_flags();
        return true;
    }

    bool project_one() {
        if (!has_usual_modes()) [[unlikely]] {
            return false;
        }
        const Lanes view = _mm_add_epi32(MatrixLanes(&at(kRt11Rt12)).times_shifted(vertex(0)), load_lanes(&at(kTrx)));
        if (fit_16_bits(view)) [[likely]] {
            set_results(view, view);
        } else if (moderate(load_lanes(&at(kTrx)))) {
            set_results(view, checked(view, Saturated(view)));
            flags_ = ir_flags();
        } else {
            return false;
        }
        const std::int64_t quotient = push_depth();
        push_screen_point(quotient);
        set_depth_cue(quotient);
        at(kFlag) = flags_;
        return true;
    }

    bool project_three() {
        if (!has_usual_modes() || !moderate(load_lanes(&at(kTrx)))) [[unlikely]] {
            return false;
        }
        const MatrixLanes rotation(&at(kRt11Rt12));
        const Operand points{spread(get(kVxy0), get(kVxy1), get(kVxy2)), spread(get(kVz0), get(kVz1), get(kVz2))};
        const auto view = [&](const MatrixLanes& row, Register offset) {
            return _mm_add_epi32(row.times_shifted(points), splat(get(offset)));
        };
        const Projection projection(view(rotation.row<0>(), kTrx), view(rotation.row<1>(), kTry),
                                    view(rotation.row<2>(), kTrz), get(kH) & 0xFFFF, get(kOfx), get(kOfy));
        set_results(projection.last_view(), Saturated(projection.last_view()).lanes());
        at(kSz0) = at(kSz3);
        store_lanes(&at(kSz1), projection.depths());
        store_lanes(&at(kSxy0), projection.points());
        flags_ = projection.flags();
        set_depth_cue(projection.last_quotient());
        at(kFlag) = flags_;
        return true;
    }

    template <unsigned Count, Finish Then>
    bool light_normals() {
        const Lanes back = load_lanes(&at(kRbk));
        const Lanes far = load_lanes(&at(kRfc));
        if (!shifts(word_) || !moderate(back) || (Then == Finish::kTintedAndFaded && !moderate(far))) [[unlikely]] {
            return false;
        }
        const MatrixLanes directions(&at(kL11L12));
        const MatrixLanes colors(&at(kLr1Lr2));
        const Lanes least = ir_floor();
        const Lanes tint = _mm_slli_epi32(channels(at(kRgbc)), 4);
        const Lanes factor = splat(get(kIr0) & 0xFFFF);
#pragma GCC unroll 3
        for (unsigned index = 0; index < Count; ++index) {
            const Lanes facing = directions.times_shifted(vertex(index));
            const Saturated intensities(facing, least);
            checked(facing, intensities);
            Lanes sums = _mm_add_epi32(colors.times_shifted(intensities.operand()), back);
            if constexpr (Then != Finish::kLightOnly) {
                sums = _mm_madd_epi16(checked(sums, Saturated(sums, least)), tint);
                if constexpr (Then == Finish::kTintedAndFaded) {
                    const Lanes gap = _mm_add_epi32(far, _mm_srai_epi32(_mm_sub_epi32(splat(0), sums), 12));
                    sums = _mm_add_epi32(sums, _mm_madd_epi16(checked(gap, Saturated(gap)), factor));
                }
                sums = _mm_srai_epi32(sums, 12);
            }
            set_results(sums, checked(sums, Saturated(sums, least)));
            push_color(sums);
        }
        flags_ |= lanes_not_in(colors_intact_) * (flag::kRedSaturated >> 2);
        set_flags();
        return true;
    }

private:
    std::uint32_t& at(Register reg) { return registers_[number(reg)]; }
    std::int32_t get(Register reg) const { return static_cast<std::int32_t>(registers_[number(reg)]); }

    // Inputs are read a register at a time: they were just stored that way, and a wider load would stall.
    Operand vertex(std::size_t index) const {
        const std::uint32_t* words = &registers_[2 * index];
        return {splat(static_cast<std::int32_t>(words[0])), splat(static_cast<std::int32_t>(words[1]))};
    }
    Operand ir_operand() const { return {splat((get(kIr1) & 0xFFFF) | get(kIr2) << 16), splat(get(kIr3))}; }

    // The operands that an MVMVA word chooses.
    MatrixLanes matrix_of(std::uint32_t word) { return MatrixLanes(&at(kRt11Rt12 + 8 * (word >> 17 & 3))); }
    Operand vector_of(std::uint32_t word) const {
        const unsigned index = word >> 15 & 3;
        return static_cast<VectorOperand>(index) == VectorOperand::kIr ? ir_operand() : vertex(index);
    }
    Lanes offset_of(std::uint32_t word) {
        const unsigned index = word >> 13 & 3;
        return static_cast<OffsetOperand>(index) == OffsetOperand::kNone ? splat(0) : load_lanes(&at(kTrx + 8 * index));
    }

    Lanes ir_floor() const { return _mm_set1_epi16(limits(word_) ? 0 : -0x8000); }

    static Lanes channels(std::uint32_t color) {
        const Lanes bytes = _mm_cvtsi32_si128(static_cast<std::int32_t>(color));
        return _mm_unpacklo_epi16(_mm_unpacklo_epi8(bytes, splat(0)), splat(0));
    }

    /// Notes which lanes were saturated.
    Lanes checked(Lanes sums, const Saturated& ir) {
        ir_intact_ = _mm_and_si128(ir_intact_, _mm_cmpeq_epi32(sums, ir.lanes()));
        return ir.lanes();
    }

    void set_results(Lanes mac, Lanes ir) {
        store_lanes(&at(kMac1), mac);
        store_lanes(&at(kIr1), ir);
    }

    /// Onto a queue of three. Given plain copies, GCC would read two registers with one wide load, which stalls.
    void push(Register oldest, std::uint32_t value) {
        const Lanes kept = _mm_unpacklo_epi32(_mm_cvtsi32_si128(get(oldest + 1)), _mm_cvtsi32_si128(get(oldest + 2)));
        _mm_storel_epi64(reinterpret_cast<Lanes*>(&at(oldest)), kept);
        at(oldest + 2) = value;
    }

    std::uint32_t ir_flags() const { return lanes_not_in(ir_intact_) * (flag::kIr1Saturated >> 2); }
    void set_flags() { at(kFlag) = flags_ | ir_flags(); }

    void check_mac0(std::int64_t sum) {
        if (sum != static_cast<std::int32_t>(sum)) [[unlikely]] {
            flags_ |= sum > 0 ? flag::kMac0Overflow : flag::kMac0Underflow;
        }
    }

    bool has_usual_modes() const { return shifts(word_) && !limits(word_); }

    void set_depth_cue(std::int64_t quotient) {
        const std::int64_t cue = quotient * get(kDqa) + get(kDqb);
        const std::int64_t factor = std::clamp<std::int64_t>(cue >> 12, 0, kOne);
        check_mac0(cue);
        flags_ |= factor != cue >> 12 ? flag::kIr0Saturated : 0;
        at(kMac0) = static_cast<std::uint32_t>(cue);
        at(kIr0) = static_cast<std::uint32_t>(factor);
    }

    /// Returns the perspective quotient.
    std::uint32_t push_depth() {
        std::uint32_t depth = at(kMac3);
        if (depth > 0xFFFF) [[unlikely]] {
            flags_ |= flag::kDepthSaturated;
            depth = get(kMac3) < 0 ? 0 : 0xFFFF;
        }
        at(kSz0) = at(kSz1);
        at(kSz1) = at(kSz2);
        at(kSz2) = at(kSz3);
        at(kSz3) = depth;
        const std::uint32_t distance = at(kH) & 0xFFFF;
        if (distance >= 2 * depth) [[unlikely]] {
            flags_ |= flag::kDivideOverflow;
            return kLargestQuotient;
        }
        return divide_by_table(distance, depth);
    }

    std::uint32_t screen_coordinate(std::int64_t sum, std::uint32_t saturated) {
        std::int64_t pixels = sum >> 16;
        if (pixels < -0x400 || pixels > 0x3FF) [[unlikely]] {
            check_mac0(sum);
            flags_ |= saturated;
            pixels = pixels < 0 ? -0x400 : 0x3FF;
        }
        return static_cast<std::uint16_t>(pixels);
    }

    void push_screen_point(std::int64_t quotient) {
        const std::uint32_t x = screen_coordinate(quotient * get(kIr1) + get(kOfx), flag::kScreenXSaturated);
        const std::uint32_t y = screen_coordinate(quotient * get(kIr2) + get(kOfy), flag::kScreenYSaturated);
        push(kSxy0, x | y << 16);
    }

    void push_color(Lanes sums) {
        colors_intact_ = _mm_and_si128(colors_intact_, _mm_cmpeq_epi32(_mm_srai_epi32(sums, 12), splat(0)));
        const Lanes levels = _mm_srai_epi32(sums, 4);
        const Lanes shorts = _mm_packs_epi32(levels, levels);
        const auto rgb = static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_packus_epi16(shorts, shorts)));
        push(kRgb0, (rgb & 0xFFFFFF) | (at(kRgbc) & 0xFF000000));
    }

    RegisterFile& registers_;
    std::uint32_t word_;
    std::uint32_t flags_ = 0;
    Lanes ir_intact_ = splat(-1);
    Lanes colors_intact_ = splat(-1);
};

}  // namespace psx::gte::detail
