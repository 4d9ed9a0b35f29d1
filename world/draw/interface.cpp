#include "world/draw/interface.hpp"

#include <psxworld/gpu/packets/settings.hpp>
#include "world/sim/core/inventory.hpp"

namespace psx::world {
namespace {

constexpr packets::Size kWholeScreen = {kScreenWidth, kScreenHeight};

/// The tint of the box's background.
constexpr packets::Color placeholder_color(Phase phase) {
    switch (phase) {
        case Phase::kField:
            return {64, 176, 144};
        case Phase::kBattle:
            return {240, 80, 80};
        case Phase::kMenu:
            return {80, 112, 224};
        default:
            return {144, 144, 160};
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

void draw_placeholder(Layer& layer, const InterfaceArt& art, const DirectorState& director, const SaveData& save,
                      const PlaceholderOptions& lines, const GameData& data) {
    constexpr std::int32_t kLeft = 16, kHeader = 52, kPitch = kWindowLinePitch;
    const auto height = static_cast<std::int32_t>(kHeader + kPitch * lines.size() + kBoxMargin);
    const std::int32_t top = (kScreenHeight - height) / 2;
    const packets::Area box = {{kLeft, top}, {kScreenWidth - 2 * kLeft, height}};
    const SheetPlace& font = art.font;
    draw_box(layer, art.window, box, box, placeholder_color(director.phase));
    if (director.choice < lines.size()) {
        draw_cursor(layer, art.window, kLeft, top + kHeader + kPitch * director.choice);
    }
    select_font(layer, font);
    draw_centered(layer, font, placeholder_title(director, data), top + 12, text::Color::kYellow);
    draw_centered(layer, font, placeholder_summary(director, save), top + 28, text::Color::kGray);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const packets::Point start = {kLeft + kBoxMargin, top + kHeader + kPitch * static_cast<std::int32_t>(i)};
        draw_symbols(layer, font, placeholder_label(lines[i], save, data).page(0), {{start.x + kCursorRoom, start.y}});
    }
}

void draw_pause(Layer& layer, const SheetPlace& font) {
    select_font(layer, font);
    layer.add(packets::Tile{{0, 0, 0, packets::Style::kSemiTransparent}, {0, 0}, kWholeScreen});
    draw_centered(layer, font, Wording().add("Paused"), (kScreenHeight - kLineHeight) / 2, text::Color::kWhite);
}

void draw_fade(Layer& layer, std::int32_t levels, bool in_one_quad) {
    constexpr std::int32_t kOneLevel = 8;
    if (levels == 0) {
        return;
    }
    // The page means nothing to an untextured quad. It is here because the game's word has it.
    layer.add(packets::DrawMode(
        packets::TexturePage::at({320, 256}, packets::TextureDepth::k4Bit, packets::Blend::kSubtract)));
    const std::int32_t amount = kOneLevel * (in_one_quad ? levels : 1);
    for (std::int32_t i = 0; i < (in_one_quad ? 1 : levels); ++i) {
        layer.add(packets::FlatQuad{{amount, amount, amount, packets::Style::kSemiTransparent},
                                    {0, 0},
                                    {kScreenWidth, 0},
                                    {0, kScreenHeight},
                                    {kScreenWidth, kScreenHeight}});
    }
}

}  // namespace psx::world
