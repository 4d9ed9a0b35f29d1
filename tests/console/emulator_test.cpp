#include "tests/support/catch.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstring>

#include "platform/ps1/protocol/chips_job.hpp"

#include "tests/console/hazards.hpp"
#include "tests/console/needs.hpp"

namespace psx::console {

TEST_CASE("a crash is reported with its address", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const Listing listing = disassemble(program_path("chips.elf"));
    const auto main = std::ranges::find_if(
        listing.functions, [](const auto& function) { return function.second == "psx::ps1::program_main()"; });
    REQUIRE(main != listing.functions.end());

    const Executable sound(program_path("chips.exe"));
    files::Bytes bytes = sound.bytes();
    const std::uint32_t load_from_3 = 0x8C020003;  // lw $2, 3($0)
    std::memcpy(&bytes.at(ps1::kSectorBytes + main->first - sound.header().load_address), &load_from_3, 4);
    const test::TempDir folder;
    files::write_file(folder / "broken.exe", bytes);
    const Executable broken(folder / "broken.exe");
    CHECK_THROWS_WITH(Emulator({&broken}).evidence(),
                      fmt::format("the console crashed at {:08X}: a misaligned load of address 00000003", main->first));
}

TEST_CASE("a silent console is ended at the time limit, and another goes on", "[unsanitized]") {
    if (!have_console()) {
        return;
    }
    const Executable idle(program_path("chips.exe"));
    Executable busy(program_path("chips.exe"));
    const std::vector job(40, ps1::chip_step(ps1::ChipStep::kCheckVram));
    busy.append_payload(bytes_of(std::span(job)));
    {
        Emulator bystander({&busy});
        CHECK_THROWS_WITH(Emulator({.program = &idle, .time_limit = std::chrono::seconds(1)}).evidence(),
                          "the console was silent for the time limit of 1 s");
        for (std::size_t i = 0; i < job.size(); ++i) {
            CHECK_NOTHROW(bystander.evidence());
        }
    }
    CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
}

TEST_CASE("without the emulator or the cross compiler the commands say what to install", "[unsanitized]") {
    if (!have_programs()) {
        return;
    }
    const test::TempDir folder;
    const std::filesystem::path program = test::binary_dir() / "bin/psxworld";
    const std::string tour = test::source_dir() / "golden/scenarios/tour.toml";
    const test::Outcome no_emulator = test::run({"env", "PATH=" + folder.path().string(), program, "parity", tour});
    CHECK(no_emulator.status == 2);
    CHECK(test::contains(no_emulator.err, "apt install mednafen"));

    std::filesystem::create_directory(folder / "bin");
    std::filesystem::copy(program, folder / "bin");
    for (const test::Outcome& outcome : {test::run({folder / "bin/psxworld", "parity", tour}),
                                         test::run({folder / "bin/psxworld", "disc", "--out", folder / "disc"})}) {
        CHECK(outcome.status == 2);
        CHECK(test::contains(outcome.err, "apt install g++-mipsel-linux-gnu"));
    }
    CHECK_FALSE(std::filesystem::exists(folder / "disc"));
}

}  // namespace psx::console
