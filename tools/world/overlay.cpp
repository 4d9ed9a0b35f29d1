#include "tools/world/overlay.hpp"

#include "platform/display/controls.hpp"
#include "world/draw/text_drawing.hpp"

namespace psx::cli {
namespace {

namespace packets = gpu::packets;

void shade(world::Layer& layer, const world::SheetPlace& font, packets::Area area) {
    world::select_font(layer, font);
    layer.add(packets::Tile{{0, 0, 16, packets::Style::kSemiTransparent}, area.corner, area.size});
}

void draw_help(world::Layer& layer, const world::SheetPlace& font) {
    constexpr int kLeft = 36, kTop = 8, kMeanings = 68;
    const std::span<const display::HelpLine> lines = display::keyboard_help();
    const int height = static_cast<int>(lines.size()) * world::kLineHeight + world::kBoxMargin;
    shade(layer, font, {{kLeft, kTop}, {world::kScreenWidth - 2 * kLeft, height}});
    int y = kTop + world::kBoxMargin / 2;
    for (const display::HelpLine& line : lines) {
        world::draw_symbols(layer, font, world::Wording().add(line.keys).symbols(),
                            {{kLeft + world::kBoxMargin, y}, world::text::Color::kYellow});
        world::draw_text(layer, font, {kLeft + kMeanings, y}, line.meaning);
        y += world::kLineHeight;
    }
}

}  // namespace

void Overlay::draw(runtime::Session& session, bool help, std::string_view status) {
    const world::SheetPlace& font = session.renderer().font();
    canvas_->begin(*scene_);
    world::Layer layer(*canvas_, scene_->interface, 0);
    if (help) {
        draw_help(layer, font);
    }
    if (!status.empty()) {
        constexpr int kTop = world::kScreenHeight - world::kLineHeight - 4;
        shade(layer, font, {{0, kTop}, {world::kScreenWidth, world::kLineHeight + 4}});
        world::draw_text(layer, font, {world::kBoxMargin, kTop + 2}, status);
    }
    session.gpu().submit(packets::draw_list(*scene_));
}

}  // namespace psx::cli
