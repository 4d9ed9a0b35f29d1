// `psxworld run` and `inspect` on programs, and programs in golden sets. programs/square.cpp says what each button
// does.
#include <psxworld/golden/pictures/png.hpp>
#include "platform/files/file_io.hpp"
#include "tests/machine/test_programs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

Outcome run_square(std::vector<std::string> arguments, std::string_view file = "square.elf") {
    arguments.insert(arguments.begin(), {"run", test_program_path(file).string()});
    return psxworld(arguments);
}

void check_outcome(const Outcome& outcome, int status, std::initializer_list<std::string_view> parts) {
    INFO(outcome.out << outcome.err);
    CHECK(outcome.status == status);
    for (const std::string_view part : parts) {
        INFO(part);
        CHECK(contains(outcome.out + outcome.err, part));
    }
}

/// A golden set that holds square.elf and a scenario for it.
class ProgramSet {
public:
    explicit ProgramSet(const std::string& lines) {
        std::filesystem::copy_file(test_program_path("square.elf"), folder_.path() / "square.elf");
        write(lines);
    }

    void write(const std::string& lines) const {
        files::write_file(scenario(), "program = '..\\square.elf'\n" + lines);
    }
    std::string scenario() const { return (folder_.path() / "set/square.toml").string(); }
    std::filesystem::path golden_file(const char* name) const { return folder_.path() / "set/square.golden" / name; }
    Outcome update() const { return psxworld({"golden", "update", folder_.path() / "set"}); }
    Outcome check() const {
        return psxworld({"golden", "check", folder_.path() / "set", "--out", folder_.path() / "out"});
    }

private:
    TempDir folder_;
};

}  // namespace

TEST_CASE("run gives the text, the frames, VRAM and a dump that replays to the same CRC") {
    if (!have_test_programs()) {
        return;
    }
    const TempDir out;
    const Outcome ran = run_square({"--frames", "8", "--pad", "3-5=Right", "--out", out.path() / "frames", "--vram",
                                    out.path() / "vram.png", "--dump", out.path() / "run.psxgpu"});
    const Outcome replayed = psxworld({"gpu", "replay", out.path() / "run.psxgpu"});
    CHECK(ran.status == 0);
    CHECK(ran.err.empty());
    CHECK(ran.out == "square 1\n" + replayed.out);
    CHECK(replayed.out.starts_with("8 frames, VRAM CRC-32 "));
    CHECK(ran.out == run_square({"--frames", "8", "--pad", "3-5=right", "--no-idle-skip"}, "square.exe").out);
    CHECK(golden::read_png(out.path() / "frames/frame-00002.png").pixels[80 * 320 + 100] == 0x7FFF);
    const golden::Picture last = golden::read_png(out.path() / "frames/frame-00008.png");
    CHECK(last.pixels[80 * 320 + 102] != 0x7FFF);
    CHECK(last.pixels[80 * 320 + 103] == 0x7FFF);
    CHECK(golden::read_png(out.path() / "vram.png").width == 1024);
}

TEST_CASE("run passes on the exit code, and names the function of a crash or a hang") {
    if (!have_test_programs()) {
        return;
    }
    check_outcome(run_square({"--pad", "5=start"}), 0, {"5 frames, VRAM"});
    check_outcome(run_square({"--pad", "5=select", "--frames", "60"}), 3, {"exited with code 3"});
    check_outcome(run_square({"--pad", "5=cross"}), 1,
                  {"frame 5", "crashed in load_from_odd_address+0x", "misaligned", "t0 80010001"});
    check_outcome(run_square({"--pad", "5=cross", "--symbols", test_program_path("square.elf")}, "square.exe"), 1,
                  {"load_from_odd_address"});
    check_outcome(run_square({"--pad", "5=circle", "--frames", "30"}), 0,
                  {"since frame 5", "pc spin_for_ever+0x", "sp 801"});
    check_outcome(run_square({"--pad", "5=circle"}), 1, {"has not exited after 36000 frames", "pc spin_for_ever+0x"});
    check_outcome(run_square({"--pad", "5=triangle"}), 2, {"MDEC", "pc obey+0x"});
    check_outcome(run_square({"--pad", "5=l1"}), 2, {"B(47h), AddDrv", "pc obey+0x"});
}

TEST_CASE("a timed run reports each frame's load, and the late frames") {
    if (!have_test_programs()) {
        return;
    }
    // Twenty blended rectangles of 320 x 240 take 20 * 240 * (160 * 101 + 314) / 64 = 1,235,550 clocks: over two
    // fields.
    const std::vector<std::string> arguments = {"--frames", "20", "--timed", "--pad", "5=l2", "--pad", "12=r2"};
    check_outcome(run_square(arguments), 0, {"CPU clocks", "100.0%  late", "3 late frames: 5, 12-13\n"});
    std::vector<std::string> at_30_a_second = arguments;
    at_30_a_second.insert(at_30_a_second.end(), {"--interval", "2"});
    check_outcome(run_square(at_30_a_second), 0, {"1 late frame: 13\n"});
}

TEST_CASE("a cut or foreign file is refused by run and by inspect") {
    if (!have_test_programs()) {
        return;
    }
    const TempDir folder;
    const auto cut = [&folder](const std::string& name, std::size_t size) {
        files::Bytes bytes = files::read_file(test_program_path(name), 1 << 20);
        bytes.resize(size);
        files::write_file(folder.path() / name, bytes);
        return (folder.path() / name).string();
    };
    for (const char* const command : {"run", "inspect"}) {
        check_outcome(psxworld({command, cut("square.exe", 3000)}), 2, {"square.exe", "cut short"});
        check_outcome(psxworld({command, cut("square.exe", 0)}), 2, {"empty"});
        check_outcome(psxworld({command, cut("square.elf", 3000)}), 2, {"square.elf", "cut short"});
        check_outcome(psxworld({command, psxworld_path()}), 2, {});
    }
    check_outcome(psxworld({"run", source_dir() / "LICENSE"}), 2, {"not a PS-EXE"});
    check_outcome(run_square({"--bios", source_dir() / "LICENSE"}), 2, {"LICENSE", "524288"});
    check_outcome(run_square({"--pad", "1=left_x=5"}), 2, {"analog"});
    check_outcome(run_square({"--pad", "1=jump"}), 2, {"'jump' is not a button"});
    check_outcome(psxworld({"inspect", test_program_path("square.exe")}), 0,
                  {"PS-EXE", "80010000", "800f0000", "warnings: 0"});
}

TEST_CASE("three commands make a golden test of a program") {
    if (!have_test_programs()) {
        return;
    }
    const TempDir folder;
    const std::string set = (folder.path() / "tests").string();
    check_outcome(
        run_square({"--frames", "9", "--pad", "2-4=left", "--region", "PAL", "--record", set + "/square.toml"},
                   "square.exe"),
        0, {});
    check_outcome(psxworld({"golden", "update", set}), 0, {});
    check_outcome(psxworld({"golden", "check", set}), 0, {"1 passed"});
    CHECK(golden::read_png(set + "/square.golden/frame-00009.png").pixels[80 * 320 + 97] == 0x7FFF);
    CHECK(files::read_text(set + "/square.golden/tty.txt", 100) == "square 1\n");
    CHECK(contains(files::read_text(set + "/square.toml", 1000), "region = \"pal\""));
    check_outcome(psxworld({"render", set + "/square.toml", "--out", folder.path() / "out"}), 0, {"9 frames"});
    CHECK(std::filesystem::exists(folder.path() / "out/frame-00009.png"));
}

TEST_CASE("a program in a golden set fails for a changed picture, changed text, a crash, a hang or a wrong exit") {
    if (!have_test_programs()) {
        return;
    }
    const ProgramSet set("frames = 20\n");
    REQUIRE(set.update().status == 0);
    const auto check_with = [&set](const std::string& lines, int status,
                                   std::initializer_list<std::string_view> parts) {
        set.write("frames = 20\n" + lines);
        check_outcome(set.check(), status, parts);
    };
    check_with("[input]\n7 = 'right'\n", 1,
               {"frame 7: VRAM differs", "frame 8: the picture differs", "draw_square+0x"});
    check_with("[input]\n7 = 'r1'\n", 1, {"line 2", "\"R1\""});
    check_with("tty = false\n[input]\n7 = 'r1'\n", 0, {});
    check_with("[input]\n7 = 'circle'\n20 = 'up'\n", 0, {});
    check_with("exit = 0\n[input]\n7 = 'circle'\n", 1, {"has not exited", "spin_for_ever"});
    check_with("[input]\n7 = 'select'\n", 1, {"exited with code 3, and not with 0"});
    check_with("exit = 3\n[input]\n7 = 'select'\n", 0, {});
    check_with("view = 'vram'\n", 2, {"is for the world"});
    check_with("[input]\n7 = 'cross'\n", 1, {"frame 7: the program crashed in load_from_odd_address"});
    check_outcome(set.update(), 1, {"crashed"});
    check_with("", 0, {});
    files::write_file(set.golden_file("timing.txt"), "psxworld-timing 0\r\n");
    check_with("[input]\n7 = 'right'\n", 1, {"version 0 of the machine's cycle model"});
}

TEST_CASE("the GPU's tools trace a program's packets to the functions that wrote them") {
    if (!have_test_programs()) {
        return;
    }
    const ProgramSet still("frames = 6\n"), moving("frames = 6\n[input]\n4 = 'right'\n");
    check_outcome(psxworld({"gpu", "explain", still.scenario(), "100", "80", "--frame", "3"}), 0,
                  {"written by draw_background+0x", "written by draw_square+0x"});
    check_outcome(psxworld({"gpu", "dis", still.scenario(), "--frame", "1"}), 0, {"sent by ", "draw_square"});
    check_outcome(psxworld({"gpu", "profile", still.scenario(), "--json"}), 0, {"\"clocks\""});
    check_outcome(psxworld({"gpu", "diff", still.scenario(), still.scenario()}), 0, {});
    check_outcome(psxworld({"gpu", "diff", still.scenario(), moving.scenario()}), 1, {"frame 4"});
}

}  // namespace psx::test
