#include "tools/demo/land/buildings.hpp"

#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

/// Walls go this far into the ground, which is never quite level.
constexpr int kFooting = -12;

Ring floor_at(int height, int half_x, int half_z) { return level_box({0, height, 0}, half_x, half_z); }

Patch with_lamps(Patch patch, const Climate& climate) {
    patch.glows = climate.twilight != 0;
    return patch;
}

struct House {
    int half_x, half_z, eaves, ridge;
    Patch front, side, roof;
    /// How far short of the end walls the ridge stops. 0 makes gables.
    int hip = 0;
};

Shape house_shape(const House& house) {
    constexpr int kOverhang = 22;
    Shape shape;
    shape.tube({floor_at(house.eaves, house.half_x, house.half_z), floor_at(kFooting, house.half_x, house.half_z)},
               {house.front, house.side});
    const int half_x = house.half_x + (house.hip == 0 ? 0 : kOverhang);
    shape.tube({floor_at(house.ridge, std::max(half_x - house.hip, 0), 0),
                floor_at(house.eaves, half_x, house.half_z + kOverhang)},
               {house.roof, house.hip == 0 ? atlas::kPlanks : house.roof});
    return shape;
}

Shape dwelling(bool tall, const GridPoint& at, const Climate& climate) {
    const int eaves = tall ? lerp(300, 370, at.chance(40)) : lerp(160, 200, at.chance(40));
    const Patch front = with_lamps(tall ? atlas::kTallFront : atlas::kHouseFront, climate);
    Shape shape;
    shape.add(house_shape({.half_x = tall ? 150 : lerp(165, 195, at.chance(41)),
                           .half_z = lerp(130, 148, at.chance(42)),
                           .eaves = eaves,
                           .ridge = eaves + lerp(120, 165, at.chance(43)),
                           .front = front,
                           .side = tall ? front : with_lamps(atlas::kHouseSide, climate),
                           .roof = at.chance(44) < 0.68_r ? atlas::kRoofTiles : atlas::kSlates,
                           .hip = at.chance(45) < 0.5_r ? 0 : 110}),
              {}, lerp(-110, 110, at.chance(46)) + (at.chance(47) < 0.35_r ? kQuarterTurn : 0));
    return shape;
}

Shape chapel(const Climate& climate) {
    Shape shape;
    shape.tube({floor_at(520, 125, 125), floor_at(kFooting, 135, 135)}, {with_lamps(atlas::kBelfry, climate)});
    shape.tube({floor_at(900, 0, 0), floor_at(600, 85, 85), floor_at(520, 155, 155)}, {atlas::kSlates});
    return shape;
}

Ring round_floor(int height, int radius) { return level_ring(6, {0, height, 0}, radius, radius); }

Shape keep() {
    Shape shape;
    shape.tube({round_floor(430, 175), round_floor(kFooting, 200)}, {atlas::kMasonry});
    shape.tube({round_floor(680, 0), round_floor(430, 225)}, {atlas::kRoofTiles});
    return shape;
}

Shape dome(const Climate& climate) {
    Shape shape;
    shape.tube({round_floor(200, 200), round_floor(kFooting, 200)}, {with_lamps(atlas::kHouseSide, climate)});
    shape.tube({round_floor(420, 0), round_floor(335, 150), round_floor(200, 205)}, {atlas::kSlates});
    return shape;
}

Shape lighthouse() {
    Shape shape;
    shape.tube({round_floor(820, 105), round_floor(kFooting, 195)}, {atlas::kStripes}, atlas::kMasonry);
    shape.tube({round_floor(960, 80), round_floor(820, 80)}, {atlas::kGlass});
    shape.tube({round_floor(1080, 0), round_floor(960, 125)}, {atlas::kRoofTiles});
    return shape;
}

Shape column(const GridPoint& at) {
    Shape shape;
    shape.tube({floor_at(lerp(180, 460, at.chance(48)), 50, 50), floor_at(kFooting, 60, 60)}, {atlas::kMasonry},
               atlas::kPaving);
    return shape;
}

Shape crystals(const GridPoint& at) {
    Shape shape;
    for (int i = 0; i < 3; ++i) {
        const Point3 foot = i == 0 ? Point3() : turned({120, 0, 0}, 1700 * i + scaled(900, at.chance(49)));
        const int height = i == 0 ? 440 : 330 - 50 * i;
        shape.tube({level_ring(4, foot + Point3{foot.x / 2, height, foot.z / 2}, 0, 0),
                    level_ring(4, foot + Point3{0, kFooting, 0}, height / 4, height / 4)},
                   {atlas::kGlass});
    }
    Shape turned_shape;
    turned_shape.add(shape, {}, 300);
    return turned_shape;
}

Shape upright(const Patch& picture, int half_width, int height) {
    Shape shape;
    shape.sheet({{-half_width, height, 0}, {half_width, height, 0}, {half_width, 0, 0}, {-half_width, 0, 0}}, picture);
    return shape;
}

/// A tower of `floors` stories, each smaller than the one below and under its own wide roof.
Shape tiered_tower(int floors, const Climate& climate) {
    constexpr int kWall = 150, kRoof = 70, kEaves = 85, kNarrowing = 24, kSpire = 230;
    Shape shape;
    int foot = kFooting;
    for (int story = 0; story < floors; ++story) {
        const int half = 150 - story * kNarrowing;
        const int eaves = foot + kWall + (story == 0 ? kRoof : 0);
        const bool last = story + 1 == floors;
        const int above = last ? 0 : half - kNarrowing;
        shape.tube({floor_at(eaves, half, half), floor_at(foot, half, half)},
                   {with_lamps(story == 0 ? atlas::kHouseFront : atlas::kHouseSide, climate)});
        foot = eaves + (last ? kSpire : kRoof);
        shape.tube({floor_at(foot, above, above), floor_at(eaves, half + kEaves, half + kEaves)}, {atlas::kSlates});
    }
    return shape;
}

Shape toadstool(const GridPoint& at) {
    const int height = lerp(280, 640, at.chance(52));
    const int radius = 130 + height / 3;
    Shape shape;
    shape.tube({round_floor(height, 60), round_floor(kFooting, 165)}, {atlas::kToadstoolStalk});
    shape.tube({round_floor(height + radius * 2 / 3, 0), round_floor(height + radius / 2, radius * 2 / 3),
                round_floor(height, radius)},
               {atlas::kToadstoolCap});
    Shape turned_shape;
    turned_shape.add(shape, {}, scaled(kFullTurn, at.chance(53)));
    return turned_shape;
}

/// Two cut-outs that cross at right angles look like a tree from any side.
Shape crossed(const Shape& cut_out, int angle) {
    Shape shape;
    shape.add(cut_out, {}, angle);
    shape.add(cut_out, {}, angle + kQuarterTurn);
    return shape;
}

/// A thick trunk under several crowns of leaves.
Shape great_tree() {
    constexpr int kBoughs = 5;
    Shape shape;
    shape.tube({round_floor(820, 110), round_floor(240, 130), round_floor(kFooting, 260)}, {atlas::kBark});
    const Shape crown = upright(atlas::kBroadleafCrown, 400, 600);
    for (int i = 0; i < kBoughs; ++i) {
        const int angle = i * kFullTurn / kBoughs;
        shape.add(crossed(crown, angle + 300), turned({0, 480 + i % 2 * 110, -430}, angle));
    }
    shape.add(crossed(crown, 500), {0, 900, 0});
    return shape;
}

}  // namespace

bool is_building(char lot) { return lot != 0 && std::string_view("hHcbsLdkTGm").find(lot) != std::string_view::npos; }

Shape lot_shape(char lot, const GridPoint& at, const Climate& climate) {
    switch (lot) {
        case 'h':
        case 'H':
            return dwelling(lot == 'H', at, climate);
        case 'c':
            return chapel(climate);
        case 'b':
            return house_shape({215, 170, 190, 380, atlas::kPlanks, atlas::kPlanks, atlas::kRoofTiles});
        case 's':
            return house_shape({230, 135, 210, 320, atlas::kArches, atlas::kMasonry, atlas::kSlates, 120});
        case 'L':
            return lighthouse();
        case 'd':
            return dome(climate);
        case 'k':
            return keep();
        case 'T':
            return tiered_tower(at.chance(54) < 0.5_r ? 3 : 4, climate);
        case 'G':
            return great_tree();
        case 'm':
            return toadstool(at);
        case 'o':
            return column(at);
        case 'x':
            return crystals(at);
        case '=':
            return upright(atlas::kFence, kCell / 2, 110);
        case 't':
            return plant_shape(climate.conifers > 0.5_r ? Plant::kConifer : Plant::kBroadleaf, at);
        case 'p':
            return plant_shape(Plant::kPalm, at);
        default:
            return {};
    }
}

Shape plant_shape(Plant plant, const GridPoint& at) {
    const Real size = lerp(0.8_r, 1.15_r, at.chance(50));
    Shape cut_out;
    if (plant == Plant::kConifer) {
        cut_out.sheet({{0, scaled(600, size), 0}, {scaled(215, size), 0, 0}, {-scaled(215, size), 0, 0}},
                      atlas::kConifer);
    } else if (plant == Plant::kBush) {
        cut_out = upright(atlas::kBush, scaled(130, size), scaled(160, size));
    } else if (plant != Plant::kBare) {
        cut_out =
            upright(plant == Plant::kPalm ? atlas::kPalm : atlas::kBroadleaf, scaled(230, size), scaled(470, size));
    }
    return crossed(cut_out, scaled(kFullTurn, at.chance(51)));
}

Shape sign_shape() {
    constexpr int kBoardFoot = 90, kBoardTop = 190, kHalfWidth = 72;
    Shape shape;
    shape.tube({level_ring(3, {0, kBoardFoot, 0}, 16, 16), level_ring(3, {0, kFooting, 0}, 16, 16)}, {atlas::kPlanks});
    shape.tube({floor_at(kBoardTop, kHalfWidth, 0), floor_at(kBoardFoot, kHalfWidth, 14)},
               {atlas::kSignboard, atlas::kPlanks});
    return shape;
}

}  // namespace psx::demo
