#include "tools/world/overlay.hpp"

#include <algorithm>

#include "world/draw/window_drawing.hpp"

namespace psx::cli {
namespace {

namespace packets = gpu::packets;

constexpr int kPanelMargin = 2, kSideMargin = 8;
constexpr packets::Color kPanelShade = {0, 0, 16}, kErrorShade = {144, 0, 0};

int text_width(std::string_view text) { return world::measure(world::Wording().add(text).symbols()).width; }

/// Breaks at spaces where it can, and inside a long path where it must.
std::vector<std::string> wrap_to_screen(std::string_view text, std::size_t most_lines) {
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < most_lines) {
        std::size_t length = 1;
        while (length < text.size() && text[length] != '\n' &&
               text_width(text.substr(0, length + 1)) <= world::kScreenWidth - 2 * kSideMargin) {
            ++length;
        }
        if (const std::size_t space = text.substr(0, length + 1).find_last_of(" \n");
            length < text.size() && space != std::string_view::npos && space > length / 2) {
            length = space;
        }
        std::string& line = lines.emplace_back(text.substr(0, length));
        std::ranges::replace_if(
            line, [](char c) { return c < ' ' || c > '~'; }, '?');
        std::ranges::replace(line, '"', '\'');  // The game's font has no straight double quote.
        text.remove_prefix(std::min(text.find_first_not_of(" \n", length), text.size()));
    }
    return lines;
}

/// Shares out the rows of the screen that the world's own text leaves free.
class FreeRows {
public:
    struct Band {
        int top = 0, lines = 0;

        int height() const { return lines * world::kLineHeight + 2 * kPanelMargin; }
    };

    explicit FreeRows(runtime::Session& session) {
        const world::State& state = session.state();
        if (!state.director.shows_world()) {
            take(0, world::kScreenHeight - Band{0, 1}.height());
        }
        const world::GameData& data = session.runtime().data;
        for (int slot = 0; slot < world::kWindowSlots; ++slot) {
            if (const world::Window& window = state.windows.slots[slot]; window.size != 0) {
                const world::WindowLayout& layout = data.tuning.windows.layouts[slot];
                const int height =
                    world::box_size(world::Wording(data, window.message, window.question), window.question).height;
                take(layout.anchor.y - (layout.alignment == world::Alignment::kBottomRight ? height : 0), height);
            }
        }
    }

    /// The highest or lowest band with room for all the lines, or else the band with room for most.
    Band claim(int lines, bool from_top) {
        Band best;
        for (int i = 0, run = 0; i < world::kScreenHeight && best.lines < lines; ++i) {
            const int row = from_top ? i : world::kScreenHeight - 1 - i;
            run = taken_[row] ? 0 : run + 1;
            if (const int fitting = (run - 2 * kPanelMargin) / world::kLineHeight; fitting > best.lines) {
                best = {from_top ? row + 1 - run : row, fitting};
            }
        }
        if (best.lines != 0) {
            take(best.top, best.height());
        }
        return best;
    }

private:
    void take(int top, int height) {
        for (int row = std::max(0, top); row < std::min(world::kScreenHeight, top + height); ++row) {
            taken_[row] = true;
        }
    }

    std::array<bool, world::kScreenHeight> taken_{};
};

class PanelPainter {
public:
    PanelPainter(world::Layer& layer, const world::SheetPlace& font) : layer_(layer), font_(font) {}

    void draw_lines(const FreeRows::Band& band, const std::vector<std::string>& lines, packets::Color color) {
        shade(band, 0, color);
        for (int i = 0; i < band.lines; ++i) {
            write(band, i, kSideMargin, lines[i]);
        }
    }

    void draw_help(const FreeRows::Band& band, const KeyHelp& help, unsigned page) {
        std::vector<HelpLine> lines = help.lines;
        if (band.lines < std::ssize(lines) && band.lines > 1) {
            const std::size_t per_page = band.lines - 1;
            const std::size_t first = page % ((lines.size() + per_page - 1) / per_page) * per_page;
            lines.assign(help.lines.data() + first, help.lines.data() + std::min(first + per_page, help.lines.size()));
            lines.push_back({help.next_page_key, "More keys"});
        }
        int keys_width = 0, meanings_width = 0;
        for (const HelpLine& line : lines) {
            keys_width = std::max(keys_width, text_width(line.keys));
            meanings_width = std::max(meanings_width, text_width(line.meaning));
        }
        const int left = std::max(0, (world::kScreenWidth - keys_width - meanings_width - 3 * kSideMargin) / 2);
        const FreeRows::Band used = {band.top, std::min(band.lines, static_cast<int>(lines.size()))};
        shade(used, left, kPanelShade);
        for (int i = 0; i < used.lines; ++i) {
            write(used, i, left + kSideMargin, lines[i].keys, world::text::Color::kYellow);
            write(used, i, left + keys_width + 2 * kSideMargin, lines[i].meaning);
        }
    }

private:
    void shade(const FreeRows::Band& band, int left, packets::Color color) {
        if (band.lines != 0) {
            world::select_font(layer_, font_);
            layer_.add(packets::Tile{{color, packets::Style::kSemiTransparent},
                                     {left, band.top},
                                     {world::kScreenWidth - 2 * left, band.height()}});
        }
    }

    void write(const FreeRows::Band& band, int line, int left, std::string_view text,
               world::text::Color color = world::text::Color::kWhite) {
        world::draw_symbols(layer_, font_, world::Wording().add(text).symbols(),
                            {{left, band.top + kPanelMargin + line * world::kLineHeight}, color});
    }

    world::Layer& layer_;
    const world::SheetPlace& font_;
};

}  // namespace

void Overlay::draw(runtime::Session& session, const OverlayPanels& panels) {
    constexpr std::size_t kMostErrorLines = 7;
    builder_->begin(*scene_);
    world::Layer layer(*builder_, scene_->interface, 0);
    PanelPainter painter(layer, session.renderer().font());
    FreeRows rows(session);
    const auto draw_panel = [&](const std::vector<std::string>& lines, bool from_top, packets::Color color) {
        painter.draw_lines(rows.claim(static_cast<int>(lines.size()), from_top), lines, color);
    };
    draw_panel(wrap_to_screen(panels.status, 1), false, kPanelShade);
    draw_panel(wrap_to_screen(panels.error, kMostErrorLines), false, kErrorShade);
    draw_panel(panels.inspector, true, kPanelShade);
    if (panels.help != nullptr) {
        painter.draw_help(rows.claim(static_cast<int>(panels.help->lines.size()), true), *panels.help,
                          panels.help_page);
    }
    session.gpu().submit(packets::draw_list(*scene_));
}

}  // namespace psx::cli
