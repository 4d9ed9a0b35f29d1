#include "platform/game/game_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <set>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/game/world_places.hpp"

namespace psx::game {
namespace {

/// Our spelling, then those of the game's files and folders.
constexpr std::array<std::array<std::string_view, 4>, 6> kLanguageSpellings = {{
    {"en", "us", "eng", "english"},
    {"fr", "fr", "fre", "french"},
    {"de", "gr", "ger", "german"},
    {"it", "it", "ita", "italian"},
    {"es", "sp", "spa", "spanish"},
    {"jp", "ja", "jpn", "japanese"},
}};

/// A translation's own code is left as it is.
std::string language_code(std::string_view spelling) {
    for (const auto& spellings : kLanguageSpellings) {
        if (std::find(spellings.begin(), spellings.end(), spelling) != spellings.end()) {
            return std::string(spellings[0]);
        }
    }
    return std::string(spelling);
}

/// Empty for a plain wmset.obj, and for other files.
std::string language_of_file(std::string_view name) {
    return is_wmset_name(name) ? language_code(name.substr(5, name.size() - 9)) : "";
}

/// From a lang-XX folder that the world is directly in, or unpacked below.
std::string language_of_place(const WorldPlace& place) {
    const std::string path = "/" + place.path;
    const std::size_t at = path.rfind("/lang-");
    return at == std::string::npos || path.find('/', at + 1) != at + 8 ? "" : language_code(path.substr(at + 6, 2));
}

std::set<std::string> languages_in(const Listing& members) {
    std::set<std::string> languages;
    for (const ListedFile& member : members) {
        languages.insert(language_of_file(member.name()));
    }
    languages.erase("");
    return languages;
}

const WorldPlace& choose_place(const std::vector<WorldPlace>& places, const std::string& language) {
    for (const WorldPlace& place : places) {
        if (language.empty() ? place.meant && language_of_place(place) == "en" : language_of_place(place) == language) {
            return place;
        }
    }
    std::set<std::string> languages;
    for (const WorldPlace& place : language.empty() ? std::span<const WorldPlace>() : places) {
        languages.merge(languages_in(place.open().members));
        languages.insert(language_of_place(place));
        if (languages.contains(language)) {
            return place;
        }
    }
    languages.erase("");
    if (!languages.empty()) {
        throw files::InputError(places[0].name, fmt::format("the game has no language \"{}\"; it has: {}", language,
                                                            fmt::join(languages, ", ")));
    }
    return places[0];
}

const ListedFile* member_named(const Listing& members, std::string_view name) {
    const auto found = std::find_if(members.begin(), members.end(),
                                    [name](const ListedFile& member) { return member.name() == name; });
    return found == members.end() ? nullptr : &*found;
}

const ListedFile* wmset_in(const Listing& members, const std::string& language) {
    const auto found = std::find_if(members.begin(), members.end(), [&](const ListedFile& member) {
        return is_wmset_name(member.name()) && language_of_file(member.name()) == language;
    });
    return found == members.end() ? nullptr : &*found;
}

/// A plain wmset.obj is a leftover that the PC game never loads, so it comes last.
const ListedFile* best_wmset(const Listing& members, const std::string& language) {
    const std::set<std::string> languages = languages_in(members);
    for (const std::string& choice : {language, std::string("en")}) {
        if (languages.contains(choice)) {
            return wmset_in(members, choice);
        }
    }
    return wmset_in(members, languages.empty() ? "" : *languages.begin());
}

/// The files of one world, with mods laid over them. Only the topmost of each is ever opened.
class Layers {
public:
    Layers(Listing members, const ListedFile* wmset) {
        wmset_ = wmset != nullptr ? std::optional(*wmset) : std::nullopt;
        members_ = std::move(members);
    }

    void add_mod(const ModContents& contents, GameFiles& found) {
        const Listing& mod = contents.members;
        found.warnings.insert(found.warnings.end(), contents.warnings.begin(), contents.warnings.end());
        const ListedFile* wmset = found.language.empty() ? best_wmset(mod, "") : wmset_in(mod, found.language);
        if (wmset != nullptr) {
            wmset_ = *wmset;
        } else if (best_wmset(mod, "") != nullptr) {
            found.warnings.push_back({.file = best_wmset(mod, "")->open().name(),
                                      .cause = fmt::format("is not used: the game's language is {}", found.language)});
        }
        members_.insert(members_.begin(), mod.begin(), mod.end());
    }

    const ListedFile* operator[](world::GameFile file) const {
        if (file == world::GameFile::kWmset) {
            return wmset_ ? &*wmset_ : nullptr;
        }
        return member_named(members_, world::file_name(file));
    }

    std::optional<Source> open_extra(std::string_view name, std::vector<Finding>& warnings) const {
        try {
            const ListedFile* member = member_named(members_, name);
            return member != nullptr ? std::optional(member->open()) : std::nullopt;
        } catch (const files::InputError& error) {
            warnings.push_back(Finding::of(error, world::Severity::kWarning));
            return std::nullopt;
        }
    }

private:
    Listing members_;
    std::optional<ListedFile> wmset_;
};

void open_world_files(const Layers& layers, const WorldPlace& place, GameFiles& found) {
    for (const world::GameFile file : world::kGameFiles) {
        if (const ListedFile* member = layers[file]) {
            found[file] = member->open();
            if (found[file].size() == 0) {
                throw files::InputError(found[file].name(), "the file is empty");
            }
        } else if (file == world::GameFile::kWmx || file == world::GameFile::kWmset) {
            throw files::InputError(place.name, fmt::format("{} is missing", world::file_name(file)));
        } else {
            found.warnings.push_back(
                {.file = place.name,
                 .cause = fmt::format("{} is missing; the world goes on without it", world::file_name(file))});
        }
    }
}

}  // namespace

FileNames GameFiles::names() const {
    FileNames names;
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = world[i].name().empty() ? world::file_name(world::kGameFiles[i]) : world[i].name();
    }
    return names;
}

GameFiles find_game_files(const GameOptions& options) {
    const std::vector<WorldPlace> places = find_world_places(options.path);
    const std::string asked = language_code(plain_path(options.language));
    const WorldPlace& place = choose_place(places, asked);
    const WorldContents contents = place.open();

    const std::string named = plain_path(options.path.filename().string());
    const ListedFile* wmset = asked.empty() && is_wmset_name(named) ? member_named(contents.members, named) : nullptr;
    const std::string wanted = asked.empty() ? language_of_place(place) : asked;
    wmset = wmset != nullptr ? wmset : best_wmset(contents.members, wanted);

    GameFiles found = {.container = place.container,
                       .language = wmset != nullptr ? language_of_file(wmset->name()) : "",
                       .overlay = contents.overlay,
                       .warnings = contents.warnings,
                       .archive = contents.archive};
    // A disc does not tell its language, so the user's word stands. It chooses among a mod's files.
    found.language = found.language.empty() ? wanted : found.language;
    std::set<std::string> languages = languages_in(contents.members);
    for (const WorldPlace& other : places) {
        languages.insert(language_of_place(other));
    }
    languages.erase("");
    found.languages.assign(languages.begin(), languages.end());

    Layers layers(contents.members, wmset);
    for (const std::filesystem::path& mod : options.mods) {
        const std::optional<ModContents> project = options.open_project ? options.open_project(mod) : std::nullopt;
        const ModContents files = project ? *project : open_mod(mod);
        layers.add_mod(files, found);
        if (files.members.empty() && !project) {
            found.warnings.push_back({.file = mod.string(), .cause = "the mod has none of the world's files"});
        }
    }
    open_world_files(layers, place, found);
    found.entrances = layers.open_extra("wm2field.tbl", found.warnings);
    found.words = layers.open_extra("namedic.bin", found.warnings);
    found.kernel = layers.open_extra("kernel.bin", found.warnings);
    found.main_program = layers.open_extra("main.exe", found.warnings);
    found.use_overlay = options.disc_constants;
    return found;
}

}  // namespace psx::game
