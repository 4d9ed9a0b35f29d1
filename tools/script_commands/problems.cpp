#include "tools/script_commands/problems.hpp"

#include <algorithm>

#include "tools/checks/script_rules.hpp"
#include "tools/checks/text_rules.hpp"
#include "tools/writers/wmset.hpp"
#include "tools/writers/wmx.hpp"

namespace psx::script {
namespace {

Counts counts_of(const WmsetFile& wmset, const Assembly& assembly) {
    const std::size_t new_texts = assembly.texts.empty() ? 0 : assembly.texts.rbegin()->first + 1;
    return {std::max(world::OffsetList(wmset.section(Section::kTexts)).size(), new_texts),
            world::section_records<world::SpawnPlace>(wmset.section(Section::kSpawnPlaces)).size(),
            world::OffsetList(wmset.section(Section::kRigidModels)).size()};
}

/// Enough of a game to load a wmset file by itself.
game::GameFiles game_without_terrain() {
    game::GameFiles files;
    files[world::GameFile::kWmx] = {
        "wmx.obj", world::kFileSegments * world::kSegmentBytes,
        [segment = writers::write_segment({})](std::uint64_t, std::span<std::uint8_t> into) {
            std::copy_n(segment.begin(), std::min(into.size(), segment.size()), into.begin());
        }};
    return files;
}

/// The issues that show only once the scripts and their strings are part of a world.
checks::Issues issues_in_world(const ScriptFile& file, RuleSet rules, const Surroundings& surroundings) {
    const WmsetFile base = surroundings.wmset.value_or(WmsetFile(writers::write_wmset({}), file.name));
    Assembly assembly = file.scripts;
    std::erase_if(assembly.sections, [](const auto& section) { return section.second.size() % 4 != 0; });
    game::GameFiles files = surroundings.game.value_or(game_without_terrain());
    files[world::GameFile::kWmset] = game::Source::of_bytes(file.name, base.with(assembly));
    const game::Game game = game::Game::examine(std::move(files));
    checks::Issues issues;
    if (game.findings().first_error() == nullptr) {
        checks::check_text_sizes(game.data(), issues);
        if (surroundings.game && rules == RuleSet::kRetail) {
            checks::check_triggers(game.data(), assets::Terrain(game), issues);
        }
    }
    return issues;
}

}  // namespace

std::vector<PlacedProblem> find_problems(const ScriptFile& file, RuleSet rules, const Surroundings& surroundings) {
    const Assembly& assembly = file.scripts;
    const Counts counts = surroundings.wmset ? counts_of(*surroundings.wmset, assembly) : Counts();
    std::vector<PlacedProblem> problems;
    for (const auto& [section, bytes] : assembly.sections) {
        for (const Problem& problem : check(bytes, section, rules, counts)) {
            problems.push_back({file.describe(section, problem.offset), problem.cause, problem.kind});
        }
        const std::string dropped =
            surroundings.wmset ? dropped_scripts(surroundings.wmset->section(section), bytes, section) : "";
        if (file.is_source && !dropped.empty()) {
            problems.push_back({file.describe(section, 0), dropped});
        }
    }
    for (const checks::Issue& issue : issues_in_world(file, rules, surroundings)) {
        const auto section = static_cast<Section>(issue.subject.part);
        const auto text = assembly.text_places.find(issue.subject.entry);
        if (issue.subject.offset && assembly.sections.contains(section)) {
            problems.push_back({file.describe(section, *issue.subject.offset), issue.cause});
        } else if (section == Section::kTexts && text != assembly.text_places.end()) {
            problems.push_back({text->second.describe(), issue.cause});
        } else if (!issue.subject.offset && file.wmset) {
            problems.push_back({issue.subject.describe(), issue.cause});
        }
    }
    return problems;
}

}  // namespace psx::script
