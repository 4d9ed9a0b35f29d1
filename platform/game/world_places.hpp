// Finding the worlds that a path may mean.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "platform/game/archives.hpp"
#include "platform/game/findings.hpp"
#include "platform/game/listing.hpp"

namespace psx::game {

/// The files of one world, under any folders.
struct WorldContents {
    Listing members;
    std::optional<Source> overlay;
    std::vector<Finding> warnings;
    /// The PC archive that the members are in, if they are.
    std::optional<FsArchiveFiles> archive;
};

/// A folder, archive or disc that holds a world.
struct WorldPlace {
    /// What messages call it.
    std::string name;
    std::string container;
    /// Plain, and with the lang-XX folder if there is one.
    std::string path;
    /// Whether it is at or below the path that the user gave, and not merely near it.
    bool meant = true;
    std::function<WorldContents()> open;
};

/// The best match, then its peers in other languages. Throws files::InputError if there is none.
std::vector<WorldPlace> find_world_places(const std::filesystem::path& path);

/// These give none if there is no world inside, or the file is no disc image at all.
std::vector<WorldPlace> places_in_listing(Listing listing);
std::vector<WorldPlace> places_in_zzz(const Source& zzz);
std::vector<WorldPlace> places_in_image(const Source& file);

/// The world's own files among loose ones: chara.one is also the name of hundreds of field files.
Listing world_members(const Listing& listing);

bool is_wmset_name(std::string_view name);

}  // namespace psx::game
