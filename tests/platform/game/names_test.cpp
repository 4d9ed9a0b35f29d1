#include "platform/game/game.hpp"
#include "platform/game/savemap.hpp"
#include "world/sim/windows/wording.hpp"

#include "tests/platform/game/installs.hpp"

namespace psx::kit {
namespace {

Bytes encoded(std::string_view ascii) {
    Bytes bytes;
    for (const char character : ascii) {
        bytes.push_back(world::text::kAscii[character]);
    }
    bytes.push_back(0);
    return bytes;
}

/// Spell 5, character 1, and items 2 and 162 have names, and no other record does.
Bytes kernel_file() {
    Bytes file(0x4000, 0xFF);
    place_u32(file, 0, 56);
    std::size_t text = 0x3000;
    const auto name = [&](std::size_t records_word, std::size_t records, std::size_t record, std::size_t text_word,
                          std::string_view ascii) {
        place_u32(file, records_word, records);
        place_u32(file, text_word, text += 0x100);
        place(file, records + record, {3, 0});
        place(file, text + 3, encoded(ascii));
    };
    name(0x08, 0x0100, 5 * 60, 0x84, "Gust");
    name(0x1C, 0x1000, 1 * 36, 0x98, "Ada");
    name(0x20, 0x1400, 2 * 24, 0x9C, "Salve");
    name(0x24, 0x2000, (162 - 33) * 4, 0xA0, "Oil");
    return file;
}

/// 225 words, of which the second and the last are not empty.
Bytes dictionary_file() {
    Bytes file = {225, 0};
    for (int word = 0; word < 225; ++word) {
        place(file, 2 + 2 * word, {static_cast<std::uint8_t>(word == 1 ? 1 : word == 224 ? 16 : 0), 2});
    }
    place(file, 0x201, encoded("Port"));
    place(file, 0x210, encoded("Cape"));
    return file;
}

std::string spelled(world::GameData data, const Bytes& text, const world::SavedText& saved = {}) {
    Bytes section = {8, 0, 0, 0, 0, 0, 0, 0};
    place(section, 8, text);
    data.texts = world::OffsetList(section);
    const world::Wording wording(data, world::Message::text(0), false, saved);
    std::string ascii;
    for (const world::Symbol symbol : wording.symbols()) {
        ascii += static_cast<char>(world::text::character_of(symbol.code));
    }
    return ascii;
}

game::Game game_with(const Bytes& kernel, const Bytes& dictionary) {
    game::GameFiles files = as_game_files(whole_small_world());
    files.kernel = game::Source::of_bytes("kernel.bin", kernel);
    files.words = game::Source::of_bytes("namedic.bin", dictionary);
    return game::Game(std::move(files));
}

}  // namespace

TEST_CASE("a message's codes insert names from kernel.bin, namedic.bin and the save") {
    const game::Game game = game_with(kernel_file(), dictionary_file());
    CHECK(spelled(game.data(), {0x0C, 0x25, 0x20, 0x03, 0x31, 0x20, 0x0D, 0x22, 0x20, 0x0D, 0xC2}) ==
          "Gust Ada Salve Oil");
    CHECK(spelled(game.data(), {0x0E, 0x21, 0x20, 0x0F, 0x20}) == "Port Cape");
    CHECK(spelled(game.data(), {0x0F, 0x21}).empty());

    Bytes savemap(game::kSavemapBytes);
    for (const auto& [at, name] : {std::pair{0x18, "Kit"},
                                   {0x24, "Twelve chars"},
                                   {0x30, "Rex"},
                                   {0x3C, "Pip"},
                                   {0xAFC, "Ring"},
                                   {0x50 + 68 * 15, "Oak"}}) {
        place(savemap, at, encoded(name));
    }
    place(savemap, 0xAF4, {4, 1, 0xFF});
    place(savemap, 0xAE2, {3});
    const world::SavedText saved = game::read_savemap(savemap, game::SaveLayout::kUsual).text;
    CHECK(spelled(game.data(), {0x03, 0x30, 0x03, 0x40, 0x03, 0x50, 0x03, 0x60, 0x0C, 0x6F}, saved) ==
          "KitRexRingPipOak");
    CHECK(spelled(game.data(), {0x03, 0x20, 0x20, 0x03, 0x21, 0x03, 0x22}, saved) == "Twelve chars Ada");
    CHECK(saved.message_speed == 3);
}

TEST_CASE("without those files a name has its usual spelling, or its number") {
    const world::GameData data;
    CHECK(spelled(data, {0x0E, 0x24, 0x20, 0x03, 0x30, 0x20, 0x0D, 0xC2}) == "Timber Squall Fuel");
    CHECK(spelled(data, {0x0E, 0x2F, 0x20, 0x0C, 0x25, 0x20, 0x0C, 0x61, 0x20, 0x0D, 0x22}) ==
          "Word 15 Spell 5 GF 1 Item 2");
}

TEST_CASE("a damaged file of names gets one warning, and gives what it can") {
    Bytes kernel = kernel_file();
    kernel.resize(0x3300);
    const game::Game game = game_with(kernel, {200, 0, 0xFF});
    const auto warnings_about = [&game](const std::string& file) {
        return std::ranges::count(game.findings().all(), file, &game::Finding::file);
    };
    CHECK(warnings_about("kernel.bin") == 1);
    CHECK(warnings_about("namedic.bin") == 1);
    CHECK(spelled(game.data(), {0x0C, 0x25, 0x20, 0x0D, 0x22}) == "Gust Item 2");
}

TEST_CASE("kernel.bin is found in an install's main archive") {
    const test::TempDir folder;
    write_files(folder / "Data", pack_fs("world", whole_small_world(), Method::kStored));
    write_files(folder / "Data", pack_fs("main", {{"kernel.bin", kernel_file()}}, Method::kLzs));
    CHECK(spelled(game::Game({.path = folder.path()}).data(), {0x0D, 0xC2}) == "Oil");
}

}  // namespace psx::kit
