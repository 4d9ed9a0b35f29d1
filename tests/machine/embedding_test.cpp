// The C++ and C interfaces.
#include <array>

#include <psxworld/c/machine.h>
#include "platform/files/file_io.hpp"
#include "tests/machine/assembly.hpp"
#include "tests/machine/test_programs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

/// The left edge of the square in the first buffer.
int square_x(const gpu::Vram& vram) {
    return static_cast<int>(std::ranges::find(vram.row(80), 0x7FFF) - vram.row(80).begin());
}

std::uint64_t clocks_of_two_fields(std::uint32_t display_mode) {
    machine::Machine machine(
        machine::read_executable(executable_of(Assembly().store(0x1F801814, 0x08000000 | display_mode).spin().code)));
    run_frames(machine, 2);
    const std::uint64_t first = machine.frame_load().clocks;
    machine.run_frame();
    return first + machine.frame_load().clocks;
}

}  // namespace

TEST_CASE("a field is as long as on the console of its video standard") {
    const auto [mode, clocks] = GENERATE(std::pair(0x00U, 566'121U), std::pair(0x20U, 565'045U),
                                         std::pair(0x08U, 680'624U), std::pair(0x28U, 677'372U));
    CHECK(clocks_of_two_fields(mode) + 2 >= 2 * clocks);
    CHECK(clocks_of_two_fields(mode) <= 2 * clocks + 2);
}

TEST_CASE("a PAL console starts in PAL") {
    const machine::Program program = machine::read_executable(executable_of(Assembly().spin().code));
    machine::Machine machine(program, {.region = machine::Region::kPal});
    machine.run_frame();
    CHECK(machine.gpu().display_registers().mode.pal());
    CHECK(machine.frame_load().clocks / 100 == 6806);
}

TEST_CASE("an analog controller sends its sticks") {
    Assembly program;
    program.call_kernel(0xB0, 0x12, {0x80020000, 0x22, 0x80020040, 0x22}).call_kernel(0xB0, 0x13).spin();
    machine::Machine machine(machine::read_executable(executable_of(program.code)),
                             {.controllers = {machine::Controller::kNone, machine::Controller::kAnalog}});
    machine.set_pad(1, {machine::button::kL3, -128, 127, 0, 1});
    run_frames(machine, 2);
    const auto buffer = machine.ram().subspan(0x20040, 8);
    CHECK(machine.ram()[0x20000] == 0xFF);
    CHECK(std::vector<int>(buffer.begin(), buffer.end()) == std::vector{0, 0x73, 0xFD, 0xFF, 0x80, 0x81, 0, 0xFF});
}

TEST_CASE("a copy of a machine runs on as the original does, and apart from it") {
    if (!have_test_programs()) {
        return;
    }
    machine::Machine original(test_program("square.exe"), {.timed_gpu = true});
    run_frames(original, 3);
    const machine::Machine snapshot = original;
    original.set_pad(0, {machine::button::kRight});
    run_frames(original, 6);
    CHECK(square_x(original.gpu().vram()) == 106);
    CHECK(square_x(snapshot.gpu().vram()) == 100);

    machine::Machine restored(test_program("child.exe"));
    restored = snapshot;
    restored.set_pad(0, {machine::button::kRight});
    run_frames(restored, 6);
    CHECK(same_state(original, restored));
}

TEST_CASE("the C interface loads, runs, presses buttons and takes snapshots") {
    if (!have_test_programs()) {
        return;
    }
    const files::Bytes file = files::read_file(test_program_path("square.exe"), machine::kRamBytes);
    psx_machine* machine = nullptr;
    std::array<char, 100> text{};
    CHECK(psx_machine_create(file.data(), 3000, 0, &machine, text.data(), text.size()) == PSX_ERROR_ARGUMENT);
    CHECK(contains(text.data(), "cut short"));
    REQUIRE(psx_machine_create(file.data(), file.size(), 0, &machine, nullptr, 0) == PSX_OK);
    CHECK(psx_machine_run_frame(machine) == PSX_OK);
    CHECK(std::string(text.data(), psx_machine_read_tty(machine, text.data(), 3)) == "squ");
    CHECK(std::string(text.data(), psx_machine_read_tty(machine, text.data(), text.size())) == "are 1\n");

    psx_machine* snapshot = nullptr;
    REQUIRE(psx_machine_snapshot(machine, &snapshot) == PSX_OK);
    CHECK(psx_machine_set_buttons(machine, 2, 0) == PSX_ERROR_ARGUMENT);
    psx_machine_set_buttons(machine, 0, PSX_PAD_CROSS);
    psx_machine_run_frame(machine);
    CHECK(psx_machine_get_status(machine).state == PSX_MACHINE_CRASHED);
    CHECK(contains(psx_machine_get_status(machine).cause, "misaligned"));
    CHECK(psx_machine_restore(machine, snapshot) == PSX_OK);
    psx_machine_set_buttons(machine, 0, PSX_PAD_SELECT);
    psx_machine_run_frame(machine);
    CHECK(psx_machine_get_status(machine).state == PSX_MACHINE_EXITED);
    CHECK(psx_machine_get_status(machine).exit_code == 3);

    std::array<std::uint8_t, 4> bytes{};
    CHECK(psx_machine_read_ram(machine, kCodeAddress, bytes.data(), bytes.size()) == PSX_OK);
    CHECK(std::ranges::equal(bytes, std::span(file).subspan(2048, 4)));
    CHECK(psx_machine_read_ram(machine, 0x801FFFFE, bytes.data(), bytes.size()) == PSX_ERROR_ARGUMENT);
    psx_gpu* gpu = nullptr;
    std::uint16_t pixel = 0;
    REQUIRE(psx_gpu_create(PSX_RASTERIZER_SIMD, &gpu) == PSX_OK);
    CHECK(psx_machine_copy_gpu(machine, gpu) == PSX_OK);
    psx_gpu_copy_vram(gpu, 100, 80, 1, 1, &pixel, 1);
    CHECK(pixel == 0x7FFF);
    psx_gpu_destroy(gpu);
    psx_machine_destroy(snapshot);
    psx_machine_destroy(machine);
}

}  // namespace psx::test
