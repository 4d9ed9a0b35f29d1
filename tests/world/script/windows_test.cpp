#include <set>

#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gpu/packets/settings.hpp>
#include "world/draw/window_drawing.hpp"

#include "tests/world/script/director_fixture.hpp"

namespace psx::world {
namespace {

/// The interface alone, drawn by the GPU over mid gray.
class Screen {
public:
    static constexpr std::uint16_t kGray = 0x4210, kWhite = 0x7FFF;

    Screen(const State& state, const GameData& data) {
        const Sheet sheet = font_sheet();
        gpu_.write_gp0(std::vector<std::uint32_t>{0xE3000000, 0xE407FFFF, 0x02808080, 0, 320 | 224 << 16, 0xA0000000,
                                                  512 | 256 << 16, 2 | 1 << 16, 0x7FFF0000, 0xA0000000, 512,
                                                  static_cast<std::uint32_t>(64 | sheet.height << 16)});
        for (int texel = 0; texel < 256 * sheet.height; texel += 8) {
            std::uint32_t word = 0;
            for (int i = 0; i < 8; ++i) {
                word |= std::uint32_t{sheet.texel(texel % 256 + i, texel / 256)} << 4 * i;
            }
            gpu_.write_gp0(word);
        }
        const auto scene = std::make_unique<Scene>();
        const auto builder = std::make_unique<SceneBuilder>();
        builder->begin(*scene);
        Layer layer(*builder, scene->interface, otz::kInterface);
        draw_windows(layer, {{8}, {}, packets::Clut::at({512, 256})}, state.windows, data, state.clock);
        REQUIRE(gpu_.submit(packets::draw_list(*scene)).ok());
    }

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
    gpu::Gpu gpu_;
};

struct Windowed : DirectorFixture {
    explicit Windowed(const std::string& text) : DirectorFixture("text 20 = \"" + text + "\"") {}

    void show(int slot = 9) { show_window(state.windows, world.data, slot, Message::text(20)); }
    void ask() { ask_window(state.windows, world.data, 9, Message::text(20)); }
    void tick(std::uint32_t ticks, std::uint16_t buttons = 0) {
        tick_windows(state.windows, world.data, {{buttons}}, ticks);
    }
    Screen screen() const { return {state, world.data}; }
};

}  // namespace

// An H is 5 x 7 and moves the pen 6. Lines are 12 apart, and a capital starts 2 below its line's top.

TEST_CASE("a box is its text plus 16, placed by its slot's alignment and filled with its color") {
    for (const auto& [alignment, left, top] : {std::array{0, 100, 90}, {1, 66, 90}, {2, 83, 90}, {3, 66, 50}}) {
        Windowed game("H\\nHHH");
        game.world.data.tuning.windows.layouts[4] = {static_cast<Alignment>(alignment), 0, {100, 90}, {0, 200, 0}};
        game.show(4);
        game.tick(100);
        const Screen screen = game.screen();
        CHECK(screen.drawn() == std::array{left, top, 34, 40});
        CHECK(screen.ink() == std::array{left + 8, top + 10, 17, 19});
        CHECK((screen.at(left + 2, top + 2) & 0x7E1F) == 0x0200);
    }
}

TEST_CASE("a window grows for 8 ticks, prints a glyph a tick, keeps its waits, and shrinks for 8") {
    Windowed game("HH{wait 3}{white}H");
    game.show();
    game.tick(4);
    CHECK(game.screen().drawn() == std::array{32 + 8, 16 + 7, 17, 14});
    game.tick(5);
    CHECK(game.screen().ink()[2] == 5);
    game.tick(7);
    CHECK(game.screen().ink()[2] == 11);
    CHECK(!is_ready(game.state.windows, 9));
    game.tick(1);
    CHECK(game.screen().ink()[2] == 17);
    CHECK(is_ready(game.state.windows, 9));
    close_window(game.state.windows, 9);
    game.tick(7);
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
        return (game.screen().bounds(yellow)[1] - 24) / 12;
    };
    game.ask();
    game.tick(100, button::kCross);
    CHECK(game.screen().drawn() == std::array{32, 16, 24 + 48, 36 + 16});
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

TEST_CASE("a fade takes one level from each color for each of the game's quads") {
    Windowed game("");
    for (const int fade : {1, 15, 24}) {
        game.director.fade = static_cast<std::uint8_t>(fade);
        const Screen screen = game.screen();
        const int left = std::max(16 - fade, 0);
        CHECK(screen.at(0, 0) == left * 0x421);
        CHECK(screen.at(319, 223) == left * 0x421);
    }
}

}  // namespace psx::world
