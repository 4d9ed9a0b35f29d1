// The world seen straight from above.
#include <algorithm>
#include <limits>

#include <psxworld/golden/pictures/png.hpp>
#include "platform/game/segment_reader.hpp"
#include "tools/assets/terrain_textures.hpp"
#include "tools/export/export.hpp"
#include "world/data/position.hpp"

namespace psx::exports {
namespace {

/// Where a vehicle may go, and be left.
struct WalkMap {
    const char* name;
    /// Of the walk mask; 0 for everywhere.
    std::uint8_t enters;
    /// Of the walk mask and the flags.
    std::uint8_t parks, parks_flag;
};

constexpr std::array<WalkMap, 5> kWalkMaps = {{
    {"walk-foot.png", world::walk::kFoot, world::walk::kFoot, 0},
    {"walk-car.png", world::walk::kCar, world::walk::kCarParks, 0},
    {"walk-chocobo.png", world::walk::kChocobo, world::walk::kChocoboParks, 0},
    {"walk-garden.png", world::walk::kGarden, world::walk::kGardenParks, 0},
    {"walk-ragnarok.png", 0, 0, world::surface::kRagnarokLands},
}};

/// Draws each block into its own square of pixels. The highest triangle wins.
class MapPainter {
public:
    MapPainter(const game::Game& game, int scale)
        : textures_(game.data(), game.storage()),
          scale_(scale),
          colors_(golden::Picture::filled(world::kMapColumns * scale, world::kMapRows * scale)),
          surfaces_(golden::Picture::filled(colors_.width, colors_.height, {.a = 0})) {}

    void paint(const world::Block& block, world::Square square) {
        altitudes_.assign(scale_ * scale_, std::numeric_limits<double>::infinity());
        for (const world::Triangle& triangle : block.triangles) {
            paint_triangle(block, triangle, square);
        }
    }

    const golden::Picture& colors() const { return colors_; }
    /// Red is the ground type, green the walk mask, and blue the flags. Holes are transparent.
    const golden::Picture& surfaces() const { return surfaces_; }

private:
    struct Point {
        double x, y;
    };

    /// Twice the area. The numbers are small multiples of a power of two, so it is exact and leaves no cracks.
    static double area(Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

    void paint_triangle(const world::Block& block, const world::Triangle& triangle, world::Square square) {
        std::array<Point, 3> p{};
        for (std::size_t i = 0; i < p.size(); ++i) {
            const gte::ShortVector& vertex = block.vertices[triangle.vertices[i]];
            p[i] = {1.0 * vertex.x * scale_ / world::kSquareSize, -1.0 * vertex.z * scale_ / world::kSquareSize};
        }
        const double whole = area(p[0], p[1], p[2]);
        if (whole == 0) {
            return;
        }
        const golden::Picture& texture = textures_.of(triangle, false).picture;
        const auto pixel = [this](double at) { return static_cast<int>(std::clamp(at, 0.0, scale_ - 1.0)); };
        const auto [left, right] = std::minmax({pixel(p[0].x), pixel(p[1].x), pixel(p[2].x)});
        const auto [top, bottom] = std::minmax({pixel(p[0].y), pixel(p[1].y), pixel(p[2].y)});
        for (int y = top; y <= bottom; ++y) {
            for (int x = left; x <= right; ++x) {
                const Point center = {x + 0.5, y + 0.5};
                const std::array weights = {area(center, p[1], p[2]) / whole, area(p[0], center, p[2]) / whole,
                                            area(p[0], p[1], center) / whole};
                const auto mix = [&](auto&& value) {
                    return weights[0] * value(0) + weights[1] * value(1) + weights[2] * value(2);
                };
                const double altitude = mix([&](int i) { return block.vertices[triangle.vertices[i]].y; });
                if (std::min({weights[0], weights[1], weights[2]}) < 0 || altitude >= altitudes_[y * scale_ + x]) {
                    continue;
                }
                altitudes_[y * scale_ + x] = altitude;
                const auto u = static_cast<int>(mix([&](int i) { return triangle.uv[i].u; }));
                const auto v = static_cast<int>(mix([&](int i) { return triangle.uv[i].v; }));
                const int column = square.column * scale_ + x;
                const int row = square.row * scale_ + y;
                colors_.at(column, row) =
                    texture.at(u * texture.width / 256, v * texture.height / 256) | golden::Rgba().word();
                surfaces_.at(column, row) = golden::Rgba{triangle.ground, triangle.walk_mask, triangle.flags}.word();
            }
        }
    }

    assets::TerrainTextures textures_;
    int scale_;
    golden::Picture colors_, surfaces_;
    std::vector<double> altitudes_;
};

golden::Picture walk_picture(golden::Picture picture, const WalkMap& map) {
    constexpr golden::Rgba kBarred = {0, 0, 0}, kPasses = {128, 128, 128}, kStops = {255, 255, 255};
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const auto [ground, mask, flags, covered] = picture.color(x, y);
            const bool enters = covered != 0 && (mask & map.enters) == map.enters;
            const bool parks = (mask & map.parks) != 0 || (flags & map.parks_flag) != 0;
            picture.at(x, y) = (!enters ? kBarred : parks ? kStops : kPasses).word();
        }
    }
    return picture;
}

}  // namespace

void export_maps(const game::Game& game, const std::filesystem::path& folder, int scale, const Progress& progress) {
    // Writing a picture takes about as long as painting 100 segments.
    constexpr int kStepsPerPicture = 100;
    constexpr int kSteps = world::kMapSegments + kStepsPerPicture * (2 + kWalkMaps.size());
    MapPainter painter(game, scale);
    game::SegmentReader reader(game);
    int done = 0;
    for (int place = 0; place < world::kMapSegments; ++place) {
        const world::Segment& segment = reader.read(place);
        for (int i = 0; i < world::kBlocksPerSegment; ++i) {
            painter.paint(segment.blocks[i], world::Square::in_segment(place, i));
        }
        progress(++done, kSteps);
    }
    const auto write = [&](const char* name, const golden::Picture& picture) {
        golden::write_png(folder / name, picture);
        progress(done += kStepsPerPicture, kSteps);
    };
    write("map.png", painter.colors());
    write("surfaces.png", painter.surfaces());
    for (const WalkMap& map : kWalkMaps) {
        write(map.name, walk_picture(painter.surfaces(), map));
    }
}

}  // namespace psx::exports
