#include "platform/game/mods.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/game/iroj.hpp"
#include "platform/game/world_places.hpp"

namespace psx::game {
namespace {

/// `top` is the plain path of the mod's own folder, in which a chara.one is taken to be the world's.
ModContents loose_mod(const Listing& all, const std::string& top, const std::string& name) {
    ModContents mod = {world_members(all)};
    if (const ListedFile* chara = find_member(all, top + "chara.one");
        chara != nullptr && find_member(mod.members, chara->path) == nullptr) {
        mod.members.push_back(*chara);
    }
    // A Junction VIII mod may have a folder for each of its options. We do not read which of them are switched on.
    std::map<std::string_view, const ListedFile*> first_named;
    for (const ListedFile& member : mod.members) {
        if (const auto [first, is_new] = first_named.emplace(member.name(), &member); !is_new) {
            mod.warnings.push_back(
                {.file = name,
                 .place = member.path.substr(top.size()),
                 .cause = fmt::format("is not used: {} comes first", first->second->path.substr(top.size()))});
        }
    }
    const auto pictures = std::ranges::count_if(all, [&top](const ListedFile& member) {
        const std::string within = "/" + member.path.substr(top.size());
        return (within.find("/world/dat/") != std::string::npos || within.find("/world/esk/") != std::string::npos) &&
               (within.ends_with(".png") || within.ends_with(".dds"));
    });
    if (pictures != 0) {
        mod.warnings.push_back({.file = name,
                                .cause = fmt::format("{} replacement textures for FFNx or Demaster are not used: "
                                                     "psxworld draws only what fits in the console's VRAM",
                                                     pictures)});
    }
    return mod;
}

}  // namespace

ModContents open_mod(const std::filesystem::path& path) {
    std::error_code reported_on_opening;
    if (std::filesystem::is_regular_file(path, reported_on_opening)) {
        const Source file = Source::of_file(path);
        if (!is_iroj(file)) {
            throw files::InputError(path.string(), "a mod is a folder, or an .iroj archive, which begins with IROS");
        }
        return loose_mod(list_iroj(file), "", path.string());
    }
    const Listing all = list_folder(path, Search::kEverywhere);
    ModContents mod = loose_mod(all, plain_path((full_path(path) / "").string()), path.string());
    if (!mod.members.empty()) {
        return mod;
    }
    // Given the game's own folder, Demaster's copy of the archive is the one meant.
    Listing archives = all;
    std::stable_partition(archives.begin(), archives.end(), [](const ListedFile& member) {
        return member.path.find("/demaster_exp/") != std::string::npos;
    });
    if (const std::vector<WorldPlace> places = places_in_listing(std::move(archives)); !places.empty()) {
        WorldContents contents = places[0].open();
        mod.warnings.insert(mod.warnings.end(), contents.warnings.begin(), contents.warnings.end());
        return {std::move(contents.members), mod.warnings};
    }
    const auto is_packed = [](const ListedFile& member) { return member.name().ends_with(".iroj"); };
    if (std::ranges::count_if(all, is_packed) > 1) {
        throw files::InputError(path.string(), "holds several .iroj archives; give each with a --mod of its own");
    }
    if (const auto packed = std::ranges::find_if(all, is_packed); packed != all.end()) {
        const Source file = packed->open();
        return loose_mod(list_iroj(file), "", file.name());
    }
    return mod;
}

}  // namespace psx::game
