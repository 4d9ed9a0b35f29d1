#include "world/draw/square_selection.hpp"

#include "world/sim/core/vehicle_code.hpp"

namespace psx::world {
namespace {

/// Projects three points. The height on the screen is not tested, and only the third point's depth is.
bool any_in_view(gte::Gte& gte, std::span<const gte::ShortVector, 3> points, const gte::ShortVector& offset,
                 std::int32_t greatest_quarter_depth) {
    const auto moved = [&](std::size_t i) { return gte::narrow(gte::widen(points[i]) + gte::widen(offset)); };
    gte.rtpt(moved(0), moved(1), moved(2));
    const auto in_columns = [](gte::ScreenPoint point) { return point.x >= 0 && point.x <= kScreenWidth; };
    return gte.depth() >> 2 <= greatest_quarter_depth &&
           (in_columns(gte.screen<0>()) || in_columns(gte.screen<1>()) || in_columns(gte.screen<2>()));
}

}  // namespace

Squares select_squares(gte::Gte& gte, const View& view, std::uint8_t vehicle, const CullPoints& points) {
    const bool flies = vehicle == vehicle::kRagnarok;
    const std::int32_t always_within = flies || class_of(vehicle) == VehicleClass::kBoat ? 3 : 1;
    const std::int32_t greatest_quarter_depth = flies ? 8191 : 6144;
    gte.set_rotation(view.rotation);
    gte.set_translation(view.translation);

    const SquareBox box = drawn_box(view.center);
    Squares kept;
    for (std::int32_t row = 0; row < box.rows; ++row) {
        for (std::int32_t column = 0; column < box.columns; ++column) {
            const Square square = box.at(column, row);
            const gte::ShortVector offset = square_offset(square, view.origin);
            const bool near = magnitude(square.columns_from(view.origin)) <= always_within &&
                              magnitude(square.rows_from(view.origin)) <= always_within;
            if (near || any_in_view(gte, std::span(points).first<3>(), offset, greatest_quarter_depth) ||
                any_in_view(gte, std::span(points).last<3>(), offset, greatest_quarter_depth)) {
                kept.push_back(square);
            }
        }
    }
    return kept;
}

}  // namespace psx::world
