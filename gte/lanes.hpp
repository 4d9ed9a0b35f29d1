// The GTE's three accumulators as the first three 32-bit lanes of an SSE2 register. The fourth lane is ignored.
#pragma once

#include <emmintrin.h>

#include <array>
#include <cstdint>
#include <cstring>

namespace psx::gte::detail {

using Lanes = __m128i;

inline Lanes splat(std::int32_t value) { return _mm_set1_epi32(value); }

/// The fourth lane repeats the third. Given _mm_setr_epi32, GCC would read neighboring registers with one wide load.
inline Lanes spread(std::int32_t a, std::int32_t b, std::int32_t c) {
    return _mm_unpacklo_epi64(_mm_unpacklo_epi32(_mm_cvtsi32_si128(a), _mm_cvtsi32_si128(b)), splat(c));
}

/// Reads four registers.
inline Lanes load_lanes(const std::uint32_t* first) { return _mm_loadu_si128(reinterpret_cast<const Lanes*>(first)); }

/// Writes three registers.
inline void store_lanes(std::uint32_t* first, Lanes lanes) {
    _mm_storel_epi64(reinterpret_cast<Lanes*>(first), lanes);
    first[2] = static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_unpackhi_epi64(lanes, lanes)));
}

/// A bit for each lane in which `mask` is clear, in the order that FLAG has: bit 2 for the first lane, bit 0 for the
/// third.
inline std::uint32_t lanes_not_in(Lanes mask) {
    return static_cast<std::uint32_t>(
               _mm_movemask_ps(_mm_castsi128_ps(_mm_shuffle_epi32(mask, _MM_SHUFFLE(0, 0, 1, 2)))) & 7) ^
           7;
}

/// Whether all three lanes are within 2^30 of zero. No product can then carry a sum that starts from them out of 44
/// bits.
inline bool moderate(Lanes offset) {
    return (_mm_movemask_ps(_mm_castsi128_ps(_mm_add_epi32(offset, splat(1 << 30)))) & 7) == 0;
}

/// Whether all three lanes are signed 16-bit numbers. A shifted sum can only be one if its offset was moderate.
inline bool fit_16_bits(Lanes sums) {
    // Any bit in a lane's upper half is carried into its sign.
    const Lanes beyond = _mm_adds_epu16(_mm_add_epi32(sums, splat(0x8000)), splat(0x7FFF0000));
    return (_mm_movemask_ps(_mm_castsi128_ps(beyond)) & 7) == 0;
}

/// A 16-bit vector in each lane. The upper half of `z` is ignored.
struct Operand {
    Lanes xy, z;
};

/// Three sums saturated to 16 bits, as IR1..IR3 hold them.
class Saturated {
public:
    /// `least` holds the lower limit in every 16-bit lane.
    Saturated(Lanes sums, Lanes least) : packed_(_mm_max_epi16(_mm_packs_epi32(sums, sums), least)) {}
    explicit Saturated(Lanes sums) : packed_(_mm_packs_epi32(sums, sums)) {}

    Lanes lanes() const { return _mm_srai_epi32(_mm_unpacklo_epi16(packed_, packed_), 16); }
    Operand operand() const { return {_mm_shuffle_epi32(packed_, 0), _mm_shuffle_epi32(packed_, 0x55)}; }

private:
    Lanes packed_;
};

/// A matrix with one row in each lane, paired for PMADDWD.
class MatrixLanes {
public:
    explicit MatrixLanes(const std::uint32_t* first) {
        const auto row = [first](int index) {
            return _mm_loadl_epi64(reinterpret_cast<const Lanes*>(reinterpret_cast<const char*>(first) + 6 * index));
        };
        const Lanes upper = _mm_unpacklo_epi32(row(0), row(1));
        const Lanes lower = _mm_unpacklo_epi32(row(2), row(2));
        xy_ = _mm_unpacklo_epi64(upper, lower);
        z_ = _mm_and_si128(_mm_unpackhi_epi64(upper, lower), splat(0xFFFF));
    }

    /// One of the rows in every lane.
    template <int Row>
    MatrixLanes row() const {
        return {_mm_shuffle_epi32(xy_, 0x55 * Row), _mm_shuffle_epi32(z_, 0x55 * Row)};
    }

    /// The low 32 bits of the product.
    Lanes times(const Operand& v) const { return _mm_add_epi32(_mm_madd_epi16(xy_, v.xy), _mm_madd_epi16(z_, v.z)); }

    /// The product >> 12. The whole of it needs 33 bits, so its two parts are shifted apart and the fraction carried.
    /// The first part reaches 2^31 but never -2^31, so it fits once 4096 is moved from it to the second.
    Lanes times_shifted(const Operand& v) const {
        const Lanes first = _mm_sub_epi32(_mm_madd_epi16(xy_, v.xy), splat(0x1000));
        const Lanes carry = _mm_or_si128(_mm_and_si128(first, splat(0xFFF)), splat(0x1000));
        const Lanes second = _mm_add_epi32(_mm_madd_epi16(z_, v.z), carry);
        return _mm_add_epi32(_mm_srai_epi32(first, 12), _mm_srai_epi32(second, 12));
    }

private:
    MatrixLanes(Lanes xy, Lanes z) : xy_(xy), z_(z) {}

    Lanes xy_, z_;
};

}  // namespace psx::gte::detail
