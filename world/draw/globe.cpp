#include "world/draw/globe.hpp"

namespace psx::world {
namespace {

constexpr std::size_t kGridLines = 8;
using GridLines = std::array<std::int32_t, kGridLines>;
constexpr GridLines kGridX = {-40, -32, -24, -8, 8, 24, 32, 40}, kGridY = {-37, -30, -22, -7, 7, 22, 30, 37},
                    kGridTexels = {-64, -48, -32, -8, 8, 32, 48, 64};

/// The rows keep their central 2, 4, 6, 8, 8, 6, 4 and 2 points.
constexpr bool on_globe(std::size_t column, std::size_t row) {
    const auto from_edge = [](std::size_t line) { return std::min(line, kGridLines - 1 - line); };
    return from_edge(column) + from_edge(row) >= 3;
}

constexpr std::int32_t gray_at(std::int32_t x, std::int32_t y) {
    const std::int32_t across = x - 276, down = y - 196;
    return 255 - 4 * gte::square_root0(across * across + down * down);
}

constexpr auto kGridGrays = [] {
    std::array<std::array<std::uint8_t, kGridLines>, kGridLines> grays{};
    for (std::size_t row = 0; row < kGridLines; ++row) {
        for (std::size_t column = 0; column < kGridLines; ++column) {
            grays[row][column] = static_cast<std::uint8_t>(
                std::max(gray_at(kGlobeCenter.x + kGridX[column], kGlobeCenter.y + kGridY[row]), 0));
        }
    }
    return grays;
}();

/// One side of a cell, or of the part of it that is within the picture.
struct CellEdge {
    std::int32_t screen = 0, texel = 0;
    /// Of the way across the cell, in 256ths.
    std::int32_t share = 0;
};
using CellSpan = std::array<CellEdge, 2>;

/// A cell's extent on one axis: whole, or in two where it crosses the picture's edge.
FixedList<CellSpan, 2> spans_of(const GridLines& lines, std::size_t cell, std::int32_t screen, std::int32_t texel,
                                std::int32_t size) {
    const std::int32_t width = kGridTexels[cell + 1] - kGridTexels[cell];
    const CellEdge from = {screen + lines[cell], wrap(texel + kGridTexels[cell], 0, size), 0};
    const CellEdge to = {screen + lines[cell + 1], from.texel + width, 256};
    FixedList<CellSpan, 2> spans;
    if (to.texel < size) {
        spans.push_back({from, to});
        return spans;
    }
    const std::int32_t before = size - 1 - from.texel;
    const CellEdge cut = {from.screen + (to.screen - from.screen) * before / width, size - 1, 256 * before / width};
    spans.push_back({from, cut});
    spans.push_back({CellEdge{cut.screen, 0, cut.share}, CellEdge{to.screen, to.texel - size, 256}});
    return spans;
}

struct GlobeCell {
    const SheetPlace& map;
    std::size_t column, row;

    packets::Color color(const CellEdge& x, const CellEdge& y) const {
        const auto along = [&](std::size_t line) {
            return kGridGrays[line][column] * (256 - x.share) + kGridGrays[line][column + 1] * x.share;
        };
        const std::int32_t gray = (along(row) * (256 - y.share) + along(row + 1) * y.share) >> 16;
        return {gray, gray, gray};
    }

    void add_quad(Layer& layer, const CellSpan& x, const CellSpan& y) const {
        const auto point = [&](std::size_t i) { return packets::Point(x[i % 2].screen, y[i / 2].screen); };
        const auto uv = [&](std::size_t i) { return map.uv(x[i % 2].texel, y[i / 2].texel); };
        const auto gray = [&](std::size_t i) { return color(x[i % 2], y[i / 2]); };
        layer.add(packets::GouraudTexturedQuad{gray(0), point(0), uv(0), map.clut(), gray(1), point(1), uv(1), map.page,
                                               gray(2), point(2), uv(2), 0, gray(3), point(3), uv(3)});
    }

    /// One that crosses an edge of the picture is not cut, and shows texel (0, 0).
    void add_triangle(Layer& layer, const FixedList<CellSpan, 2>& xs, const FixedList<CellSpan, 2>& ys) const {
        const bool whole = xs.size() == 1 && ys.size() == 1;
        const CellSpan x = {xs[0][0], xs[xs.size() - 1][1]}, y = {ys[0][0], ys[ys.size() - 1][1]};
        FixedList<std::size_t, 3> kept;
        for (std::size_t i = 0; i < 4; ++i) {
            if (on_globe(column + i % 2, row + i / 2)) {
                kept.push_back(i);
            }
        }
        const auto point = [&](std::size_t i) { return packets::Point(x[kept[i] % 2].screen, y[kept[i] / 2].screen); };
        const auto uv = [&](std::size_t i) {
            return whole ? map.uv(x[kept[i] % 2].texel, y[kept[i] / 2].texel) : map.corner;
        };
        const auto gray = [&](std::size_t i) { return color(x[kept[i] % 2], y[kept[i] / 2]); };
        layer.add(packets::GouraudTexturedTriangle{gray(0), point(0), uv(0), map.clut(), gray(1), point(1), uv(1),
                                                   map.page, gray(2), point(2), uv(2)});
    }
};

}  // namespace

std::int32_t globe_gray(packets::Point point) { return gray_at(point.x, point.y); }

void draw_globe(Layer& layer, const SheetPlace& map, const Position& player) {
    const std::int32_t u = (player.x + kMapWidth / 2) / 1024, v = (player.y + kMapHeight / 2) / 1024;
    std::array<FixedList<CellSpan, 2>, kGridLines - 1> columns;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        columns[column] = spans_of(kGridX, column, kGlobeCenter.x, u, kMapPicture.width);
    }
    for (std::size_t row = 0; row + 1 < kGridLines; ++row) {
        const FixedList<CellSpan, 2> ys = spans_of(kGridY, row, kGlobeCenter.y, v, kMapPicture.height);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const GlobeCell cell = {map, column, row};
            const int points = int{on_globe(column, row)} + int{on_globe(column + 1, row)} +
                               int{on_globe(column, row + 1)} + int{on_globe(column + 1, row + 1)};
            if (points == 3) {
                cell.add_triangle(layer, columns[column], ys);
            } else if (points == 4) {
                for (const CellSpan& y : ys) {
                    for (const CellSpan& x : columns[column]) {
                        cell.add_quad(layer, x, y);
                    }
                }
            }
        }
    }
}

}  // namespace psx::world
