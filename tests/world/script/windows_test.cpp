#include <set>

#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gpu/packets/transfers.hpp>
#include "world/draw/window_art.hpp"
#include "world/draw/window_drawing.hpp"

#include "tests/world/script/director_fixture.hpp"

namespace psx::world {
namespace {

/// The windows alone, drawn by the GPU over mid gray.
class Screen {
public:
    static constexpr std::uint16_t kGray = 0x4210, kWhite = 0x7FFF;

    Screen(const State& state, const GameData& data) {
        gpu_.write_gp0(std::vector<std::uint32_t>{0xE3000000, 0xE407FFFF, 0x02808080, 0, 320 | 224 << 16});
        const InterfaceArt art = {upload(font_sheet(), {960, 256}, {288, 224}),
                                  upload(window_sheet(), {896, 256}, {256, 224})};
        const auto scene = std::make_unique<Scene>();
        const auto builder = std::make_unique<SceneBuilder>();
        builder->begin(*scene);
        Layer layer(*builder, scene->interface, otz::kInterface);
        draw_windows(layer, art, state.windows, data, {state.save.text, {}, state.scenery.counters.clock});
        const packets::DrawList list = packets::draw_list(*scene);
        REQUIRE(gpu_.submit(list).ok());
        for (std::uint32_t link = list.memory[otz::kInterface]; link != 0; link = list.memory[link / 4] & 0xFFFFFF) {
            const auto packet = list.memory.subspan(link / 4 + 1, list.memory[link / 4] >> 24);
            words.insert(words.end(), packet.begin(), packet.end());
        }
    }

    /// All that was drawn, in order.
    std::vector<std::uint32_t> words;

    std::uint16_t at(int x, int y) const { return gpu_.vram().at(x, y); }

    /// Left, top, width and height of the pixels that pass.
    std::array<int, 4> bounds(auto passes) const {
        std::array<int, 4> box = {320, 224, -1, -1};
        for (int i = 0; i < 320 * 224; ++i) {
            if (passes(at(i % 320, i / 320))) {
                box = {std::min(box[0], i % 320), std::min(box[1], i / 320), std::max(box[2], i % 320), i / 320};
            }
        }
        return {box[0], box[1], box[2] - box[0] + 1, box[3] - box[1] + 1};
    }
    std::array<int, 4> drawn() const {
        return bounds([](std::uint16_t pixel) { return pixel != kGray; });
    }
    std::array<int, 4> ink() const {
        return bounds([](std::uint16_t pixel) { return pixel == kWhite; });
    }

private:
    SheetPlace upload(const Sheet& sheet, packets::Point image, packets::Point palettes) {
        gpu_.write_gp0(packets::words_of(packets::UploadHeader{.area = {image, {sheet.width / 4, sheet.height}}}));
        for (int texel = 0; texel < sheet.width * sheet.height; texel += 8) {
            std::uint32_t word = 0;
            for (int i = 0; i < 8; ++i) {
                word |= std::uint32_t{sheet.texel(texel % sheet.width + i, texel / sheet.width)} << 4 * i;
            }
            gpu_.write_gp0(word);
        }
        int y = palettes.y;
        for (const Palette& palette : sheet.palettes) {
            gpu_.write_gp0(packets::words_of(packets::Upload<16, 1>{.corner = {palettes.x, y++}, .pixels = palette}));
        }
        return {packets::TexturePage::at(image, packets::TextureDepth::k4Bit), {}, packets::Clut::at(palettes)};
    }

    gpu::Gpu gpu_;
};

struct Windowed : DirectorFixture {
    explicit Windowed(const std::string& text) : DirectorFixture("text 20 = \"" + text + "\"") {}

    void show(int slot = 9) { show_window(state.windows, world.data, slot, Message::text(20)); }
    void ask() { ask_window(state.windows, world.data, 9, Message::text(20)); }
    void tick(std::uint32_t ticks, std::uint16_t buttons = 0) {
        tick_windows(state.windows, world.data, state.save.text, {{buttons}}, ticks);
    }
    Screen screen() const { return {state, world.data}; }
};

}  // namespace

// An H is 5 x 7 and moves the pen 6. Lines are 16 apart, and a capital starts 2 below its line's top.

TEST_CASE("a box is its text plus 16, placed by its slot's alignment and tinted only with an extension section") {
    for (const auto& [alignment, left, top] : {std::array{0, 100, 90}, {1, 66, 90}, {2, 83, 90}, {3, 66, 46}}) {
        Windowed game("H\\nHHH");
        game.world.data.tuning.windows.layouts[4] = {static_cast<Alignment>(alignment), 0, {100, 90}, {0, 200, 0}};
        game.show(4);
        game.tick(100);
        const Screen screen = game.screen();
        CHECK(screen.drawn() == std::array{left, top, 34, 44});
        CHECK(screen.ink() == std::array{left + 8, top + 10, 17, 23});
        CHECK(screen.at(left + 3, top + 3) == 11 * 0x421);
        game.world.data.scenery.extended = true;
        CHECK(game.screen().at(left + 3, top + 3) == 11 * 255 / 128 << 5);
    }
}

TEST_CASE("a window grows for 8 ticks, prints a glyph a tick, keeps its waits, and shrinks for 8") {
    Windowed game("HH{wait 3}{white}H");
    game.show();
    game.tick(4);
    CHECK(game.screen().drawn() == std::array{32 + 9, 16 + 7, 17, 14});
    game.tick(5);
    CHECK(game.screen().ink()[2] == 5);
    game.tick(7);
    CHECK(game.screen().ink()[2] == 11);
    CHECK(!is_ready(game.state.windows, 9));
    game.tick(1);
    CHECK(game.screen().ink()[2] == 17);
    CHECK(is_ready(game.state.windows, 9));
    close_window(game.state.windows, 9);
    // The text stays while the box shrinks, clipped to the box less 6 on each side.
    game.tick(1);
    CHECK(game.screen().drawn() == std::array{32 + 3, 16 + 2, 29, 24});
    CHECK(game.screen().ink()[0] == 32 + 3 + 6);
    game.tick(1);
    CHECK(game.screen().ink()[2] < 0);
    game.tick(5);
    CHECK(game.screen().drawn()[2] == 34 / 8);
    game.tick(1);
    CHECK(game.screen().drawn()[2] < 0);
}

TEST_CASE("a color code tints the text after it") {
    Windowed game("H{red}H");
    game.show();
    game.tick(100);
    const Screen screen = game.screen();
    CHECK(screen.at(40, 26) == Screen::kWhite);
    CHECK(((screen.at(46, 26) & 31) == 31 && (screen.at(46, 26) >> 5 & 31) < 16));
}

TEST_CASE("a question takes input only once it is printed, and its cursor follows") {
    Windowed game("HHHH\\nH\\nH");
    const auto cursor_line = [&] {
        const auto yellow = [](std::uint16_t pixel) { return (pixel & 31) == 31 && pixel != Screen::kWhite; };
        return (game.screen().bounds(yellow)[1] - 24) / 16;
    };
    game.ask();
    game.tick(100, button::kCross);
    CHECK(game.screen().drawn() == std::array{32, 16, 24 + 48, 3 * 16 + 12});
    CHECK(answer_of(game.state.windows, 9) == -1);
    CHECK(cursor_line() == 1);
    for (const auto& [key, line] :
         {std::pair{button::kUp, 2}, {button::kUp, 1}, {button::kTriangle, 2}, {button::kTriangle, 2}}) {
        game.tick(2, key);
        CHECK(cursor_line() == line);
        CHECK(answer_of(game.state.windows, 9) == -1);
    }
    game.tick(2, button::kCross);
    game.tick(2, button::kUp | button::kSquare);
    CHECK(answer_of(game.state.windows, 9) == 1);
    CHECK(is_open(game.state.windows, 9));
}

TEST_CASE("a message of two pages is ready after the second") {
    Windowed game("HHH{page}H");
    game.show();
    game.tick(100);
    CHECK(!is_ready(game.state.windows, 9));
    game.tick(2, button::kCross);
    game.tick(2);
    CHECK(is_ready(game.state.windows, 9));
    CHECK(game.screen().ink()[2] == 5);
}

TEST_CASE("a window replaces the one on its channel, and the scripts' four have a channel each") {
    Windowed game("H");
    for (const int slot : {0, 9, 10, 11, 12}) {
        game.show(slot);
    }
    for (int slot = 0; slot < kWindowSlots; ++slot) {
        CHECK(is_open(game.state.windows, slot) == (slot >= 9));
    }
}

TEST_CASE("messages are made from texts, place names and the fuel template") {
    Windowed game("{xE8}{button start}{x04}{x20}{x1A}{x45}{x0B}{x20}!");
    GameData& data = game.world.data;
    CHECK(words_of({data, Message::text(20)}) == "in[Start]0?!");
    CHECK(words_of({data, Message::text(21), true}) == "(text 21)\nYes\nNo");
    const Code names = script::text_section({{1, script::encode_text("Port")}});
    data.place_names = OffsetList(names);
    CHECK(words_of({data, Message::fly_to(1), true}) == "Port: fly there?\nYes\nNo");
    CHECK(words_of({data, Message::place_name(0)}) == "Field 0");
    const Code templates = writers::list_section({{0x0A, 0x21, 1, 0, 0x0A, 0x20, 0x0A, 0xFF, 1}});
    data.texts = OffsetList(names);
    data.templates = OffsetList(templates);
    CHECK(words_of({data, {Message::Kind::kFuel, 0, 12}}) == "12PortFuel");
}

TEST_CASE("a string of any bytes and any length is drawn safely") {
    for (int byte = 1; byte < 256; byte += byte < 0x20 ? 1 : 37) {
        Windowed game("");
        Code texts = {8, 0, 0, 0, 0, 0, 0, 0};
        texts.resize(5001, static_cast<std::uint8_t>(byte));
        game.world.data.texts = OffsetList(texts);
        ask_window(game.state.windows, game.world.data, 9, Message::text(0));
        game.tick(UINT16_MAX + 8);
        CHECK(game.state.windows.slots[9].page_printed());
        CHECK(game.screen().drawn()[0] == 32);
    }
}

TEST_CASE("every character of the encoding has a shape of its own") {
    const Sheet sheet = font_sheet();
    std::set<std::vector<int>> shapes;
    std::size_t characters = 0;
    // 0xA8 stands for no character, and so has the shape that none of them may have.
    for (std::uint8_t byte = text::kFirstGlyph; byte < text::kFirstPair; ++byte) {
        if (text::character_of(byte) != 0 || byte == 0xA8) {
            std::vector<int> shape(kGlyphWidth * kLineHeight);
            for (int i = 0; i < kGlyphWidth * kLineHeight; ++i) {
                shape[i] = sheet.texel(glyph_cell(byte).u + i % kGlyphWidth, glyph_cell(byte).v + i / kGlyphWidth);
            }
            shapes.insert(shape);
            ++characters;
        }
    }
    CHECK(shapes.size() == characters);
}

TEST_CASE("a window's packets are the background, the edges, the corners and the text, at the game's places") {
    Windowed game("H");
    game.show();
    game.tick(100);
    const std::uint32_t sprite = 0x64808080, frame = 0x3810 << 16, background = 0x3850 << 16;
    const auto at = [](std::uint32_t x, std::uint32_t y) { return x | y << 16; };
    // The box is 22 x 28 at (32, 16), which leaves less than the 12 x 12 that text needs.
    CHECK(game.screen().words ==
          std::vector<std::uint32_t>{
              0xE100001E, 0xE20003DE,     sprite,     at(32, 16), background, at(22, 28),     0xE2008BFF, sprite,
              at(32, 24), frame,          at(8, 12),  0xE20093FF, sprite,     at(46, 24),     frame,      at(8, 12),
              0xE2000FFF, sprite,         at(40, 16), frame,      at(6, 8),   0xE2010FFF,     sprite,     at(40, 36),
              frame,      at(6, 8),       0xE2000000, sprite,     at(32, 16), frame | 16,     at(8, 8),   sprite,
              at(46, 16), frame | 32,     at(8, 8),   sprite,     at(32, 36), frame | 0x1010, at(8, 8),   sprite,
              at(46, 36), frame | 0x1020, at(8, 8)});

    Windowed wider("HHH");
    wider.show();
    wider.tick(100);
    // H is glyph 44, in white.
    const std::vector<std::uint32_t> first_glyph = {0xE100001F, sprite, at(40, 24), 0x39D2U << 16 | 24 << 8 | 24,
                                                    at(12, 12)};
    const std::vector<std::uint32_t> words = wider.screen().words;
    CHECK(std::search(words.begin(), words.end(), first_glyph.begin(), first_glyph.end()) != words.end());
}

TEST_CASE("only page code 07 shows the marker, for 16 ticks of every 32") {
    const auto has_marker = [](const std::string& text, std::uint32_t clock) {
        Windowed game(text);
        game.show();
        game.tick(100);
        game.state.scenery.counters.clock = clock;
        return game.screen().bounds(
                   [](std::uint16_t pixel) { return (pixel & 31) == 31 && pixel != Screen::kWhite; })[2] > 0;
    };
    CHECK(has_marker("HHH{x07}H", 15));
    CHECK_FALSE(has_marker("HHH{x07}H", 16));
    CHECK_FALSE(has_marker("HHH{page}H", 15));
}

TEST_CASE("the save's message speed sets the typing, and a button's label does not") {
    Windowed game("HHH{button cross}");
    game.world.data.tuning.windows.typing_speeds[3] = 1024;
    game.state.save.text.message_speed = 3;
    game.show();
    game.tick(8 + 4 * 4 - 1);
    CHECK(!is_ready(game.state.windows, 9));
    game.tick(1);
    CHECK(is_ready(game.state.windows, 9));

    ButtonLabels labels;
    labels[6] = "Space";
    const Wording relabeled(game.world.data, Message::text(20), false, {}, labels);
    CHECK(words_of(relabeled) == "HHH[Space]");
    CHECK(ticks_to_type(relabeled.symbols(), 1024) == 4 * 4);
}

}  // namespace psx::world
