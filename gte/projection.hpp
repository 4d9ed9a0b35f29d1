// RTPT in SSE2, with one point in each lane, so that the three divisions run side by side. The fourth lane repeats the
// third.
#pragma once

#include <algorithm>
#include <cstdint>

#include <psxworld/gte/registers.hpp>
#include "gte/divider.hpp"
#include "gte/lanes.hpp"
#include "gte/reciprocals.hpp"

namespace psx::gte::detail {

inline bool any(Lanes mask) { return _mm_movemask_epi8(mask) != 0; }
inline Lanes below(Lanes values, std::int32_t least) { return _mm_cmpgt_epi32(splat(least), values); }
inline Lanes above(Lanes values, std::int32_t most) { return _mm_cmpgt_epi32(values, splat(most)); }

/// `most` is one less than a power of two.
inline Lanes at_most(Lanes values, std::int32_t most) { return (values | above(values, most)) & splat(most); }

/// divide() in each lane. Where the distance is 0 the depth may be too.
inline Lanes divide_lanes(Lanes distance, Lanes depth) {
    const auto reciprocal = [](int at) { return _mm_cvtsi32_si128(static_cast<std::int32_t>(scaled_reciprocal(at))); };
    const auto rounded_product = [](Lanes a, Lanes b) {
        return _mm_srli_epi64(_mm_add_epi64(_mm_mul_epu32(a, b), _mm_set1_epi64x(0x8000)), 16);
    };
    const Lanes first = reciprocal(_mm_cvtsi128_si32(depth)), second = reciprocal(_mm_extract_epi16(depth, 2)),
                third = reciprocal(_mm_extract_epi16(depth, 4));
    const Lanes even = rounded_product(distance, _mm_unpacklo_epi64(first, third));
    const Lanes odd = rounded_product(_mm_srli_epi64(distance, 32), _mm_unpacklo_epi64(second, third));
    return at_most(even | _mm_slli_epi64(odd, 32), kLargestQuotient);
}

/// Three points, from the camera's space to the screen.
class Projection {
public:
    Projection(Lanes x, Lanes y, Lanes z, std::int32_t distance, std::int32_t center_x, std::int32_t center_y)
        : x_(x),
          y_(y),
          z_(z),
          depths_(at_most(_mm_andnot_si128(_mm_srai_epi32(z, 31), z), 0xFFFF)),
          too_near_(below(_mm_add_epi32(depths_, depths_), distance + 1)),
          quotients_(divide_lanes(_mm_andnot_si128(too_near_, splat(distance)), depths_) |
                     _mm_srli_epi32(too_near_, 15)) {
        const Lanes ir = _mm_packs_epi32(x, y);
        screen_x_ = to_pixels(_mm_unpacklo_epi16(ir, ir), center_x);
        screen_y_ = to_pixels(_mm_unpackhi_epi16(ir, ir), center_y);
    }

    Lanes depths() const { return depths_; }
    std::int64_t last_quotient() const { return _mm_cvtsi128_si32(_mm_unpackhi_epi64(quotients_, quotients_)); }

    /// x, y and z of the third point.
    Lanes last_view() const { return _mm_unpackhi_epi64(_mm_unpackhi_epi32(x_, y_), z_); }

    /// As the SXY registers hold them.
    Lanes points() const {
        const Lanes limited = _mm_min_epi16(
            _mm_max_epi16(_mm_packs_epi32(screen_x_, screen_y_), _mm_set1_epi16(-0x400)), _mm_set1_epi16(0x3FF));
        return _mm_unpacklo_epi16(limited, _mm_unpackhi_epi64(limited, limited));
    }

    std::uint32_t flags() const {
        // Nonzero where a value does not fit so many bits and a sign.
        const auto beyond = [](Lanes a, Lanes b, int bits) {
            return _mm_srli_epi32(_mm_add_epi32(a, splat(1 << bits)) | _mm_add_epi32(b, splat(1 << bits)), bits + 1);
        };
        const Lanes suspects = beyond(x_, y_, 15) | _mm_srli_epi32(z_, 15) | beyond(screen_x_, screen_y_, 10);
        return any(above(suspects, 0) | too_near_) ? each_flag() : 0;
    }

private:
    /// (quotient * ir + center) >> 16. The sum needs 34 bits, so it is split at bit 15.
    Lanes to_pixels(Lanes ir, std::int32_t center) const {
        const Lanes low = _mm_add_epi32(_mm_madd_epi16(quotients_ & splat(0x7FFF), ir), splat(center & 0x7FFF));
        const Lanes high = _mm_add_epi32(_mm_madd_epi16(_mm_srli_epi32(quotients_, 15), ir), splat(center >> 15));
        return _mm_srai_epi32(_mm_add_epi32(_mm_srai_epi32(low, 15), high), 1);
    }

    std::uint32_t each_flag() const {
        const auto where = [](Lanes mask, std::uint32_t bit) { return any(mask) ? bit : 0; };
        const auto outside = [](Lanes values, std::int32_t reach) {
            return below(values, -reach) | above(values, reach - 1);
        };
        return where(outside(x_, 0x8000), flag::kIr1Saturated) | where(outside(y_, 0x8000), flag::kIr1Saturated >> 1) |
               where(outside(z_, 0x8000), flag::kIr1Saturated >> 2) |
               where(below(z_, 0) | above(z_, 0xFFFF), flag::kDepthSaturated) |
               where(too_near_, flag::kDivideOverflow) | where(outside(screen_x_, 0x400), flag::kScreenXSaturated) |
               where(outside(screen_y_, 0x400), flag::kScreenYSaturated) |
               where(above(screen_x_, 0x7FFF) | above(screen_y_, 0x7FFF), flag::kMac0Overflow) |
               where(below(screen_x_, -0x8000) | below(screen_y_, -0x8000), flag::kMac0Underflow);
    }

    Lanes x_, y_, z_;
    Lanes depths_, too_near_, quotients_;
    Lanes screen_x_, screen_y_;
};

}  // namespace psx::gte::detail
