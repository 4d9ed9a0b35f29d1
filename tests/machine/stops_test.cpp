// How programs end, crash and meet the machine's limits, and that none of that harms the host.
#include "platform/program/loader.hpp"
#include "tests/machine/assembly.hpp"
#include "tests/machine/test_programs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

using Kind = machine::Stop::Kind;
using Op = Assembly::Primary;

machine::Machine machine_after(const Assembly& program, int frames, const machine::Options& options = {}) {
    machine::Machine machine(machine::read_executable(executable_of(program.code)), options);
    run_frames(machine, frames);
    return machine;
}

machine::Stop stop_of(Assembly program, const machine::Options& options = {}) {
    const std::optional<machine::Stop> stop = machine_after(program.spin(), 5, options).stop();
    REQUIRE(stop.has_value());
    return stop.value_or(machine::Stop());
}

bool exits_with(const Assembly& program, int code) {
    const machine::Stop stop = stop_of(program);
    return stop.kind == Kind::kExit && stop.exit_code == code;
}

void check_stop(const Assembly& program, Kind kind, std::string_view words, const machine::Options& options = {}) {
    const machine::Stop stop = stop_of(program, options);
    INFO(stop.cause);
    CHECK(stop.kind == kind);
    CHECK(contains(stop.cause, words));
}

constexpr std::uint32_t break_instruction(std::uint32_t first, std::uint32_t second) {
    return first << 16 | second << 6 | 0x0D;
}

class AudioDisc final : public machine::Disc {
public:
    std::uint32_t sector_count() const override { return 100; }
    Sector read(std::uint32_t /*number*/) const override { return {{1, 0, 0x64, 1}}; }
};

Assembly& send_cd_command(Assembly& program, std::uint32_t command) {
    program.store(0x1F801800, 0, Op::kSb).store(0x1F801801, command, Op::kSb).set(8, 40000);
    program.branch(Op::kBne, 8, 0, program.code.size()).op(Op::kAddiu, 8, 8, 0xFFFF);
    return program.store(0x1F801800, 1, Op::kSb).store(0x1F801803, 0x1F, Op::kSb);
}

}  // namespace

TEST_CASE("each way to exit gives the program's code") {
    CHECK(exits_with(Assembly().set(2, 7).op(Assembly::Special::kJr, 0, 31).word(0), 7));
    CHECK(exits_with(Assembly().call_kernel(0xA0, 0x06, {8}), 8));
    CHECK(exits_with(Assembly().call_kernel(0xA0, 0x3A, {9}), 9));
    CHECK(exits_with(Assembly().call_kernel(0xB0, 0x38, {0}), 0));
    CHECK(exits_with(Assembly().store(0x1F802082, 0xFFFE, Op::kSh), -2));
    CHECK(exits_with(Assembly().set(4, 11).word(break_instruction(4, 0)), 11));
    CHECK(exits_with(Assembly().set(2, 12).word(break_instruction(0, 1)), 12));
}

TEST_CASE("a crash has its cause, its instruction and its registers") {
    const machine::Stop stop = stop_of(Assembly().set(8, 0x80010001).op(Op::kLw, 2, 8, 0));
    CHECK(stop.kind == Kind::kCrash);
    CHECK(stop.cause == "a load from the misaligned address 80010001");
    CHECK(stop.registers.pc == kCodeAddress + 8);
    CHECK(stop.registers.r[8] == 0x80010001);
    CHECK(stop.registers.r[29] == 0x801FFF00);

    check_stop(Assembly().store(0x1F900000, 0), Kind::kCrash, "no memory or device at 1F900000");
    check_stop(Assembly().op(Assembly::Special::kJalr, 31, 0).word(0), Kind::kCrash, "a jump to address 0");
    check_stop(Assembly().word(0xFC000000), Kind::kCrash, "reserved instruction FC000000");
    check_stop(Assembly().word(0x46000000), Kind::kCrash, "coprocessor 1");
    check_stop(Assembly().word(break_instruction(7, 0)), Kind::kCrash, "division by zero");
    check_stop(Assembly().call_kernel(0xA0, 0x1B, {0x40000000}), Kind::kCrash,
               "strlen was made to read the bad address");
    check_stop(Assembly().call_kernel(0xA0, 0xA1), Kind::kCrash, "SystemError");
    check_stop(Assembly().store(0x80020000, 0x216F4E).store(0x1F802084, 0x80020000).store(0x1F802081, 0, Op::kSb),
               Kind::kCrash, "a stop for the debugger: No!");
}

TEST_CASE("what the machine lacks is named") {
    check_stop(Assembly().store(0x1F801820, 0x40000001), Kind::kUnsupported, "MDEC");
    check_stop(Assembly().store(0x1F801088, 0x01000201), Kind::kUnsupported, "MDEC");
    check_stop(Assembly().call_kernel(0xB0, 0x47), Kind::kUnsupported, "B(47h), AddDrv");
    check_stop(Assembly().call_kernel(0xC0, 0x1234), Kind::kUnsupported, "C(1234h)");
    check_stop(Assembly().word(break_instruction(0, 0x103)), Kind::kUnsupported, "files on a host PC");
    Assembly play, stream;
    check_stop(send_cd_command(play, 0x03), Kind::kUnsupported, "CD audio");
    send_cd_command(stream.store(0x1F801802, 0xC0, Op::kSb), 0x0E);
    check_stop(send_cd_command(stream, 0x1B), Kind::kUnsupported, "XA audio", {.disc = std::make_shared<AudioDisc>()});
}

TEST_CASE("endless work cannot hold up the host") {
    // A chain whose element leads to itself, and a transfer of 2^32 words.
    check_stop(Assembly()
                   .call_kernel(0xC0, 2, {1, 0x80020000})
                   .call_kernel(0xC0, 2, {1, 0x80020000})
                   .call_kernel(0xC0, 3, {1, 4}),
               Kind::kCrash, "SysDeqIntRP does not end");
    check_stop(Assembly().store(0x1F8010F0, 0x800).store(0x1F8010A8, 0x01000201), Kind::kCrash, "DMA transfer");

    Assembly looping_list;
    looping_list.store(0x80020000, 0x20004).store(0x80020004, 0x20000).store(0x1F8010F0, 0x800);
    looping_list.store(0x1F8010A0, 0x80020000).store(0x1F8010A8, 0x01000401).op(Op::kLw, 8, 24, 0).spin();
    machine::Machine machine = machine_after(looping_list, 2);
    CHECK(machine.registers().r[8] == 0x01000401);
    const std::vector<std::string> warnings = machine.take_warnings();
    REQUIRE(warnings.size() == 1);
    CHECK(contains(warnings[0], "never ends"));

    // Unbraked, this loop would fill all of VRAM 33,000 times in a frame.
    Assembly fills;
    fills.store(0x1F801810, 0x02FFFFFF).store(0x1F801810, 0).store(0x1F801810, 0x01FF03FF);
    fills.branch(Op::kBeq, 0, 0, 0).op(Op::kAddiu, 8, 8, 1);
    const std::uint32_t fill_count = machine_after(fills, 1).registers().r[8];
    CHECK(fill_count >= 64);
    CHECK(fill_count <= 100);
}

TEST_CASE("a program that waits for a key or for the SPU is warned about") {
    const Assembly spu = Assembly().store(0x1F801DAA, 0xC040, Op::kSh).store(0x1F801074, 0x200).spin();
    CHECK(machine_after(spu, 3).take_warnings().size() == 1);
    machine::Machine machine = machine_after(Assembly().call_kernel(0xA0, 0x3B).call_kernel(0xA0, 0x06), 3);
    CHECK_FALSE(machine.stop().has_value());
    CHECK(machine.take_warnings().size() == 1);
}

TEST_CASE("LoadExec hands the run to another program") {
    if (!have_test_programs()) {
        return;
    }
    const TempDir folder;
    Assembly main;
    main.store(0x80020000, 0x6F726463).store(0x80020004, 0x48433A6D).store(0x80020008, 0x2E444C49);  // cdrom:CHILD.
    main.store(0x8002000C, 0x455845).call_kernel(0xA0, 0x51, {0x80020000, 0x801F0000, 0});           // EXE
    const program::LoadedProgram disc =
        program::load_program({write_test_disc(folder.path(), executable_of(main.code))});
    machine::Machine machine(disc.program, disc.options);
    run_frames(machine, 2);
    CHECK(machine.stop().value_or(machine::Stop()).exit_code == 2);
}

TEST_CASE("a user's BIOS is watched for its shell, its text and the program's exit") {
    // This BIOS puts a return at B0h, and goes straight to its shell.
    Assembly rom;
    rom.store(0xB0, 0x03E00008).set(8, 0x80030000).op(Assembly::Special::kJr, 0, 8).word(0);
    const std::vector<std::uint8_t> file = executable_of(rom.code);
    machine::Options options = {.bios = {file.begin() + 2048, file.end()}};
    const machine::Program program = machine::read_executable(executable_of(
        Assembly().call_kernel(0xB0, 0x3D, {'o'}).call_kernel(0xB0, 0x3D, {'k'}).call_kernel(0xB0, 0x38, {5}).code));
    CHECK_THROWS_AS(machine::Machine(program, options), machine::LoadError);
    options.bios.resize(machine::kBiosBytes);
    machine::Machine machine(program, options);
    CHECK(run_frames(machine, 1) == "ok");
    CHECK(machine.stop().value_or(machine::Stop()).exit_code == 5);
}

}  // namespace psx::test
