#include <array>
#include <random>

#include "tests/machine/assembly.hpp"
#include "tests/machine/test_programs.hpp"
#include "tests/support/catch.hpp"

namespace psx::test {
namespace {

/// Runs the program with and without skipping, and returns the share of its time that was skipped.
double compare_with_full_run(const machine::Program& program, int frames, bool timed = false) {
    machine::Machine skipping(program, {.timed_gpu = timed});
    machine::Machine full(program, {.timed_gpu = timed, .skip_idle_loops = false});
    double skipped = 0;
    for (int frame = 1; frame <= frames; ++frame) {
        skipping.run_frame();
        full.run_frame();
        INFO("frame " << frame);
        REQUIRE(same_state(skipping, full));
        skipped += 1 - static_cast<double>(skipping.frame_load().cpu_clocks) / skipping.frame_load().clocks;
    }
    return skipped / frames;
}

/// A few short loops of the instructions that idle loops are made of, with counters that start near the values at which
/// comparisons change. A timer interrupts them through the kernel.
std::vector<std::uint32_t> random_loops(std::mt19937& random) {
    using enum machine::detail::Primary;
    using enum machine::detail::Special;
    constexpr std::uint32_t kRam = 16, kDevices = 17;
    const auto below = [&random](std::size_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    const auto pick = [&below](auto list) { return list[below(list.size())]; };
    const auto any_register = [&] { return pick(std::array<std::uint32_t, 5>{0, 8, 9, 10, 11}); };
    Assembly program;
    program.store(0x1F801114, 0x100).store(0x1F801128, 5000 + below(60000)).store(0x1F801124, 0x258);
    program.store(0x1F801074, 0x41).set(4, 2).op(kSyscall, 0).set(kRam, 0x80020000).set(kDevices, 0x1F801000);
    const std::size_t start = program.code.size();
    for (int loop = 0; loop < 4; ++loop) {
        for (std::uint32_t number = 8; number <= 11; ++number) {
            program.set(number, pick(std::array<std::uint32_t, 3>{0, 0x80000000, 0x10000}) + below(8000) - 4000);
        }
        const auto any_instruction = [&] {
            const std::uint32_t target = any_register(), s = any_register(), t = any_register();
            const std::uint32_t kind = below(8);
            if (kind < 3) {
                program.op(kAddiu, target, target, below(7) - 3);
            } else if (kind == 3) {
                program.op(pick(std::array{kAddu, kSubu, kOr, kAnd, kSlt, kSltu, kSll, kMultu, kMflo, kMtlo}), target,
                           s, t);
            } else if (kind == 4) {
                program.op(pick(std::array{kSlti, kSltiu, kAndi}), target, s, below(4000) - 2000);
            } else if (kind < 7) {
                program.op(pick(std::array{kLw, kLw, kSw, kSw, kLbu, kSh}), target, kRam, below(2) * 4);
            } else {
                program.op(kLw, target, kDevices, pick(std::array<std::uint32_t, 5>{0x70, 0x110, 0x120, 0x124, 0x814}));
            }
        };
        const std::size_t head = program.code.size();
        for (auto count = 1 + below(5); count > 0; --count) {
            any_instruction();
        }
        const Assembly::Primary branch = pick(std::array{kBne, kBne, kBeq, kBgtz, kBlez, kBcondZ});
        const std::uint32_t s = any_register();
        program.branch(branch, s,
                       branch == kBne || branch == kBeq ? any_register()
                       : branch == kBcondZ              ? s % 2
                                                        : 0,
                       head);
        any_instruction();
        // Where the loop ended, and when, goes into a running sum.
        program.op(kLw, 12, kDevices, 0x100).op(kAddu, 18, 18, 8).op(kAddu, 18, 18, 9).op(kAddu, 18, 18, 12);
    }
    return program.branch(kBeq, 0, 0, start).word(0).code;
}

/// A loop that calls a function to keep a clock in RAM from the timer that counts lines, as PSYQo waits. When the clock
/// passes a deadline, the exact time goes into a running sum and the deadline moves on by `lines`.
std::vector<std::uint32_t> clock_keeping_loop(std::uint32_t lines) {
    using enum machine::detail::Primary;
    using enum machine::detail::Special;
    constexpr std::uint32_t kRam = 16, kDevices = 17, kSum = 18, kDeadline = 19, kReturn = machine::detail::kRa;
    constexpr std::uint32_t kLastLine = 0, kTime = 4, kSaved = 8, kBranchAndLink = 17;
    Assembly program;
    program.store(0x1F801114, 0x100).set(kRam, 0x80020000).set(kDevices, 0x1F801000).set(kDeadline, lines);
    const std::size_t head = program.code.size();
    constexpr std::size_t kLoopLength = 10;
    program.branch(kBcondZ, 0, kBranchAndLink, head + kLoopLength).word(0);
    program.op(kSltu, 8, 10, kDeadline).branch(kBne, 8, 0, head).word(0);
    program.op(kLw, 8, kDevices, 0x100).op(kAddiu, kDeadline, kDeadline, lines).op(kAddu, kSum, kSum, 8);
    program.branch(kBeq, 0, 0, head).word(0);
    REQUIRE(program.code.size() == head + kLoopLength);
    program.op(kSw, kReturn, kRam, kSaved).op(kLhu, 8, kRam, kLastLine).op(kLhu, 9, kDevices, 0x110);
    program.op(kLw, 10, kRam, kTime).op(kSubu, 8, 9, 8).op(kAddu, 10, 10, 8).op(kSw, 10, kRam, kTime);
    program.op(kLw, kReturn, kRam, kSaved).op(kSh, 9, kRam, kLastLine).op(kJr, 0, kReturn).word(0);
    return program.code;
}

}  // namespace

TEST_CASE("skipping a loop that keeps a clock from a timer changes nothing") {
    for (const std::uint32_t lines : {7, 50, 1000}) {
        INFO("a deadline every " << lines << " lines");
        CHECK(compare_with_full_run(machine::read_executable(executable_of(clock_keeping_loop(lines))), 4) > 0.8);
    }
}

TEST_CASE("skipping the SDKs' idle loops changes nothing") {
    if (have_test_programs()) {
        CHECK(compare_with_full_run(test_program("idle_loops.exe"), 20) > 0.8);
        CHECK(compare_with_full_run(test_program("square.exe"), 5, true) > 0.8);
    }
}

TEST_CASE("skipping changes nothing in random loops") {
    constexpr int kPrograms = 100;
    double skipped = 0;
    for (unsigned seed = 1; seed <= kPrograms; ++seed) {
        INFO("seed " << seed);
        std::mt19937 random(seed);
        skipped += compare_with_full_run(machine::read_executable(executable_of(random_loops(random))), 2);
    }
    CHECK(skipped / kPrograms > 0.3);
}

}  // namespace psx::test
