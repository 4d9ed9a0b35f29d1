// Adapters for angles and the map's grid.
#include "tests/world/routines/checker/logic/case_world.hpp"

namespace psx::routines {
namespace {

using namespace world;

Numbers run_turn(Inputs& in) {
    const Angle a(in.next());
    const Angle b(in.next());
    return results(gte::turn(a, b));
}

Numbers run_locate(Inputs& in) {
    const std::int32_t x = in.next();
    const std::int32_t y = in.next();
    const Position at = Position::at(x, y);
    const Square square = at.square();
    return results(Position::of({x, 0, -y}).square().id(), square.id(), square.segment(),
                   Square::in_segment(square.segment(), square.block()).segment(), square.block(), at.local().x,
                   at.local().z, square.corner().x, square.corner().y);
}

Numbers run_square_difference(Inputs& in) {
    const Square square = next_square(in);
    const Square from = next_square(in);
    return results(square.columns_from(from), square.rows_from(from));
}

const Registration kGeometryRoutines = {
    {"turn", run_turn}, {"locate", run_locate}, {"square_difference", run_square_difference}};

}  // namespace
}  // namespace psx::routines
