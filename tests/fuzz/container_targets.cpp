// Compression, archives, discs and saves.
#include <algorithm>

#include "platform/game/archives.hpp"
#include "platform/game/disc_image.hpp"
#include "platform/game/disc_sheet.hpp"
#include "platform/game/lzs.hpp"
#include "platform/game/save_file.hpp"
#include "platform/game/world_places.hpp"
#include "tests/fuzz/targets.hpp"

namespace psx::fuzz {
namespace {

game::Source source_of(Input input) { return game::Source::of_bytes("input", {input.begin(), input.end()}); }

void read_ends(const game::Listing& members) {
    // Members may all be the same packed bytes, and a game opens seven at most.
    for (const game::ListedFile& member : std::span(members).first(std::min<std::size_t>(members.size(), 7))) {
        const game::Source file = member.open();
        file.peek(0, 5000);
        file.peek(file.size() - 1, 1);
    }
}

void read_places(const std::vector<game::WorldPlace>& places) {
    for (const game::WorldPlace& place : places) {
        read_ends(place.open().members);
    }
}

/// The start of each of a world's files is all that a container looks at.
kit::FileSet stub_world() {
    return {{"world/dat/wmx.obj", kit::from_hex("FF 00 00 00 44 00 00 00")},
            {"world/dat/texl.obj", kit::from_hex("10 00 00 00")},
            {"world/dat/rail.obj", kit::Bytes(40)},
            {"world/dat/wmsetus.obj", kit::from_hex("C4 00 00 00")},
            {"world/esk/chara.one", kit::from_text("one one one one one one two")}};
}

void fuzz_lzs(Input input) {
    const kit::Bytes bytes = game::unpack_lzs(input, 1U << 16);
    require(game::unpack_lzs(game::pack_lzs(bytes), bytes.size() + 1) == bytes, "unpacking undoes packing");
}

Seeds lzs_seeds() { return {kit::from_hex("03 41 42 EE F3")}; }

/// A byte each for the lengths of the .fi and the .fl, then those and the .fs.
void fuzz_fs(Input input) {
    const game::Source all = source_of(input);
    const std::size_t fi = world::read_u8(input, 0);
    const std::size_t fl = world::read_u8(input, 1);
    const game::Source names = all.slice("fl", 2 + fi, fl);
    read_ends(game::list_fs_archive(source_of(input.subspan(2 + fi + fl)), all.slice("fi", 2, fi), names));
}

Seeds fs_seeds() {
    Seeds seeds;
    for (const kit::Method method : {kit::Method::kStored, kit::Method::kLzs, kit::Method::kLz4}) {
        const kit::FileSet set = kit::pack_fs("world", stub_world(), method);
        kit::Bytes seed = {static_cast<std::uint8_t>(set[1].bytes.size()),
                           static_cast<std::uint8_t>(set[2].bytes.size())};
        for (const std::size_t part : {1, 2, 0}) {
            kit::place(seed, seed.size(), set[part].bytes);
        }
        seeds.push_back(seed);
    }
    return seeds;
}

void fuzz_zzz(Input input) { read_places(game::places_in_zzz(source_of(input))); }

Seeds zzz_seeds() {
    kit::FileSet archives = kit::pack_fs("data\\lang-en\\world", stub_world(), kit::Method::kLz4);
    const kit::FileSet main = kit::pack_fs("data\\lang-en\\main", {{"namedic.bin", {1, 0, 0, 0}}}, kit::Method::kLzs);
    archives.insert(archives.end(), main.begin(), main.end());
    return {kit::pack_zzz(archives), kit::pack_zzz(stub_world())};
}

/// The first byte chooses a cue sheet, or how many blank sectors come before the rest. Room for a world follows.
void fuzz_disc(Input input) {
    constexpr std::array<std::uint64_t, 4> kLeads = {0, 16 * 2048, 16 * 2336, 16 * 2352};
    const std::size_t kind = world::read_u8(input, 0);
    const Input rest = world::tail(input, 1);
    if (kind >= kLeads.size()) {
        game::first_data_track(source_of(rest));
        return;
    }
    const auto read = [rest, lead = kLeads[kind]](std::uint64_t offset, std::span<std::uint8_t> into) {
        std::fill(into.begin(), into.end(), 0);
        const std::uint64_t from = std::max(offset, lead);
        const std::uint64_t to = std::min(offset + into.size(), lead + rest.size());
        if (from < to) {
            std::copy_n(&rest[from - lead], to - from, &into[from - offset]);
        }
    };
    read_places(game::places_in_image({"input", 40U << 20, read}));
}

Seeds disc_seeds() {
    const auto seed = [](std::uint8_t kind, const kit::Bytes& image, std::size_t from) {
        kit::Bytes bytes(image.data() + from - 1, image.data() + image.size());
        bytes[0] = kind;
        return bytes;
    };
    const kit::Bytes ntsc = kit::pack_disc(stub_world(), {.overlay = {}, .table_at = 8});
    const kit::Bytes pal = kit::pack_disc(stub_world(), {.pal = true, .overlay = {}, .table_at = 0});
    return {seed(0, ntsc, kit::kImgSector * 2048), seed(1, ntsc, 16 * 2048),
            seed(2, kit::with_sector_layout(pal, 2336, 8), 16 * 2336),
            seed(3, kit::with_sector_layout(ntsc, 2352, 24), 16 * 2352),
            kit::from_text("\4FILE \"a b.bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n")};
}

void fuzz_save(Input input) {
    const game::SaveFile file(source_of(input));
    world::SaveData save = file.read();
    require(std::ranges::equal(file.with(save), input), "an unchanged save is the same bytes");
    ++save.gil;
    require(game::SaveFile(source_of(file.with(save))).read().gil == save.gil, "a changed save loads");
}

Seeds save_seeds() {
    const kit::Bytes block = game::SaveFile::blank().with({});
    kit::Bytes on_switch;
    kit::place(on_switch, 4, kit::lzs_file(block));
    kit::place_u32(on_switch, 0, on_switch.size() - 4);
    return {block, kit::lzs_file(block), on_switch, kit::pack_card({{"BASLUSP00892042600", block}})};
}

}  // namespace

std::vector<Target> container_targets() {
    return {{"lzs", fuzz_lzs, lzs_seeds},
            {"fs", fuzz_fs, fs_seeds},
            {"zzz", fuzz_zzz, zzz_seeds},
            {"disc", fuzz_disc, disc_seeds},
            {"save", fuzz_save, save_seeds}};
}

}  // namespace psx::fuzz
