#include <numeric>

#include "platform/game/lzs.hpp"
#include "platform/game/save_file.hpp"
#include "tools/demo/demo.hpp"

#include "tests/platform/game/installs.hpp"

namespace psx::kit {
namespace {

constexpr std::size_t kMap = 0x180, kWorld = kMap + 0x1260;

/// With known values at the offsets that the format gives.
Bytes marked_block(unsigned story) {
    Bytes block = noisy_save_block(story);
    place_u32(block, kMap + 0xB0C, 123456);
    block[kMap + 0xD22] = 0;
    place(block, kMap + 0xB44 + 2, {0xA2, 7});
    place(block, kMap + 0xE60, {static_cast<std::uint8_t>(story), 0});
    place(block, kWorld, from_hex("10 27 00 00  F0 D8 FF FF  9C FF  00 04"));
    place(block, kWorld + 0x74, from_hex("01 02 03 04 05 06 07 08  09 0A 0B 0C 0D 0E 0F 10  11 12"));
    seal_save_block(block);
    return block;
}

Bytes wrapped(std::size_t header, std::size_t magic_at, std::string_view magic, const Bytes& content) {
    Bytes file(header);
    place(file, magic_at, from_text(magic));
    place(file, header, content);
    return file;
}

FileSet save_files(const Bytes& block) {
    const Bytes card = pack_card({{"BASLUSP00892042600", block}});
    const Bytes pc = lzs_file(block);
    Bytes on_switch;
    place_u32(on_switch, 0, pc.size());
    place(on_switch, 4, pc);
    return {{"a.mcr", card},
            {"a.vgs", wrapped(64, 0, "VgsM", card)},
            {"a.vmp", wrapped(128, 1, "PMV", card)},
            {"a.gme", wrapped(3904, 0, "123-456-STD", card)},
            {"a.psv", wrapped(132, 1, "VSP", block)},
            {"block", block},
            {"slot1_save01.ff8", pc},
            {"switch", on_switch}};
}

game::SaveFile open_save(const Bytes& bytes) { return game::SaveFile(game::Source::of_bytes("save", bytes)); }

}  // namespace

TEST_CASE("the checksum is the game's, not the usual CRC-16") {
    Bytes bytes(4944);
    CHECK(game::save_checksum(bytes) == 0xFFFF);
    std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
    CHECK(game::save_checksum(bytes) == 0x4389);
}

TEST_CASE("a save is read from each container") {
    for (const NamedBytes& file : save_files(marked_block(77))) {
        CAPTURE(file.name);
        const world::SaveData save = open_save(file.bytes).read();
        CHECK(save.story == 77);
        CHECK(save.gil == 123456);
        CHECK((save.items[1].item == 0xA2 && save.items[1].count == 7));
        CHECK((save.world.party.x == 10000 && save.world.party.y == -10000));
        CHECK((save.world.party.altitude == -100 && save.world.party.heading == 1024));
        CHECK(save.world.bits == std::array<std::uint8_t, 8>{1, 2, 3, 4, 5, 6, 7, 8});
        CHECK(save.world.vars == std::array<std::uint8_t, 2>{9, 10});
    }
    const world::SaveData french = open_save(marked_block(1)).read({.layout = game::SaveLayout::kFrenchPc});
    CHECK(french.world.bits == std::array<std::uint8_t, 8>{9, 10, 11, 12, 13, 14, 15, 16});
    CHECK(french.world.vars == std::array<std::uint8_t, 2>{17, 18});
}

TEST_CASE("saving changes what changed and the checksums, and keeps every other byte") {
    Bytes expected = marked_block(77);
    expected[kMap + 0xE60] = 78;
    expected[kWorld + 0x7C] = 99;
    seal_save_block(expected);
    const FileSet before = save_files(marked_block(77));
    const FileSet after = save_files(expected);
    for (std::size_t i = 0; i < before.size(); ++i) {
        CAPTURE(before[i].name);
        const game::SaveFile file = open_save(before[i].bytes);
        world::SaveData save = file.read();
        CHECK((file.with(save) == before[i].bytes));
        save.story = 78;
        save.world.vars[0] = 99;
        CHECK((file.with(save) == after[i].bytes));
    }
}

TEST_CASE("a save made from a save in a field resumes on the world map, with every copy of its gil") {
    const bool laguna = GENERATE(false, true);
    Bytes block = marked_block(77);
    place(block, kMap + 0xD40, {1, 0});
    block[kMap + 0xD22] = laguna ? 1 : 0;
    seal_save_block(block);
    world::SaveData save = open_save(block).read();
    save.gil = 120456;

    Bytes expected = block;
    place(expected, kMap + 0xD40, {2, 0});
    place_u32(expected, kMap + 0xB0C, 120456);
    place_u32(expected, kMap + 0xDA8, 120456);
    if (!laguna) {
        place_u32(expected, kMap + 0x0C, 120456);
    }
    seal_save_block(expected);
    CHECK((open_save(block).with(save) == expected));
}

TEST_CASE("Enc-Half and Enc-None are read from the members of the party, and from nobody else") {
    const auto abilities_with = [](std::size_t character, std::size_t position, std::uint8_t ability) {
        Bytes block = marked_block(77);
        std::fill_n(&block[kMap + 0x490], 8 * 152, 0);
        place(block, kMap + 0xAF4, {0xFF, 7, 2});
        block[kMap + 0x490 + character * 152 + 0x54 + position] = ability;
        seal_save_block(block);
        return open_save(block).read().party_abilities;
    };
    CHECK(abilities_with(2, 0, 80) == 0x04);
    CHECK(abilities_with(7, 3, 81) == 0x08);
    CHECK(abilities_with(0, 0, 81) == 0);
    CHECK(abilities_with(2, 1, 79) == 0);
}

TEST_CASE("a card's slots are chosen by number, and other games' files are passed over") {
    Bytes broken = marked_block(3);
    broken[kMap + 0x100] ^= 1;
    const game::SaveFile card = open_save(pack_card({{"BASCUS-94163OTHER", Bytes(8192, 'S')},
                                                     {},
                                                     {"BASLUSP00892042600", broken},
                                                     {"BESLESP02080042601", marked_block(4)},
                                                     {"BESLESP02080042602", marked_block(5)}}));
    CHECK(card.read({.slot = 5}).story == 5);
    CHECK(card.read().story == 4);
    CHECK_THROWS_WITH(card.read({.slot = 1}), Catch::Matchers::ContainsSubstring("another game"));
    CHECK_THROWS_AS(card.read({.slot = 2}), files::InputError);
    CHECK_THROWS_WITH(card.read({.slot = 3}), Catch::Matchers::ContainsSubstring("checksum"));
}

TEST_CASE("a new save never takes the place of a file") {
    const test::TempDir folder;
    const Bytes card = save_files(marked_block(7))[0].bytes;
    write_files(folder.path(), {{"card.mcr", card}, {"card-1.mcr", {1}}});
    const game::SaveFile file(folder / "card.mcr");
    CHECK(game::unused_save_path(folder / "card.mcr") == folder / "card-2.mcr");
    CHECK_THROWS_AS(file.write_new(folder / "card.mcr", {}), files::InputError);
    CHECK((files::read_file(folder / "card.mcr", 1 << 20) == card));
}

TEST_CASE("a run starts from a save, and options override it") {
    const test::TempDir folder;
    world::SaveData save = demo::new_game().save;
    save.story = 150;
    save.world.party.x += 300;
    game::SaveFile::blank().write_new(folder / "a.sav", save);
    files::write_file(folder / "still.toml", "frames = 1\n");
    const auto state_with = [&](std::vector<std::string> options) {
        options.insert(options.begin(),
                       {"render", folder / "still.toml", "--out", folder / "out", "--save", folder / "a.sav"});
        REQUIRE(test::psxworld(options).status == 0);
        const Bytes line = files::read_file(folder / "out/state.jsonl", 1 << 20);
        return std::string(line.begin(), line.end());
    };
    CHECK_THAT(state_with({}), Catch::Matchers::ContainsSubstring("\"story\":150") &&
                                   Catch::Matchers::ContainsSubstring("\"player\":{\"x\":12588,"));
    CHECK_THAT(state_with({"--story", "9", "--at", "-500,700", "--vehicle", "ragnarok"}),
               Catch::Matchers::ContainsSubstring("\"story\":9,") &&
                   Catch::Matchers::ContainsSubstring("\"player\":{\"x\":-500,\"y\":700,") &&
                   Catch::Matchers::ContainsSubstring("\"vehicle\":50,"));
}

TEST_CASE("a save that is cut or garbled is refused by name") {
    const test::TempDir folder;
    files::write_file(folder / "still.toml", "frames = 1\n");
    for (const NamedBytes& file : save_files(marked_block(7))) {
        Bytes garbled = file.bytes;
        garbled[std::min<std::size_t>(garbled.size() / 2, 13000)] ^= 0x55;
        garbled[std::min<std::size_t>(garbled.size() / 3, 9000)] ^= 0x55;
        for (const Bytes& damaged : {Bytes(file.bytes.data(), file.bytes.data() + file.bytes.size() / 3), garbled}) {
            CAPTURE(file.name, damaged.size());
            files::write_file(folder / file.name, damaged);
            check_refused(test::psxworld(
                              {"render", folder / "still.toml", "--out", folder / "out", "--save", folder / file.name}),
                          {(folder / file.name).string() + ": "});
        }
    }
}

}  // namespace psx::kit
