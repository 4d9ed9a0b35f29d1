#include "tests/support/catch.hpp"

#include <map>
#include <random>

#include "platform/ps1/protocol/chips_job.hpp"
#include "tools/console/disc_image.hpp"
#include "tools/console/sector.hpp"

#include "tests/console/needs.hpp"

namespace psx::console {
namespace {

files::Bytes noise(std::size_t size) {
    std::mt19937 random(static_cast<std::uint32_t>(size));
    files::Bytes bytes(size);
    std::ranges::generate(bytes, [&random] { return static_cast<std::uint8_t>(random()); });
    return bytes;
}

/// ECMA-130, annex A: a codeword's symbols sum to zero, and so they do when weighted by falling powers of alpha.
bool is_codeword(const files::Bytes& symbols) {
    unsigned sum = 0;
    unsigned weighted = 0;
    for (const std::uint8_t symbol : symbols) {
        sum ^= symbol;
        weighted = (weighted << 1 ^ (weighted >= 0x80 ? 0x11D : 0)) ^ symbol;
    }
    return sum == 0 && weighted == 0;
}

/// A disc whose program reports a digest of the GTE after one write.
std::vector<DiscEntry> small_disc(const std::string& configuration) {
    const std::array job = {ps1::chip_step(ps1::ChipStep::kResetGte), ps1::chip_step(ps1::ChipStep::kWriteGte, 6),
                            0x12345678U, ps1::chip_step(ps1::ChipStep::kInFull),
                            ps1::chip_step(ps1::ChipStep::kCheckGte)};
    Executable program(program_path("chips.exe"));
    program.append_payload(bytes_of(std::span<const std::uint32_t>(job)));
    return {DiscEntry::of("SYSTEM.CNF", {configuration.begin(), configuration.end()}),
            DiscEntry::of("MAIN.EXE", program.bytes())};
}

}  // namespace

TEST_CASE("a raw sector has the layout and the error codes of the standard") {
    const files::Bytes data = noise(2048);
    RawSector sector = encode_sector(4567, data, false);
    CHECK(files::Bytes(sector.begin(), sector.begin() + 24) == files::Bytes{0,   255, 255, 255, 255,  255,  255,  255,
                                                                            255, 255, 255, 0,   0x01, 0x02, 0x67, 2,
                                                                            0,   0,   8,   0,   0,    0,    8,    0});
    CHECK(std::equal(data.begin(), data.end(), &sector[24]));

    // With its EDC, the data divides by (x^16 + x^15 + x^2 + 1)(x^16 + x^2 + x + 1), lowest bit of each byte first.
    std::uint64_t remainder = 0;
    for (std::size_t bit = 8UL * 16; bit < 8UL * 2076; ++bit) {
        remainder = remainder << 1 | (sector[bit / 8] >> bit % 8 & 1);
        remainder ^= remainder >> 32 != 0 ? 0x18001801B : 0;
    }
    CHECK(remainder == 0);

    std::fill_n(&sector[12], 4, 0);
    for (std::size_t plane = 0; plane < 2; ++plane) {
        const auto symbol = [&](std::size_t word) { return sector[12 + 2 * word + plane]; };
        for (std::size_t column = 0; column < 43; ++column) {
            files::Bytes p(26);
            std::ranges::generate(p, [&, row = 0UL]() mutable { return symbol(43 * row++ + column); });
            CHECK(is_codeword(p));
        }
        for (std::size_t row = 0; row < 26; ++row) {
            files::Bytes q(43);
            std::ranges::generate(q, [&, step = 0UL]() mutable { return symbol((44 * step++ + 43 * row) % 1118); });
            q.insert(q.end(), {symbol(43UL * 26 + row), symbol(44UL * 26 + row)});
            CHECK(is_codeword(q));
        }
    }
}

TEST_CASE("isoinfo reads back the files of a disc image") {
    if (!test::have(test::run({"sh", "-c", "command -v isoinfo"}).status == 0, "isoinfo, from genisoimage")) {
        return;
    }
    const test::TempDir folder;
    const std::map<std::string, files::Bytes> contents = {
        {"ZED.DAT", noise(300'001)}, {"A.B", noise(1)}, {"WHOLE.BIN", noise(4096)}};
    write_disc_image(folder / "my disc.cue",
                     {DiscEntry::of("ZED.DAT", contents.at("ZED.DAT")), DiscEntry::of("A.B", contents.at("A.B")),
                      DiscEntry::of("WHOLE.BIN", contents.at("WHOLE.BIN"))});
    CHECK(files::read_text(folder / "my disc.cue", 1000).starts_with("FILE \"my disc.bin\" BINARY"));

    const files::Bytes raw = files::read_file(folder / "my disc.bin", 1 << 20);
    REQUIRE(raw.size() % kRawSectorBytes == 0);
    files::Bytes cooked;
    for (std::size_t at = kRawSectorData; at < raw.size(); at += kRawSectorBytes) {
        cooked.insert(cooked.end(), &raw[at], &raw[at + 2048]);
    }
    files::write_file(folder / "disc.iso", cooked);
    const std::string volume = test::run({"isoinfo", "-d", "-i", folder / "disc.iso"}).out;
    CHECK(test::contains(volume, "System id: PLAYSTATION"));
    CHECK(test::contains(volume, "Volume size is: " + std::to_string(cooked.size() / 2048)));
    CHECK(test::contains(test::run({"isovfy", folder / "disc.iso"}).out, "No errors found"));
    for (const auto& [name, bytes] : contents) {
        const std::string read = test::run({"isoinfo", "-i", folder / "disc.iso", "-x", "/" + name + ";1"}).out;
        CHECK((files::Bytes(read.begin(), read.end()) == bytes));
    }
}

TEST_CASE("our ROM boots a disc, whose ECC lets the emulator mend a scratch", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const test::TempDir folder;
    write_disc_image(folder / "disc.cue", small_disc("BOOT=cdrom:\\MAIN.EXE;1\r\n"));
    files::Bytes raw = files::read_file(folder / "disc.bin", 1 << 20);
    const auto header =
        std::search(raw.begin(), raw.end(), ps1::ExecutableHeader::kMagic.begin(), ps1::ExecutableHeader::kMagic.end());
    REQUIRE(header != raw.end());
    std::fill_n(header, 32, 0xAA);
    files::write_file(folder / "disc.bin", raw);

    CHECK(Emulator({.disc = folder / "disc.cue"}).evidence().words.at(6) == 0x12345678);
}

TEST_CASE("our ROM says when a disc lacks its program", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const test::TempDir folder;
    write_disc_image(folder / "disc.cue", small_disc("BOOT = cdrom:\\OTHER.EXE;1\r\n"));
    CHECK_THROWS_WITH(Emulator({.disc = folder / "disc.cue"}).evidence(),
                      "the console gave up: the disc lacks the program that its SYSTEM.CNF names");
}

}  // namespace psx::console
