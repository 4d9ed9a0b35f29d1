#include "tools/mod/scripts.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "tools/script/check.hpp"
#include "tools/script/disassemble.hpp"

namespace psx::mod {

void unpack_scripts(const WorldFiles& world, const Emit& emit) {
    const script::Glossary glossary = {world::OffsetList(world.section(world::Section::kTexts)),
                                       world::OffsetList(world.section(world::Section::kPlaceNames))};
    for (const auto& [section, name] : script::kScriptSections) {
        const std::string source =
            script::source_header(world::RuleSet::kRetail) +
            script::disassemble(world.section(section), section, world::RuleSet::kRetail, glossary);
        emit(fmt::format("scripts/{}.wms", name), Bytes(source.begin(), source.end()));
    }
}

ScriptStrings build_scripts(ProjectFiles& project, Draft& draft) {
    ScriptStrings strings;
    std::map<world::Section, std::string> source_of;
    for (const std::string& name : project.names_in("scripts/", {".wms"})) {
        const std::string title = project.title(name);
        script::Assembly assembly = script::assemble(project.read_text(name).value_or(""), title);
        for (auto& [section, bytes] : assembly.sections) {
            if (const auto [first, is_new] = source_of.emplace(section, title); !is_new) {
                project.fail(name, "",
                             fmt::format("section {} is also in {}, and one of the two would be dropped; put all of a "
                                         "section's scripts in one file",
                                         script::name_of(section), first->second));
            }
            if (bytes.size() % 4 != 0) {
                project.fail(name, "",
                             fmt::format("the length of section {} is not a multiple of 4", script::name_of(section)));
            }
            if (const std::string dropped = script::dropped_scripts(draft.files.section(section), bytes, section);
                !dropped.empty()) {
                project.warn(name, "", dropped);
            }
            draft.origins.add_scripts(section, title, std::move(assembly.maps[section]));
            draft.files.replace(section, std::move(bytes));
        }
        for (const auto& [number, bytes] : assembly.texts) {
            const Origin origin = {title, assembly.text_places[number].describe()};
            if (const auto [first, is_new] = strings.try_emplace(number, bytes, origin); !is_new) {
                project.fail(name, origin.place,
                             fmt::format("text {} is also defined in {}", number, first->second.second.file));
            }
        }
    }
    return strings;
}

}  // namespace psx::mod
