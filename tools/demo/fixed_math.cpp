#include "tools/demo/fixed_math.hpp"

#include <bit>
#include <cstdlib>

#include <psxworld/gte/trig.hpp>

namespace psx::demo {

int hypotenuse(int a, int b) {
    const int longer = std::max(std::abs(a), std::abs(b));
    const int shorter = std::min(std::abs(a), std::abs(b));
    if (shorter == 0) {
        return longer;
    }
    const Real slope = fraction(shorter, longer);
    return scaled(longer, root(1_r + slope * slope));
}

// Uses the console's 12-bit sine table, because libfixmath's own sine keeps a cache that threads would share.
Real sine(int angle) { return {16 * gte::rsin(gte::Angle(angle))}; }

Real Noise::at(int size, int seed) const {
    const int shift = std::countr_zero(static_cast<unsigned>(size));
    const int columns = period_x >> shift;
    const int rows = period_y >> shift;
    const int left = floor_mod(x >> shift, columns);
    const int top = floor_mod(y >> shift, rows);
    const int right = left + 1 == columns ? 0 : left + 1;
    const int bottom = top + 1 == rows ? 0 : top + 1;
    const Real u = {(x & (size - 1)) << (16 - shift)};
    const Real v = {(y & (size - 1)) << (16 - shift)};
    // Each lattice point has one of eight gradients, none of which lies along an axis.
    const auto slope = [seed](int column, int row, Real du, Real dv) {
        const std::uint32_t bits = hash(column, row, seed);
        const Real major = (bits & 1) != 0 ? du : dv;
        const Real minor = {((bits & 1) != 0 ? dv : du).raw / 2};
        return ((bits & 2) != 0 ? major : -major) + ((bits & 4) != 0 ? minor : -minor);
    };
    const Real across = smooth(u);
    const Real value =
        lerp(lerp(slope(left, top, u, v), slope(right, top, u - 1_r, v), across),
             lerp(slope(left, bottom, u, v - 1_r), slope(right, bottom, u - 1_r, v - 1_r), across), smooth(v));
    return {value.raw * 3 / 2};
}

Real Noise::layered(int size, int octaves, int seed) const {
    Real sum;
    for (int i = 0; i < octaves; ++i) {
        // A layer is zero at its lattice points. Each layer is shifted, so that those zeros do not line up.
        sum.raw += moved(i * size / 7, i * size / 11).at(size >> i, seed + 101 * i).raw >> i;
    }
    return sum;
}

Real Noise::ridged(int size, int octaves, int seed) const {
    Real sum;
    for (int i = 0; i < octaves; ++i) {
        const Real crest = saturate(1_r - absolute(moved(i * size / 7, i * size / 11).at(size >> i, seed + 101 * i)));
        sum.raw += (crest * crest).raw >> (i + 1);
    }
    return sum;
}

}  // namespace psx::demo
