#include "world/draw/shadows.hpp"

#include "world/data/footprint.hpp"
#include "world/draw/sprites.hpp"

namespace psx::world {
namespace {

bool casts_shadow(const ObjectsInView& view, const Instance& instance) {
    if (instance.model < kFirstRigidModel) {
        return view.player.vehicle != vehicle::kChocobo || &instance != view.objects.in(Role::kLeader);
    }
    return instance.model == model::kGarden || instance.model == model::kRivalGarden ||
           is_model_of(VehicleClass::kCar, instance.model);
}

bool may_be_seen(const Projection& projection, const gte::ShortVector& point, std::int32_t radius) {
    // The ground under a flier is deeper than the flier, and so nearer the middle of the screen.
    const gte::Vector seen = projection.to_view({point.x, 0, point.z});
    return seen.z > projection.near_edge() && seen.z < projection.bend().far_edge &&
           (magnitude(seen.x) - radius) * projection.distance() <= (seen.z + radius) * (kScreenWidth / 2);
}

/// Finds the ground under the corners. Most corners lie on a triangle that has been found already, so those
/// triangles are tried first.
class ShadowGround {
public:
    ShadowGround(const Terrain& terrain, bool flies) : terrain_(terrain), flies_(flies) {}

    std::optional<Ground> under(const Position& point) {
        const Square square = point.square();
        for (const TriangleId& known : known_) {
            if (known.square == square) {
                if (const std::optional<Ground> found = ground_on(terrain_.block(square), known.index, point)) {
                    return found;
                }
            }
        }
        const std::optional<Ground> found = flies_ ? terrain_.top_ground_at(point) : floor_near(point);
        if (found) {
            known_.push_back(found->triangle);
        }
        return found;
    }

    void try_first(TriangleId triangle) { known_.push_back(triangle); }

private:
    /// The first triangle at a point is nearly always the right one, and finding the nearest means testing all of them.
    std::optional<Ground> floor_near(const Position& point) const {
        constexpr std::int32_t kCloseEnough = 48;
        const std::optional<Ground> first = terrain_.ground_at(point);
        return !first || magnitude(first->floor() - point.altitude) <= kCloseEnough ? first
                                                                                    : terrain_.nearest_ground_at(point);
    }

    const Terrain& terrain_;
    bool flies_;
    FixedList<TriangleId, 8> known_;
};

struct ShadowPicture {
    PicturePlace picture;
    /// The color at which the shadow has its full strength.
    packets::Color color;
};

ShadowPicture shadow_picture(const Frame& frame) {
    if (const std::optional<PicturePlace> own = find_picture(frame.data.world_pictures, picture::kShadow)) {
        return {*own, packets::kNeutral};
    }
    SheetPlace place = frame.atlas.sprites.place;
    place.corner = place.uv(sprite::kShadow.u, sprite::kShadow.v);
    return {{place, sprite::kLarge, sprite::kLarge}, modulate({34, 34, 26}, frame.atmosphere.tint)};
}

}  // namespace

void draw_shadow(Frame& frame, const ObjectsInView& view, const Instance& instance, int index) {
    const Footprint footprint = footprint_of(frame.data.tuning.motion.footprints, instance.model);
    if (!casts_shadow(view, instance) ||
        !may_be_seen(frame.projection, instance.relative, std::max(footprint.length, footprint.width))) {
        return;
    }
    // The Gardens are the only vehicles this tall.
    constexpr std::int32_t kTallVehicle = 512;
    const bool flies = instance.model == model::kRagnarok || footprint.height > kTallVehicle;
    ShadowGround ground(view.terrain, flies);
    const Position center = frame.camera.view.to_map(gte::widen(instance.relative));
    if (center.square() == view.player.ground.triangle.square) {
        ground.try_first(view.player.ground.triangle);
    }
    // The shadow of an object that stands still lies level. Seven ground queries for each such object would take a
    // tenth of the console's frame.
    const bool follows_ground = view.with_player.contains(index);
    const std::optional<Ground> middle =
        follows_ground || flies ? ground.under(center) : Ground{.type = ground::kGrass, .altitude = center.altitude};
    constexpr std::int32_t kSunken = 32;
    if (!middle || middle->is_forest() || center.altitude > middle->altitude + kSunken) {
        return;
    }
    const std::int32_t reach = std::max<std::int32_t>(frame.tuning().shadow_reach, 1);
    const std::int32_t height = std::clamp<std::int32_t>(middle->altitude - center.altitude, 0, reach);

    // Three pairs of corners, along the model's x. The picture fades out at its edge, so the shadow is made a
    // quarter larger than the footprint.
    std::array<ScreenVertex, 6> corners;
    frame.projection.load(frame.gte);
    const gte::Vector along = turned({footprint.length * 5 / 8, 0, 0}, instance.model_rotation().y);
    const gte::Vector across = turned({0, 0, footprint.width * 5 / 8}, instance.model_rotation().y);
    const std::array<gte::Vector, 3> spine = {-along, gte::Vector(), along};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const gte::Vector offset = spine[i / 2] + (i % 2 == 0 ? -across : across);
        const std::optional<Ground> under =
            follows_ground ? ground.under(center.at_altitude(middle->altitude) + offset) : middle;
        // A shadow does not follow the ground up a wall or down a cliff.
        const std::int32_t slack = (magnitude(offset.x) + magnitude(offset.z)) / 2;
        const std::int32_t altitude = approach(middle->altitude, under ? under->floor() : middle->altitude, slack);
        frame.projection.project_bent(
            frame.gte, gte::narrow({instance.relative.x + offset.x, altitude, instance.relative.z + offset.z}),
            corners[i]);
        if ((corners[i].outside & outside::kNeedsClip) != 0) {
            return;
        }
    }

    const ShadowPicture shadow = shadow_picture(frame);
    const std::int32_t strength = (reach - height) * (gte::kOne - frame.haze.at(corners[2].depth)) / reach;
    const packets::Size half((shadow.picture.width + 1) / 2, shadow.picture.height);
    for (std::size_t first = 0; first < 4; first += 2) {
        SheetPlace place = shadow.picture.place;
        place.page = place.page.with(packets::Blend::kSubtract);
        place.corner = place.uv(first == 0 ? 0 : shadow.picture.width / 2, 0);
        const auto point = [&](std::size_t i) { return std::bit_cast<packets::Point>(corners[first + i].point); };
        const std::int32_t nearest = std::min(
            {corners[first].depth, corners[first + 1].depth, corners[first + 2].depth, corners[first + 3].depth});
        frame.builder.add(frame.builder.scene().shadows, frame.otz_at(nearest - 16),
                          sheet_quad(place, half, {mix({}, shadow.color, strength), packets::Style::kSemiTransparent},
                                     {point(0), point(2), point(1), point(3)}));
    }
}

}  // namespace psx::world
