#include "platform/game/world_places.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <memory>
#include <set>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/game/archives.hpp"
#include "platform/game/disc_image.hpp"
#include "platform/game/disc_sheet.hpp"
#include "platform/game/disc_world.hpp"

namespace psx::game {
namespace {

namespace fs = std::filesystem;
using Places = std::vector<WorldPlace>;
using SharedListing = std::shared_ptr<const Listing>;

/// One for each language is plenty, and each costs a pass over its listing.
constexpr std::size_t kMaxPlaces = 32;

bool ends_in(std::string_view name, std::initializer_list<std::string_view> endings) {
    return std::any_of(endings.begin(), endings.end(), [name](std::string_view end) { return name.ends_with(end); });
}

bool is_dat_name(std::string_view name) {
    return name == "wmx.obj" || name == "texl.obj" || name == "rail.obj" || is_wmset_name(name);
}
bool is_extra_name(std::string_view name) {
    return name == "wm2field.tbl" || name == "namedic.bin" || name == "kernel.bin";
}
bool is_archive_name(std::string_view name) { return ends_in(name, {".fs", ".fi", ".fl"}); }
bool is_image_name(std::string_view name) {
    return ends_in(name, {".bin", ".iso", ".img", ".mdf", ".chd", ".pbp", ".ecm"}) && !is_extra_name(name);
}

/// `stem` is the plain path less its last two letters, and `known` is one of the three files.
FsArchiveFiles open_triple(const Listing& listing, const std::string& stem, const ListedFile& known) {
    const auto open = [&](const char* extension) {
        const ListedFile* member = find_member(listing, stem + extension);
        if (member == nullptr) {
            throw files::InputError(known.open().name(), fmt::format("the archive is incomplete: {}{} is not beside it",
                                                                     stem.substr(known.folder().size()), extension));
        }
        return member->open();
    };
    return {open("fs"), open("fi"), open("fl")};
}

std::string stem_of(const ListedFile& member) { return member.path.substr(0, member.path.size() - 2); }

WorldPlace archive_place(const SharedListing& listing, const ListedFile& known, const std::string& container) {
    const auto open = [listing, known] {
        const FsArchiveFiles world = open_triple(*listing, stem_of(known), known);
        WorldContents contents = {.members = world_members(list_fs_archive(world.fs, world.fi, world.fl)),
                                  .archive = world};
        if (const ListedFile* main = find_member(*listing, std::string(known.folder()) + "main.fs")) {
            try {
                const FsArchiveFiles others = open_triple(*listing, stem_of(*main), *main);
                for (const ListedFile& member : list_fs_archive(others.fs, others.fi, others.fl)) {
                    if (is_extra_name(member.name())) {
                        contents.members.push_back(member);
                    }
                }
            } catch (const files::InputError& error) {
                contents.warnings.push_back(Finding::of(error, world::Severity::kWarning));
            }
        }
        return contents;
    };
    // The .fl is the file that says what the archive holds.
    const ListedFile* names = find_member(*listing, stem_of(known) + "fl");
    return {(names != nullptr ? *names : known).open().name(), container, known.path, true, open};
}

WorldPlace loose_place(const SharedListing& listing, const ListedFile& known, const std::string& container) {
    const auto open = [listing, folder = std::string(known.folder())] {
        const std::string esk = folder.substr(0, folder.rfind('/', folder.size() - 2) + 1) + "esk/";
        Listing near;
        std::copy_if(listing->begin(), listing->end(), std::back_inserter(near), [&](const ListedFile& member) {
            return member.folder() == folder || member.folder() == esk || member.folder() == folder + "esk/" ||
                   is_extra_name(member.name());
        });
        return WorldContents{world_members(near)};
    };
    std::string name = known.open().name();
    name.resize(name.size() - known.name().size());
    return {name.substr(0, name.find_last_not_of("/: ") + 1), container, known.path, true, open};
}

/// Archives and loose files, whichever comes first. `outer` is such as " in a zzz archive".
Places places_in(Listing members, const std::string& outer) {
    const auto listing = std::make_shared<const Listing>(std::move(members));
    Places places;
    std::set<std::string> seen;
    const auto add = [&](const std::string& key, const ListedFile& member, const std::string& container, auto make) {
        if (places.size() < kMaxPlaces && (places.empty() || places[0].container == container) &&
            seen.insert(key).second) {
            places.push_back(make(listing, member, container));
        }
    };
    for (const ListedFile& member : *listing) {
        if (ends_in(member.path, {"world.fs", "world.fi", "world.fl"})) {
            add(stem_of(member), member, "fs/fi/fl archive" + outer, archive_place);
        } else if (member.name() == "wmx.obj") {
            add(std::string(member.folder()), member, "loose files" + outer, loose_place);
        }
    }
    return places;
}

Places disc_place(const Source& file, const std::string& what, const DiscWorld& disc) {
    return {{.name = file.name(),
             .container = fmt::format("PlayStation {} {}", disc.pal ? "PAL" : "NTSC", what),
             .open = [disc] {
                 return WorldContents{disc.members, disc.overlay, disc.warnings};
             }}};
}

Places require_image(const Source& file) {
    Places places = places_in_image(file);
    if (places.empty()) {
        fail_as_no_disc_image(file);
    }
    return places;
}

/// The first image that has a world. If all fail, the first one's failure is thrown.
Places places_in_images(const Listing& listing) {
    std::exception_ptr failure;
    for (const ListedFile& member : listing) {
        try {
            // A playlist in an install folder is more likely music, and a .ccd has its image beside it.
            const bool cue = member.name().ends_with(".cue");
            if (cue || is_image_name(member.name())) {
                const Source file = member.open();
                if (Places places = cue ? require_image(open_disc_sheet(file.name())) : places_in_image(file);
                    !places.empty()) {
                    return places;
                }
            }
        } catch (const files::InputError&) {
            failure = failure ? failure : std::current_exception();
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
    return {};
}

/// A Remastered install's main.zzz counts unless other files come before it.
Places places_in_install(const Listing& listing) {
    const auto depth = [](std::string_view path) { return std::count(path.begin(), path.end(), '/'); };
    Places places = places_in(listing, "");
    for (const ListedFile& member : listing) {
        if (member.name() == "main.zzz" && (places.empty() || depth(member.path) < depth(places[0].path))) {
            const Source zzz = member.open();
            places = places_in_zzz(zzz);
            if (places.empty()) {
                throw files::InputError(zzz.name(), "lists no world.fs: it is damaged, or another game's");
            }
            break;
        }
    }
    return places;
}

/// Looks in `folder` and the folders above it for the install that it is part of.
Places places_around(fs::path folder) {
    constexpr int kLevels = 4;
    for (int level = 0; level <= kLevels; ++level, folder = folder.parent_path()) {
        // Loose files show no sign of an install, and may be anybody's.
        Listing listing = list_folder(folder, Search::kInstallFolders);
        std::erase_if(listing, [](const ListedFile& member) { return is_dat_name(member.name()); });
        if (Places places = places_in_install(listing); !places.empty()) {
            return places;
        }
    }
    return {};
}

/// `listing` is of `folder`. Adds the folders beside it that belong with it.
Places places_with_neighbors(const fs::path& folder, Listing listing) {
    const fs::path full = full_path(folder);
    const std::string name = plain_path(full.filename().string());
    if (name == "dat" || name == "esk" || name.starts_with("lang-")) {
        const Listing beside = list_folder(full.parent_path(), Search::kInstallFolders);
        listing.insert(listing.end(), beside.begin(), beside.end());
    }
    Places places = places_in_install(listing);
    for (WorldPlace& place : places) {
        place.meant = !name.starts_with("lang-") || place.path.starts_with(plain_path((full / "").string()));
    }
    return places;
}

[[noreturn]] void fail_for_no_world(const fs::path& path) {
    throw files::InputError(path.string(),
                            "no world was found here: there is no wmx.obj, world.fs, main.zzz or disc image");
}

Places places_for_folder(const fs::path& folder) {
    const Listing listing = list_folder(folder, Search::kEverywhere);
    Places places = places_with_neighbors(folder, listing);
    places = places.empty() ? places_in_images(listing) : places;
    for (const ListedFile& member : listing) {
        if (places.empty() && member.name().ends_with(".zzz") && member.name() != "other.zzz") {
            places = places_in_zzz(member.open());
        }
    }
    // A folder with the rest of a world's files is that world, broken, and no reason to look further.
    const bool partial = std::any_of(listing.begin(), listing.end(),
                                     [](const ListedFile& member) { return is_dat_name(member.name()); });
    return places.empty() && !partial ? places_around(full_path(folder).parent_path()) : places;
}

Places places_for_file(const fs::path& path) {
    const std::string name = plain_path(path.filename().string());
    const Source file = Source::of_file(path);
    if (is_disc_sheet_name(name)) {
        return require_image(open_disc_sheet(path));
    }
    const bool loose = is_dat_name(name) || name == "chara.one";
    if (name.ends_with(".zzz")) {
        Places places = places_in_zzz(file);
        return places.empty() && name == "other.zzz" ? places_around(full_path(path).parent_path()) : places;
    }
    if (!loose && !is_archive_name(name)) {
        Places places = is_image_name(name) ? require_image(file) : places_in_image(file);
        return places.empty() ? places_around(full_path(path).parent_path()) : places;
    }

    // The file says which kind is meant, where a folder has both.
    Listing listing = list_folder(path.parent_path(), Search::kInstallFolders);
    std::erase_if(listing, [loose](const ListedFile& member) {
        return member.name().ends_with(".zzz") || is_archive_name(member.name()) == loose;
    });
    if (!loose && !name.starts_with("world.") && !name.starts_with("main.")) {
        const ListedFile known = {plain_path(full_path(path).string()), [file] { return Source(file); }};
        const WorldPlace place = archive_place(std::make_shared<const Listing>(listing), known, "fs/fi/fl archive");
        const Listing members = place.open().members;
        if (std::any_of(members.begin(), members.end(),
                        [](const ListedFile& member) { return member.name() == "wmx.obj"; })) {
            return {place};
        }
    }
    return places_with_neighbors(path.parent_path(), std::move(listing));
}

}  // namespace

Places places_in_listing(Listing listing) { return places_in(std::move(listing), ""); }

Places places_in_zzz(const Source& zzz) { return places_in(list_zzz_archive(zzz), " in a zzz archive"); }

Places places_in_image(const Source& file) {
    refuse_compressed_image(file);
    const std::optional<DiscImage> image = open_disc_image(file);
    if (!image) {
        const std::optional<DiscWorld> bare = read_bare_img(file);
        return bare ? disc_place(file, "IMG file", *bare) : Places();
    }
    Listing listing = list_disc(image->track);
    for (const ListedFile& member : listing) {
        if (member.name().starts_with("ff8disc") && member.name().ends_with(".img")) {
            DiscWorld world = read_disc_img(image->track, member.open());
            const auto is_usa_program = [](const ListedFile& each) { return each.name().starts_with("slus_"); };
            if (const auto program = std::ranges::find_if(listing, is_usa_program); program != listing.end()) {
                world.members.push_back({"main.exe", [source = program->open()] { return source; }});
            }
            return disc_place(file, "disc, " + image->layout, world);
        }
        if (member.name() == "ff8try.img") {
            throw files::InputError(file.name(), "is a demo disc, which is not supported");
        }
    }
    Places places = places_in(std::move(listing), " on a disc, " + image->layout);
    if (places.empty()) {
        throw files::InputError(file.name(),
                                "is a disc without FF8DISC1.IMG to FF8DISC4.IMG: another game's, or damaged");
    }
    return places;
}

bool is_wmset_name(std::string_view name) {
    return name.starts_with("wmset") && name.ends_with(".obj") && (name.size() == 9 || name.size() == 11);
}

Listing world_members(const Listing& listing) {
    std::set<std::string_view> dat_folders;
    for (const ListedFile& member : listing) {
        if (is_dat_name(member.name())) {
            dat_folders.insert(member.folder());
        }
    }
    Listing members;
    Listing second_choices;
    for (const ListedFile& member : listing) {
        const bool chara = member.name() == "chara.one";
        if (is_dat_name(member.name()) || is_extra_name(member.name()) ||
            (chara && (member.folder().ends_with("/esk/") || member.folder() == "esk/"))) {
            members.push_back(member);
        } else if (chara && dat_folders.contains(member.folder())) {
            second_choices.push_back(member);
        }
    }
    members.insert(members.end(), second_choices.begin(), second_choices.end());
    return members;
}

std::vector<WorldPlace> find_world_places(const fs::path& path) {
    std::error_code reported_on_opening;
    Places places = fs::is_directory(path, reported_on_opening) ? places_for_folder(path) : places_for_file(path);
    if (places.empty()) {
        fail_for_no_world(path);
    }
    return places;
}

}  // namespace psx::game
