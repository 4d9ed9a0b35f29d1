#include "tools/mod/project_files.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <algorithm>

#include "platform/files/words.hpp"

namespace psx::mod {
namespace {

std::string hash_of(const Bytes& bytes) { return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size())); }

game::Listing relative_listing(const std::filesystem::path& folder) {
    game::Listing listing = game::list_folder(folder, game::Search::kEverywhere);
    const std::size_t prefix = game::plain_path((game::full_path(folder) / "").string()).size();
    for (game::ListedFile& member : listing) {
        member.path.erase(0, prefix);
    }
    return listing;
}

bool has_ending(std::string_view name, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [name](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace

std::string hash_line(const std::string& name, const Bytes& bytes) {
    return fmt::format("{} {}\n", hash_of(bytes), name);
}

ProjectFiles::ProjectFiles(const std::filesystem::path& folder) : ProjectFiles(relative_listing(folder)) {}

ProjectFiles::ProjectFiles(const game::Listing& members) {
    for (const game::ListedFile& member : members) {
        if (!members_.emplace(member.path, member).second) {
            fail(member.path, "",
                 fmt::format("{} has the same name in another letter case; remove one", member.open().name()));
        }
    }
    const std::string list = read_text(std::string(kHashList)).value_or("");
    for (const std::string_view line : files::split_words(list, "\r\n")) {
        if (const std::vector<std::string_view> words = files::split_words(line); words.size() == 2) {
            listed_hashes_.emplace(words[1], words[0]);
        }
    }
}

std::vector<std::string> ProjectFiles::names_in(std::string_view folder,
                                                std::initializer_list<std::string_view> endings) const {
    std::vector<std::string> names;
    for (const auto& [name, member] : members_) {
        if (member.folder() == folder && has_ending(name, endings)) {
            names.push_back(name);
        }
    }
    return names;
}

std::string ProjectFiles::title(const std::string& name) const {
    const auto found = members_.find(name);
    return found == members_.end() ? name : found->second.open().name();
}

std::optional<game::Source> ProjectFiles::open(const std::string& name) {
    const auto found = members_.find(name);
    if (found == members_.end()) {
        return std::nullopt;
    }
    used_.insert(name);
    return found->second.open();
}

std::optional<Bytes> ProjectFiles::read(const std::string& name) {
    const std::optional<game::Source> source = open(name);
    return source ? std::optional(source->read_all(kMaxProjectFileBytes)) : std::nullopt;
}

std::optional<std::string> ProjectFiles::read_text(const std::string& name) {
    const std::optional<game::Source> source = open(name);
    return source ? std::optional(files::text_of(source->read_all(kMaxProjectTextBytes), source->name()))
                  : std::nullopt;
}

std::optional<Bytes> ProjectFiles::read_if_edited(const std::string& name) {
    std::optional<Bytes> bytes = read(name);
    if (bytes && listed_hashes_.contains(name) && !differs_from_list(name, *bytes)) {
        return std::nullopt;
    }
    return bytes;
}

bool ProjectFiles::differs_from_list(const std::string& name, const Bytes& bytes) const {
    const auto listed = listed_hashes_.find(name);
    return listed != listed_hashes_.end() && listed->second != hash_of(bytes);
}

void ProjectFiles::fail(const std::string& name, const std::string& place, const std::string& cause) const {
    throw files::InputError(title(name), place, cause);
}

void ProjectFiles::warn(const std::string& name, const std::string& place, const std::string& cause) {
    warnings_.push_back({.file = title(name), .place = place, .cause = cause});
}

void ProjectFiles::note(const std::string& name, const std::string& text) {
    notes_.push_back({.file = title(name), .cause = text});
}

void ProjectFiles::warn_of_unused_files() {
    for (const auto& [name, member] : members_) {
        const bool in_our_folder =
            has_ending(member.folder(), {"terrain/", "models/", "textures/", "tables/", "text/", "scripts/"}) &&
            std::ranges::count(name, '/') == 1;
        const bool looks_meant =
            has_ending(name, {".glb", ".gltf", ".png", ".csv", ".tsv", ".wms", ".xlsx", ".ods", ".jpg"});
        if (member.folder() == "previews/") {
            if (differs_from_list(name, read(name).value_or(Bytes()))) {
                warn(name, "",
                     "is only a preview for 3D editors, so the change is not used; paint the files in textures/");
            }
        } else if (!used_.contains(name) && looks_meant && (in_our_folder || member.folder().empty())) {
            warn(name, "", "is not used: a project has no file of this name here");
        }
    }
}

}  // namespace psx::mod
