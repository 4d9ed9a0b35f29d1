// A script is hidden if, whenever it would run a list, some earlier script is sure to end the walk first.
#include <fmt/format.h>

#include <algorithm>

#include "tools/script/check.hpp"
#include "tools/script/paths.hpp"
#include "world/sim/script/conditions.hpp"

namespace psx::script {
namespace {

/// Whether `wanted` is true whenever `known` is.
bool implies(Instruction known, Instruction wanted, const world::Rules& rules) {
    if (known.op != wanted.op || known.op == Op::kRandom) {
        return false;
    }
    switch (known.op) {
        case Op::kStoryFrom:
        case Op::kXAbove:
        case Op::kYAbove:
            return known.arg >= wanted.arg;
        case Op::kStoryBelow:
        case Op::kXBelow:
        case Op::kYBelow:
            return known.arg <= wanted.arg;
        case Op::kVarBelow:
        case Op::kVarAbove: {
            const bool below = (known.op == Op::kVarBelow) != rules.var_tests_swapped;
            return known.low() == wanted.low() && (below ? known.arg <= wanted.arg : known.arg >= wanted.arg);
        }
        case Op::kPressed:
            return (known.arg & ~wanted.arg) == 0;
        case Op::kVehicle:
            for (int code = 0; code <= UINT8_MAX; ++code) {
                const auto vehicle = static_cast<std::uint8_t>(code);
                if (world::is_in_class(vehicle, known.arg) && !world::is_in_class(vehicle, wanted.arg)) {
                    return false;
                }
            }
            return true;
        default:
            return known.arg == wanted.arg;
    }
}

class Comparer {
public:
    Comparer(world::Bytes bytes, Section section, RuleSet rules)
        : bytes_(bytes), finder_(bytes, section, rules), rules_(world::rules_of(rules)) {}

    std::vector<Problem> run() {
        const world::OffsetList table(bytes_);
        if (table.size() > kMaxCheckedScripts) {
            return {{table.offset(kMaxCheckedScripts),
                     fmt::format("the section has {} scripts, and at most {} can be checked", table.size(),
                                 kMaxCheckedScripts),
                     Problem::Kind::kBeyondLimit}};
        }
        std::vector<Problem> problems;
        for (std::size_t script = 0; script < table.size(); ++script) {
            std::vector<Path> paths = finder_.paths_from(table.offset(script));
            const std::optional<std::size_t> hider = hider_of(paths);
            if (finder_.exhausted()) {
                problems.push_back({table.offset(script),
                                    "the scripts up to here have too many branches to be compared with each other",
                                    Problem::Kind::kBeyondLimit});
                break;
            }
            if (hider) {
                problems.push_back({table.offset(script),
                                    fmt::format("script {} never runs: script {} always hides it", script, *hider),
                                    Problem::Kind::kHidden});
            }
            scripts_.push_back(std::move(paths));
        }
        return problems;
    }

private:
    /// Whether the conditions that `later` has passed rule out every way through `earlier` that lets it be reached.
    bool always_stops(const std::vector<Path>& earlier, const Path& later) {
        const auto is_known = [&](Instruction wanted) {
            return finder_.spend(1 + later.passed.size()) &&
                   std::ranges::any_of(later.passed, [&](Instruction known) { return implies(known, wanted, rules_); });
        };
        return finder_.spend(1) && !earlier.empty() && std::ranges::all_of(earlier, [&](const Path& path) {
                   return finder_.spend(1) && (path.final || std::ranges::any_of(path.failed, is_known));
               });
    }

    /// The last of the scripts that it takes to hide all of `paths`.
    std::optional<std::size_t> hider_of(const std::vector<Path>& paths) {
        std::optional<std::size_t> hider;
        for (const Path& path : paths) {
            if (!path.runs_list) {
                continue;
            }
            const auto found = std::ranges::find_if(
                scripts_, [&](const std::vector<Path>& earlier) { return always_stops(earlier, path); });
            if (found == scripts_.end()) {
                return std::nullopt;
            }
            hider = std::max<std::size_t>(hider.value_or(0), found - scripts_.begin());
        }
        return hider;
    }

    world::Bytes bytes_;
    PathFinder finder_;
    const world::Rules& rules_;
    std::vector<std::vector<Path>> scripts_;
};

}  // namespace

std::vector<Problem> find_hidden_scripts(world::Bytes bytes, Section section, RuleSet rules) {
    return Comparer(bytes, section, rules).run();
}

}  // namespace psx::script
