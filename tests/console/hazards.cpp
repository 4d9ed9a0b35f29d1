#include "tests/console/hazards.hpp"

#include <fmt/format.h>

#include <functional>
#include <optional>
#include <sstream>

#include "tests/support/harness.hpp"

namespace psx::console {
namespace {

struct Instruction {
    std::uint32_t word = 0;

    unsigned op() const { return word >> 26; }
    unsigned rs() const { return word >> 21 & 31; }
    unsigned rt() const { return word >> 16 & 31; }
    unsigned function() const { return word & 63; }

    bool is_mips1() const {
        constexpr std::uint64_t kSpecials = 0x00000CFF0F0F33DD;
        constexpr std::uint64_t kIntegerAndGteOps = 0x04044F7F0005FFFF;
        const bool stray_bits = op() == 0 && function() < 4 && rs() != 0;  // ROTR
        return !stray_bits && ((op() == 0 ? kSpecials >> function() : kIntegerAndGteOps >> op()) & 1) != 0;
    }

    bool is_gte_command() const { return word >> 25 == 0x25; }
    bool writes_gte() const { return op() == 0x32 || (op() == 0x12 && (rs() == 4 || rs() == 6)); }
    bool reads_gte() const { return op() == 0x3A || (op() == 0x12 && (rs() == 0 || rs() == 2)); }

    bool jumps_to_register() const { return op() == 0 && (function() == 8 || function() == 9); }
    bool has_delay_slot() const { return (op() >= 1 && op() <= 7) || jumps_to_register(); }
    bool always_branches() const { return op() == 2 || op() == 3 || (op() == 4 && rs() == rt()); }
    std::uint32_t target(std::uint32_t address) const {
        return op() == 2 || op() == 3 ? (address & 0xF0000000) | (word & 0x3FFFFFF) << 2
                                      : address + 4 + 4 * static_cast<std::int16_t>(word);
    }

    /// The CPU register that arrives an instruction late, or 0.
    unsigned late_register() const {
        const bool from_coprocessor = (op() == 0x10 || op() == 0x12) && (rs() == 0 || rs() == 2);
        return (op() >= 0x20 && op() <= 0x26) || from_coprocessor ? rt() : 0;
    }

    /// LWL and LWR merge into a register that is still on its way, so theirs does not count.
    bool reads(unsigned reg) const {
        const bool coprocessor = op() == 0x10 || op() == 0x12;
        const bool reads_rs = op() != 2 && op() != 3 && !coprocessor;
        const bool reads_rt = op() == 0 || op() == 4 || op() == 5 || (op() >= 0x28 && op() <= 0x2E) ||
                              (coprocessor && (rs() == 4 || rs() == 6));
        return (reads_rs && rs() == reg) || (reads_rt && rt() == reg);
    }
};

enum class Step : std::uint8_t { kGoOn, kSafe, kHazard };

class Scan {
public:
    explicit Scan(const Listing& listing) : listing_(listing) {}

    Instruction at(std::uint32_t address) const {
        const auto found = listing_.instructions.find(address);
        return {found == listing_.instructions.end() ? 0 : found->second};
    }

    /// Whether any path of `length` instructions after this one meets a hazard. Where a path goes through a register
    /// there is no telling, and the answer is `if_unknown`.
    bool leads_to(std::uint32_t address, int length, const std::function<Step(Instruction)>& judge,
                  bool if_unknown) const {
        if (length == 0) {
            return false;
        }
        const auto through = [&](std::uint32_t next) {
            const Step step = judge(at(next));
            return step == Step::kHazard || (step == Step::kGoOn && leads_to(next, length - 1, judge, if_unknown));
        };
        const Instruction before = at(address - 4);
        if (!before.has_delay_slot()) {
            return through(address + 4);
        }
        if (before.jumps_to_register()) {
            return if_unknown;
        }
        return through(before.target(address - 4)) || (!before.always_branches() && through(address + 4));
    }

    const char* broken_rule(std::uint32_t address) const {
        constexpr int kWriteDelay = 2, kInputsInUse = 15;
        const Instruction here = at(address);
        const auto uses_gte = [](Instruction next) {
            return next.is_gte_command() || next.reads_gte() ? Step::kHazard : Step::kGoOn;
        };
        // A read or another command waits for the GTE. A write does not.
        const auto overwrites = [](Instruction next) {
            return next.writes_gte()                           ? Step::kHazard
                   : next.reads_gte() || next.is_gte_command() ? Step::kSafe
                                                               : Step::kGoOn;
        };
        const auto uses_register = [here](Instruction next) {
            return next.reads(here.late_register()) ? Step::kHazard : Step::kSafe;
        };

        if (!here.is_mips1()) {
            return "not an integer instruction of MIPS I";
        }
        if (here.is_gte_command() && at(address - 4).has_delay_slot()) {
            return "a GTE command in a delay slot";
        }
        if (here.is_gte_command() && leads_to(address, kInputsInUse, overwrites, true)) {
            return "a GTE command whose inputs may be overwritten while it runs";
        }
        // What follows a jump through a register is safe: each command brings two instructions of its own.
        if (here.writes_gte() && leads_to(address, kWriteDelay, uses_gte, false)) {
            return "a write to the GTE that is used too soon";
        }
        if (here.late_register() != 0 && leads_to(address, 1, uses_register, true)) {
            return "a load that is used in its delay slot";
        }
        return nullptr;
    }

private:
    const Listing& listing_;
};

}  // namespace

Listing disassemble(const std::filesystem::path& elf) {
    std::istringstream text(test::run({"mipsel-linux-gnu-objdump", "-dzC", elf.string()}).out);
    Listing listing;
    const auto hex = [](const std::string& digits) {
        return static_cast<std::uint32_t>(std::stoul(digits, nullptr, 16));
    };
    // "80010000 <name>:" and "80010000:\t27bdffe8 \taddiu ..."
    for (std::string line; std::getline(text, line);) {
        if (line.ends_with(">:")) {
            listing.functions[hex(line)] = line.substr(10, line.size() - 12);
        } else if (line.find(":\t") == 8) {
            listing.instructions[hex(line)] = hex(line.substr(10, 8));
        }
    }
    return listing;
}

std::vector<std::string> find_hazards(const Listing& listing) {
    const Scan scan(listing);
    std::vector<std::string> hazards;
    for (const auto& [address, word] : listing.instructions) {
        if (const char* rule = scan.broken_rule(address)) {
            const auto after = listing.functions.upper_bound(address);
            hazards.push_back(fmt::format("{:08X} in {}: {}", address,
                                          after == listing.functions.begin() ? "?" : std::prev(after)->second, rule));
        }
    }
    return hazards;
}

}  // namespace psx::console
