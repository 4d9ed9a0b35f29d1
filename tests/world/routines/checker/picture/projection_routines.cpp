// Adapters for the view, the terrain's squares and rigid models.
#include "tests/world/routines/checker/picture/picture_inputs.hpp"
#include "world/draw/model_drawing.hpp"
#include "world/draw/square_selection.hpp"
#include "world/draw/terrain_drawing.hpp"
#include "world/sim/camera/view_matrix.hpp"

namespace psx::routines {
namespace {

using namespace world;

Square next_square_id(Inputs& in) {
    const std::int32_t id = in.next();
    return Square::at(id % kMapColumns, id / kMapColumns);
}

Numbers run_view_matrix(Inputs& in) {
    const Player player;
    Camera camera;
    camera.params.pitch = in.next();
    camera.yaw = Angle(in.next());
    camera.focus = player.position.square().corner() + next_vector(in);
    // None of the game's cameras is offset sideways.
    in.next_between(0, 0);
    camera.params.offset_y = in.next();
    camera.params.offset_z = in.next();
    const View view = build_view(camera, player, TravelState::kFree, {});
    Numbers numbers = numbers_of(view.rotation);
    append(numbers, numbers_of(view.translation));
    return numbers;
}

Numbers run_square_box(Inputs& in) {
    const SquareBox box = drawn_box(next_map_point(in));
    return results(box.first.column, box.first.row, box.columns, box.rows);
}

Numbers run_square_cull(Inputs& in) {
    Camera camera = next_camera(in);
    const auto vehicle = in.next<std::uint8_t>();
    camera.view.origin = next_map_point(in).square();
    camera.view.center = next_map_point(in);
    CullPoints points;
    for (gte::ShortVector& point : points) {
        point = next_short_vector(in);
    }
    gte::Gte gte;
    Projection(camera, false).load(gte);
    const Squares kept = select_squares(gte, camera.view, vehicle, points);
    Numbers numbers = results(kept.size());
    for (const Square square : kept) {
        numbers.push_back(square.id());
    }
    return numbers;
}

Numbers run_square_translation(Inputs& in) {
    const Camera camera = next_camera(in);
    const Square origin = next_square_id(in);
    return numbers_of(terrain_offset(eye_offset(camera.view), origin, next_square_id(in)));
}

/// In a case each vertex is followed by its result, so inputs and results alternate. The adapter looks ahead for the
/// second and third vertices, and returns them unchanged among the results.
Numbers run_rigid_model_vertices(Inputs& in) {
    constexpr std::size_t kVertices = 3, kColumnsPerVertex = 6;
    const Camera camera = next_camera(in);
    const auto model = in.next<std::uint8_t>();
    const gte::ShortVector local = next_short_vector(in);
    gte::Gte gte;
    const Placement placement = place_model(gte, camera.view, model, local, next_angles(in));
    const Projection projection(camera, false);
    projection.load(gte);

    Inputs ahead(in.rest());
    Numbers numbers;
    for (std::size_t i = 0; i < kVertices; ++i) {
        const gte::ShortVector vertex = next_short_vector(ahead);
        ScreenVertex projected{};
        project_model(gte, projection, placement, {&vertex, 1}, &projected);
        // A vertex that needs clipping does not keep its place on the screen, but the GTE still holds that.
        const bool kept = (projected.outside & outside::kNeedsClip) == 0;
        const gte::ScreenPoint point = kept ? std::bit_cast<gte::ScreenPoint>(projected.point) : gte.screen();
        append(numbers, results(vertex.x, vertex.y, vertex.z, point.x, point.y, kept ? projected.depth : gte.depth()));
        ahead = Inputs(in.rest().subspan(std::min((i + 1) * kColumnsPerVertex, in.rest().size())));
    }
    // The first vertex is an input only.
    next_short_vector(in);
    return {numbers.begin() + 3, numbers.end()};
}

const Registration kProjectionRoutines = {{"view_matrix", run_view_matrix},
                                          {"square_box", run_square_box},
                                          {"square_cull", run_square_cull},
                                          {"square_translation", run_square_translation},
                                          {"rigid_model_vertices", run_rigid_model_vertices}};

}  // namespace
}  // namespace psx::routines
