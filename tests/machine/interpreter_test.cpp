#include "machine/interpreter.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "tests/machine/assembly.hpp"
#include "tests/support/catch.hpp"

namespace psx::test {
namespace {

/// Random instructions with many load delays and branches in delay slots, in an endless loop that may outgrow the
/// cache.
std::vector<std::uint32_t> random_hazards(std::mt19937& random) {
    using enum machine::detail::Primary;
    using enum machine::detail::Special;
    constexpr std::uint32_t kRam = 16, kSum = 18;
    const auto below = [&random](std::size_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    const auto pick = [&below](auto list) { return list[below(list.size())]; };
    const auto any_register = [&] { return pick(std::array<std::uint32_t, 5>{0, 8, 9, 10, machine::detail::kRa}); };
    Assembly program;
    program.set(kRam, pick(std::array<std::uint32_t, 3>{0x80020000, 0x1F800000, 0xA0020000}));
    const std::size_t head = program.code.size();
    for (auto count = 20 + below(1500); count > 0; --count) {
        const std::uint32_t target = any_register(), s = any_register(), t = any_register();
        const std::uint32_t kind = below(8);
        if (kind < 2) {
            program.op(kAddiu, target, s, below(0x10000));
        } else if (kind == 2) {
            program.op(pick(std::array{kXor, kSltu, kMult, kDivu, kMflo, kMfhi}), target, s, t);
        } else if (kind < 6) {
            program.op(pick(std::array{kLw, kLw, kLb, kLwl, kLwr, kSw, kSh, kSwr}), target, kRam, below(3) * 4);
        } else if (kind == 6) {
            const Assembly::Primary branch = pick(std::array{kBeq, kBne, kBcondZ});
            program.branch(branch, s, branch == kBcondZ ? 16 + t % 2 : t, program.code.size() + 1 + below(4));
        } else {
            program.op(kAddu, kSum, kSum, s);
        }
    }
    program.code.resize(program.code.size() + 8);
    return program.branch(kBeq, 0, 0, head).word(0).code;
}

}  // namespace

TEST_CASE("the interpreter's quick path gives what single steps give") {
    using namespace machine::detail;
    for (unsigned seed = 1; seed <= 100; ++seed) {
        INFO("seed " << seed);
        std::mt19937 random(seed);
        const std::vector<std::uint32_t> code = random_hazards(random);
        Console quick(machine::Options{});
        std::ranges::copy(code, quick.memory.ram.begin());
        quick.cpu.cache_control = Cpu::kCacheEnabled;
        quick.cpu.jump(kKseg0);
        quick.next_event = kNever;
        Console stepped = quick;
        for (Clock until = 0; until < 20'000; until += random() % 500) {
            run_instructions(quick, until);
            while (stepped.clock < until) {
                run_instructions(stepped, stepped.clock + 1);  // The first instruction always takes the full path.
            }
            REQUIRE(quick.clock == stepped.clock);
            REQUIRE(quick.cpu.r == stepped.cpu.r);
            REQUIRE(quick.cpu.settled_registers() == stepped.cpu.settled_registers());
        }
        REQUIRE((quick.memory.ram == stepped.memory.ram && quick.memory.scratchpad == stepped.memory.scratchpad));
    }
}

}  // namespace psx::test
