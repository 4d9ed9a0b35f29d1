#include "world/draw/interface.hpp"

#include <psxworld/gpu/packets/settings.hpp>
#include "world/draw/window_drawing.hpp"
#include "world/sim/core/inventory.hpp"

namespace psx::world {
namespace {

constexpr packets::Size kWholeScreen = {kScreenWidth, kScreenHeight};

constexpr packets::Color placeholder_color(Phase phase) {
    switch (phase) {
        case Phase::kField:
            return {32, 88, 72};
        case Phase::kBattle:
            return {120, 40, 40};
        case Phase::kMenu:
            return {40, 56, 112};
        default:
            return {72, 72, 80};
    }
}

Wording placeholder_title(const DirectorState& director, const GameData& data) {
    if (director.phase == Phase::kField && director.entrance <= UINT8_MAX) {
        return {data, Message::place_name(static_cast<std::uint8_t>(director.entrance))};
    }
    Wording title;
    switch (director.phase) {
        case Phase::kField:
            return title.add("Field");
        case Phase::kBattle:
            return title.add("Battle ").add_number(director.last_scene);
        case Phase::kMenu:
            return title.add("Menu");
        default:
            return title.add(director.phase == Phase::kGameOver ? "Game over" : "Reset");
    }
}

Wording placeholder_summary(const DirectorState& director, const SaveData& save) {
    Wording summary;
    if (director.phase == Phase::kField) {
        summary.add("Entrance ").add_number(director.entrance).add("    ");
    }
    summary.add("Story ").add_number(save.story).add("    Gil ").add_number(save.gil);
    return summary.add("    Fuel ").add_number(count_of(save, kFuelItem));
}

Wording placeholder_label(const PlaceholderOption& line, const SaveData& save, const GameData& data) {
    constexpr std::array<std::string_view, 8> kLabels = {
        "Leave",           "Set the story: ",         "Win", "Escape", "Lose", "Back to the world",
        "Save and reload", "Go back to the last save"};
    if (line.way_out != nullptr && line.way_out->text != FieldChoice::kUnset) {
        return {data, Message::text(line.way_out->text)};
    }
    Wording label;
    label.add(kLabels[static_cast<std::size_t>(line.verb)]);
    return line.verb == PlaceholderOption::Verb::kSetStory ? label.add("< ").add_number(save.story).add(" >") : label;
}

void draw_centered(Layer& layer, const SheetPlace& font, const Wording& wording, std::int32_t y, text::Color color) {
    const std::int32_t width = std::min<std::int32_t>(measure(wording.page(0)).width, kScreenWidth);
    draw_symbols(layer, font, wording.page(0), {{(kScreenWidth - width) / 2, y}, color});
}

}  // namespace

void draw_placeholder(Layer& layer, const SheetPlace& font, const DirectorState& director, const SaveData& save,
                      const PlaceholderOptions& lines, const GameData& data) {
    constexpr std::int32_t kLeft = 16, kHeader = 52, kPitch = 16;
    const auto height = static_cast<std::int32_t>(kHeader + kPitch * lines.size() + kBoxMargin);
    const std::int32_t top = (kScreenHeight - height) / 2;
    select_font(layer, font);
    draw_box(layer, {{kLeft, top}, {kScreenWidth - 2 * kLeft, height}}, placeholder_color(director.phase));
    draw_centered(layer, font, placeholder_title(director, data), top + 12, text::Color::kYellow);
    draw_centered(layer, font, placeholder_summary(director, save), top + 28, text::Color::kGray);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const packets::Point start = {kLeft + kBoxMargin, top + kHeader + kPitch * static_cast<std::int32_t>(i)};
        draw_symbols(layer, font, placeholder_label(lines[i], save, data).page(0), {{start.x + kCursorRoom, start.y}});
        if (i == director.choice) {
            draw_cursor(layer, start);
        }
    }
}

void draw_pause(Layer& layer, const SheetPlace& font) {
    select_font(layer, font);
    layer.add(packets::Tile{{0, 0, 0, packets::Style::kSemiTransparent}, {0, 0}, kWholeScreen});
    draw_centered(layer, font, Wording().add("Paused"), (kScreenHeight - kLineHeight) / 2, text::Color::kWhite);
}

void draw_fade(Layer& layer, std::int32_t levels) {
    // The game subtracts one level with each of several quads. One that subtracts them all gives the same pixels.
    if (const std::int32_t level = 8 * levels; level != 0) {
        layer.add(packets::DrawMode(packets::Blend::kSubtract));
        layer.add(packets::Tile{{level, level, level, packets::Style::kSemiTransparent}, {0, 0}, kWholeScreen});
    }
}

}  // namespace psx::world
