// RTPS, NCS, NCCS and NCDS on arrays. Each element is worked out in 32 bits with no branch, so that the compiler can
// put one element in each lane of a vector. Settings that could overflow 44 bits go through the commands instead.
#include <algorithm>
#include <bit>
#include <cstring>

#include <psxworld/gte/software_gte.hpp>
#include "gte/datapath.hpp"
#include "gte/divider.hpp"

namespace psx::gte::detail {
namespace {

using Three = std::array<std::int32_t, 3>;

Three three_from(const RegisterFile& registers, Register first) {
    const auto at = [&](unsigned index) { return static_cast<std::int32_t>(registers[number(first) + index]); };
    return {at(0), at(1), at(2)};
}

/// No product can carry a sum that starts from such an offset out of 44 bits.
bool is_moderate(const Three& offset) {
    return std::ranges::all_of(offset, [](std::int32_t value) { return value >= -(1 << 30) && value < 1 << 30; });
}

/// An affine map in 20.12.
class Transform {
public:
    Transform(const RegisterFile& registers, Register matrix, const Three& offset) : offset_(offset) {
        for (unsigned index = 0; index < 9; ++index) {
            rows_[index / 3][index % 3] =
                static_cast<std::int16_t>(registers[number(matrix) + index / 2] >> index % 2 * 16);
        }
    }

    Three operator()(const Three& v) const { return {row(0, v), row(1, v), row(2, v)}; }

private:
    /// The whole sum needs 33 bits, so the whole parts and the fractions of its products are added apart.
    std::int32_t row(std::size_t index, const Three& v) const {
        const std::int32_t a = rows_[index][0] * v[0], b = rows_[index][1] * v[1], c = rows_[index][2] * v[2];
        return offset_[index] + (a >> 12) + (b >> 12) + (c >> 12) + (((a & 0xFFF) + (b & 0xFFF) + (c & 0xFFF)) >> 12);
    }

    std::array<Three, 3> rows_{};
    Three offset_;
};

/// The FLAG register of one element.
class FlagCollector {
public:
    void note(bool happened, std::uint32_t bit) { bits_ |= happened ? bit : 0; }

    std::int32_t limit(std::int32_t value, std::int32_t least, std::int32_t most, std::uint32_t bit) {
        const std::int32_t limited = std::min(std::max(value, least), most);
        note(limited != value, bit);
        return limited;
    }

    /// `first_bit` is the flag of the first component. Those of the others lie below it.
    Three limit(const Three& v, std::int32_t least, std::int32_t most, std::uint32_t first_bit) {
        return {limit(v[0], least, most, first_bit), limit(v[1], least, most, first_bit >> 1),
                limit(v[2], least, most, first_bit >> 2)};
    }

    /// MAC0's `quotient * factor + offset`, shifted right by 12. The sum needs 34 bits, so it is split at bit 15.
    std::int32_t mac0(std::int32_t quotient, std::int32_t factor, std::int32_t offset) {
        const std::int32_t low = (quotient & 0x7FFF) * factor + (offset & 0x7FFF);
        const std::int32_t shifted = ((quotient >> 15) * factor + (offset >> 15)) * 8 + (low >> 12);
        note(shifted >= 1 << 19, flag::kMac0Overflow);
        note(shifted < -(1 << 19), flag::kMac0Underflow);
        return shifted;
    }

    std::uint32_t word() const { return bits_ | ((bits_ & flag::kErrorSources) != 0 ? flag::kError : 0); }

private:
    std::uint32_t bits_ = 0;
};

/// A ShortVector as two words, which vectorizes better than four halfwords.
Three components_of(const ShortVector& vector) {
    std::array<std::int32_t, 2> words;
    std::memcpy(&words[0], &vector.x, 4);
    std::memcpy(&words[1], &vector.z, 4);
    return {words[0] << 16 >> 16, words[0] >> 16, words[1] << 16 >> 16};
}

struct ProjectAll {
    static void run(const RegisterFile& registers, std::span<const ShortVector> points, Projected* __restrict results) {
        const Transform to_view(registers, kRt11Rt12, three_from(registers, kTrx));
        const auto [center_x, center_y, signed_distance] = three_from(registers, kOfx);
        const auto [dqa, dqb, unused] = three_from(registers, kDqa);
        const std::int32_t distance = signed_distance & 0xFFFF;
        for (std::size_t index = 0; index < points.size(); ++index) {
            FlagCollector flags;
            const Three view = to_view(components_of(points[index]));
            const Three ir = flags.limit(view, INT16_MIN, INT16_MAX, flag::kIr1Saturated);
            const std::int32_t depth = flags.limit(view[2], 0, UINT16_MAX, flag::kDepthSaturated);
            const std::int32_t too_near = distance >= 2 * depth ? kLargestQuotient : 0;
            flags.note(too_near != 0, flag::kDivideOverflow);
            const std::int32_t quotient =
                static_cast<std::int32_t>(divide<computed_seed>(distance & ~too_near, std::max(depth, 1))) | too_near;
            const std::int32_t x =
                flags.limit(flags.mac0(quotient, ir[0], center_x) >> 4, -0x400, 0x3FF, flag::kScreenXSaturated);
            const std::int32_t y =
                flags.limit(flags.mac0(quotient, ir[1], center_y) >> 4, -0x400, 0x3FF, flag::kScreenYSaturated);
            const std::int32_t factor = flags.limit(flags.mac0(quotient, dqa, dqb), 0, kOne, flag::kIr0Saturated);
            const std::int32_t point = (x & 0xFFFF) | y << 16;
            std::memcpy(static_cast<void*>(&results[index].point), &point, sizeof point);
            results[index].depth = depth;
            results[index].factor = factor;
            results[index].flags = flags.word();
        }
    }
};

template <Finish Then>
struct LightAll {
    static void run(const RegisterFile& registers, std::span<const ShortVector> normals, Lit* __restrict results) {
        const Transform facing(registers, kL11L12, {});
        const Transform lights(registers, kLr1Lr2, three_from(registers, kRbk));
        const Three far = three_from(registers, kRfc);
        const auto rgbc = static_cast<std::int32_t>(registers[number(kRgbc)]);
        const auto factor = static_cast<std::int32_t>(registers[number(kIr0)]);
        for (std::size_t index = 0; index < normals.size(); ++index) {
            FlagCollector flags;
            Three sums = lights(flags.limit(facing(components_of(normals[index])), 0, INT16_MAX, flag::kIr1Saturated));
            if constexpr (Then != Finish::kLightOnly) {
                const Three light = flags.limit(sums, 0, INT16_MAX, flag::kIr1Saturated);
                for (int channel = 0; channel < 3; ++channel) {
                    std::int32_t sum = light[channel] * (rgbc >> 8 * channel & 255) * 16;
                    if constexpr (Then == Finish::kTintedAndFaded) {
                        sum += factor * flags.limit(far[channel] + (-sum >> 12), INT16_MIN, INT16_MAX,
                                                    flag::kIr1Saturated >> channel);
                    }
                    sums[channel] = sum >> 12;
                }
            }
            flags.limit(sums, 0, INT16_MAX, flag::kIr1Saturated);
            const Three rgb = flags.limit({sums[0] >> 4, sums[1] >> 4, sums[2] >> 4}, 0, 255, flag::kRedSaturated);
            const std::int32_t color = rgb[0] | rgb[1] << 8 | rgb[2] << 16 | (rgbc & ~0xFFFFFF);
            std::memcpy(static_cast<void*>(&results[index].color), &color, sizeof color);
            results[index].flags = flags.word();
        }
    }
};

#if defined(__x86_64__)
template <class Job, class Result>
[[gnu::target("avx2"), gnu::flatten]] void run_with_avx2(const RegisterFile& registers,
                                                         std::span<const ShortVector> vectors, Result* results) {
    Job::run(registers, vectors, results);
}
#endif

/// Returns false, having done nothing, where the commands' own SSE2 is quicker.
template <class Job, class Result>
[[gnu::flatten]] bool run_in_lanes(const RegisterFile& registers, std::span<const ShortVector> vectors,
                                   Result* results) {
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2")) {
        return false;
    }
    run_with_avx2<Job>(registers, vectors, results);
#else
    Job::run(registers, vectors, results);
#endif
    return true;
}

}  // namespace

bool project_array(const RegisterFile& registers, std::span<const ShortVector> points, Projected* results) {
    return is_moderate(three_from(registers, kTrx)) && run_in_lanes<ProjectAll>(registers, points, results);
}

bool light_array(const RegisterFile& registers, Opcode opcode, std::span<const ShortVector> normals, Lit* results) {
    if (!is_moderate(three_from(registers, kRbk)) || !is_moderate(three_from(registers, kRfc))) {
        return false;
    }
    if (opcode == Opcode::kNcs) {
        return run_in_lanes<LightAll<Finish::kLightOnly>>(registers, normals, results);
    }
    return opcode == Opcode::kNccs ? run_in_lanes<LightAll<Finish::kTinted>>(registers, normals, results)
                                   : run_in_lanes<LightAll<Finish::kTintedAndFaded>>(registers, normals, results);
}

}  // namespace psx::gte::detail
