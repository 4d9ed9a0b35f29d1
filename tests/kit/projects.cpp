#include "tests/kit/projects.hpp"

#include <stdexcept>

#include "tests/kit/worlds.hpp"

namespace psx::kit {

MemoryProject MemoryProject::of(const FileSet& world, const std::vector<int>& segments) {
    MemoryProject project;
    mod::unpack_project(game::Game(as_game_files(world)), {}, segments,
                        [&project](const std::string& name, const Bytes& bytes) { project.set(name, bytes); });
    return project;
}

Bytes MemoryProject::bytes(const std::string& name) const { return files.at(name).read_all(UINT32_MAX); }

std::string MemoryProject::text(const std::string& name) const {
    const Bytes content = bytes(name);
    return {content.begin(), content.end()};
}

void MemoryProject::set(const std::string& name, Bytes bytes) {
    files[name] = game::Source::of_bytes(name, std::move(bytes));
}

void MemoryProject::replace(const std::string& name, std::string_view part, std::string_view replacement) {
    std::string content = text(name);
    const std::size_t at = content.find(part);
    if (at == std::string::npos) {
        throw std::invalid_argument(name + " has no " + std::string(part));
    }
    set_text(name, content.replace(at, part.size(), replacement));
}

BuildResult MemoryProject::build() const {
    game::Listing listing;
    for (const auto& file : files) {
        listing.push_back({file.first, [source = file.second] { return source; }});
    }
    mod::ProjectFiles project(listing);
    BuildResult result = {mod::build_project(project)};
    for (const game::Finding& warning : project.warnings()) {
        result.warnings += warning.text() + "\n";
    }
    for (const game::Finding& note : project.notes()) {
        result.notes += note.text() + "\n";
    }
    return result;
}

}  // namespace psx::kit
