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
                           .roof = at.chance(44) < 0.68_r ? atlas::kTiles : atlas::kSlates,
                           .hip = at.chance(45) < 0.5_r ? 0 : 110}),
              {}, lerp(-110, 110, at.chance(46)) + (at.chance(47) < 0.35_r ? 1024 : 0));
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
    shape.tube({round_floor(680, 0), round_floor(430, 225)}, {atlas::kTiles});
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
    shape.tube({round_floor(1080, 0), round_floor(960, 125)}, {atlas::kTiles});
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

}  // namespace

bool is_building(char lot) { return lot != 0 && std::string_view("hHcbsLdk").find(lot) != std::string_view::npos; }

Shape lot_shape(char lot, const GridPoint& at, const Climate& climate) {
    switch (lot) {
        case 'h':
        case 'H':
            return dwelling(lot == 'H', at, climate);
        case 'c':
            return chapel(climate);
        case 'b':
            return house_shape({215, 170, 190, 380, atlas::kPlanks, atlas::kPlanks, atlas::kTiles});
        case 's':
            return house_shape({230, 135, 210, 320, atlas::kArches, atlas::kMasonry, atlas::kSlates, 120});
        case 'L':
            return lighthouse();
        case 'd':
            return dome(climate);
        case 'k':
            return keep();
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
    Shape card;
    if (plant == Plant::kConifer) {
        card.sheet({{0, scaled(600, size), 0}, {scaled(215, size), 0, 0}, {-scaled(215, size), 0, 0}}, atlas::kConifer);
    } else if (plant == Plant::kBush) {
        card = upright(atlas::kBush, scaled(130, size), scaled(160, size));
    } else if (plant != Plant::kBare) {
        card = upright(plant == Plant::kPalm ? atlas::kPalm : atlas::kBroadleaf, scaled(230, size), scaled(470, size));
    }
    // Two cards crossed look like a tree from any side.
    Shape shape;
    const int angle = scaled(4096, at.chance(51));
    shape.add(card, {}, angle);
    shape.add(card, {}, angle + 1024);
    return shape;
}

}  // namespace psx::demo
