#include "world/draw/debug_views.hpp"

#include <psxworld/gpu/packets/settings.hpp>
#include "world/draw/text_drawing.hpp"

namespace psx::world {
namespace {

packets::Color walk_mask_color(const Triangle& triangle) {
    const auto level = [&triangle](std::uint8_t bit, std::int32_t amount) {
        return (triangle.walk_mask & bit) != 0 ? amount : 0;
    };
    const std::int32_t base = 12 + level(walk::kChocobo, 24);
    return {base + level(walk::kCar, 76), base + level(walk::kFoot, 76), base + level(walk::kGarden, 76)};
}

packets::Color ground_type_color(std::uint8_t type) {
    if (ground::is_forest(type)) {
        return {8 * type, 56 + 4 * type, 16};
    }
    if (ground::is_water(type)) {
        const std::int32_t shallow = ground::kOpenSea - type;
        return {8, 24 + 16 * shallow, 88 + 8 * shallow};
    }
    switch (type) {
        case ground::kGrass:
            return {48, 108, 36};
        case ground::kEarth:
            return {80, 56, 32};
        case ground::kDesert:
            return {120, 104, 48};
        case ground::kSnow:
            return {120, 120, 120};
        case ground::kShallows:
            return {56, 116, 116};
        case ground::kRailway:
            return {104, 24, 104};
        case ground::kRoad:
            return {60, 60, 60};
        case ground::kInaccessible:
            return {108, 16, 16};
        default:
            // These factors give neighboring types very different colors.
            return {32 + type * 37 % 96, 32 + type * 59 % 96, 32 + type * 83 % 96};
    }
}

packets::Color trigger_color(const Triangle& triangle) {
    if ((triangle.flags & surface::kTrigger) != 0) {
        return {128, 0, 128};
    }
    return (triangle.flags & surface::kRagnarokLands) != 0 ? packets::Color(56, 80, 56) : packets::Color(44, 44, 48);
}

/// Draws a number that ends at `right`. Every digit is 6 pixels wide.
void draw_number(Layer& layer, const SheetPlace& font, packets::Point right, std::int32_t number) {
    std::array<char, 12> text{};
    auto first = text.end();
    for (std::int32_t rest = magnitude(number); rest != 0 || first == text.end(); rest /= 10) {
        *--first = static_cast<char>('0' + rest % 10);
    }
    if (number < 0) {
        *--first = '-';
    }
    const std::string_view digits(first, text.end());
    draw_text(layer, font, {right.x - 6 * static_cast<std::int32_t>(digits.size()), right.y}, digits);
}

struct TableColumn {
    std::string_view title;
    std::int32_t right;
};
constexpr std::array<TableColumn, 7> kTableColumns = {
    {{"#", 18}, {"model", 52}, {"x", 102}, {"y", 150}, {"alt", 188}, {"yaw", 218}, {"anim", 248}}};
constexpr std::int32_t kFlagsLeft = 256, kRowHeight = 10, kTableRows = 17;

void draw_object_row(Layer& layer, const SheetPlace& font, std::int32_t y, std::int32_t index,
                     const Instance& instance) {
    const std::array<std::int32_t, kTableColumns.size()> values = {index,
                                                                   instance.model,
                                                                   instance.x,
                                                                   -instance.z,
                                                                   instance.altitude,
                                                                   instance.rotation.y.units(),
                                                                   static_cast<std::int32_t>(instance.anim_mode)};
    for (std::size_t i = 0; i < values.size(); ++i) {
        draw_number(layer, font, {kTableColumns[i].right, y}, values[i]);
    }
    draw_text(layer, font, {kFlagsLeft, y},
              !instance.shown     ? "hidden"
              : instance.visible  ? "visible"
              : instance.in_range ? "in range"
                                  : "far");
}

}  // namespace

packets::Color debug_color(const Triangle& triangle, TerrainView view) {
    switch (view) {
        case TerrainView::kWalkMasks:
            return walk_mask_color(triangle);
        case TerrainView::kGroundTypes:
            return ground_type_color(triangle.ground);
        default:
            return trigger_color(triangle);
    }
}

void draw_vram(Layer& layer) {
    constexpr std::int32_t kPage = 256, kSide = kScreenWidth / 4, kTop = (kScreenHeight - 2 * kSide) / 2;
    layer.add(packets::Tile{{32, 32, 48}, {0, 0}, {kScreenWidth, kTop}});
    layer.add(packets::Tile{{32, 32, 48}, {0, kScreenHeight - kTop}, {kScreenWidth, kTop}});
    for (std::int32_t page = 0; page < 8; ++page) {
        const std::int32_t x = page % 4 * kSide, y = kTop + page / 4 * kSide;
        layer.add(
            sheet_quad({packets::TexturePage::at({page % 4 * kPage, page / 4 * kPage}, packets::TextureDepth::k15Bit)},
                       {kPage, kPage}, {packets::kNeutral, packets::Style::kRaw},
                       {{{x, y}, {x + kSide, y}, {x, y + kSide}, {x + kSide, y + kSide}}}));
    }
    // The two frame buffers hold this very view and whichever frame came before, so they are blanked.
    for (const std::int32_t x : {0, 384}) {
        layer.add(packets::Tile{{56, 56, 56},
                                {x * kSide / kPage, kTop},
                                {kScreenWidth * kSide / kPage, kScreenHeight * kSide / kPage + 1}});
    }
}

std::int32_t object_table_pages(const Objects& objects) {
    return std::max<std::int32_t>(1, (objects.count + objects.extra_count + kTableRows - 1) / kTableRows);
}

void draw_object_table(Layer& layer, const SheetPlace& font, const Objects& objects, std::int32_t page) {
    const std::int32_t total = objects.count + objects.extra_count;
    const std::int32_t pages = object_table_pages(objects);
    std::int32_t to_skip = page % pages * kTableRows;
    const std::int32_t rows = std::min(total - to_skip, kTableRows);
    layer.add(packets::DrawMode(packets::Blend::kAverage));
    layer.add(packets::Tile{
        {0, 0, 0, packets::Style::kSemiTransparent}, {0, 0}, {kScreenWidth, (rows + 2) * kRowHeight + 6}});
    for (const TableColumn& column : kTableColumns) {
        draw_text(layer, font, {column.right - 6 * static_cast<std::int32_t>(column.title.size()), 2}, column.title);
    }
    std::int32_t row = 0;
    for (const bool in_range : {true, false}) {
        for (std::int32_t i = 0; i < total && row < rows; ++i) {
            const bool extra = i >= objects.count;
            const Instance& instance = extra ? objects.extra[i - objects.count] : objects.table[i];
            if (instance.in_range == in_range && to_skip-- <= 0) {
                draw_object_row(layer, font, 2 + ++row * kRowHeight,
                                extra ? i - objects.count + static_cast<std::int32_t>(objects.table.size()) : i,
                                instance);
            }
        }
    }
    const std::int32_t last_line = 2 + (rows + 1) * kRowHeight;
    draw_number(layer, font, {kTableColumns[0].right, last_line}, total);
    draw_text(layer, font, {kTableColumns[0].right + 6, last_line}, "in all");
    if (pages > 1) {
        const Wording place = Wording().add("page ").add_number(page % pages + 1).add(" of ").add_number(pages);
        draw_symbols(layer, font, place.symbols(), {{kFlagsLeft - 8, last_line}});
    }
}

}  // namespace psx::world
