#include "tools/mod/draft.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "tools/script/script_file.hpp"

namespace psx::mod {
namespace {

/// Room for every segment that the terrain file can have, and more.
constexpr std::uint64_t kMaxWorldFileBytes = 64 << 20;

/// The two letters in the name of that language's wmset file.
std::string wmset_suffix(const std::string& language) {
    if (language.size() != 2 || language == "en" ||
        !std::ranges::all_of(language, [](char c) { return c >= 'a' && c <= 'z'; })) {
        return "us";
    }
    return language == "de" ? "gr" : language == "es" ? "sp" : language;
}

}  // namespace

WorldFiles::WorldFiles(const std::string& language)
    : files_({{{"world/dat/wmx.obj"},
               {"world/dat/texl.obj"},
               {"world/dat/rail.obj"},
               {fmt::format("world/dat/wmset{}.obj", wmset_suffix(language))},
               {"world/esk/chara.one"},
               {"wm2field.tbl"},
               {"namedic.bin"}}}) {}

WorldFiles::WorldFiles(const game::GameFiles& game) : WorldFiles(game.language) {
    const auto read = [](const game::Source& source) {
        return source.size() == 0 ? Bytes() : source.read_all(kMaxWorldFileBytes);
    };
    for (const world::GameFile file : world::kGameFiles) {
        (*this)[file] = read(game[file]);
    }
    field_entrances() = read(game.entrances.value_or(game::Source()));
    words() = read(game.words.value_or(game::Source()));
}

world::Bytes WorldFiles::section(world::Section which) const {
    const world::Bytes wmset = (*this)[world::GameFile::kWmset];
    const auto index = static_cast<std::size_t>(which);
    const std::size_t end = index + 1 < world::kWmsetSections ? world::read_u32(wmset, 4 * index + 4) : wmset.size();
    return wmset.first(end).subspan(world::read_u32(wmset, 4 * index));
}

void WorldFiles::replace(world::Section which, Bytes bytes) {
    script::Assembly change;
    change.sections[which] = std::move(bytes);
    Bytes& wmset = (*this)[world::GameFile::kWmset];
    wmset = script::WmsetFile(wmset, world::file_name(world::GameFile::kWmset)).with(change);
}

game::GameFiles WorldFiles::as_game_files(const std::string& prefix) const {
    const auto source_of = [&prefix](const NamedFile& file) {
        const world::Bytes bytes = file.bytes;
        return game::Source(
            prefix + file.path, bytes.size(), [bytes](std::uint64_t offset, std::span<std::uint8_t> into) {
                std::ranges::copy(bytes.subspan(static_cast<std::size_t>(offset), into.size()), into.begin());
            });
    };
    game::GameFiles game;
    for (std::size_t i = 0; i < game.world.size(); ++i) {
        game.world[i] = source_of(files_[i]);
    }
    if (!words().empty()) {
        game.words = source_of(files_.back());
    }
    return game;
}

void Origins::add_scripts(world::Section section, const std::string& file, script::SourceMap map) {
    add(checks::Subject::section(section), {file, ""});
    scripts_[static_cast<int>(section)] = std::move(map);
}

std::optional<Origin> Origins::find(const checks::Subject& subject) const {
    if (const auto entry = origins_.find({subject.file, subject.part, subject.entry});
        entry != origins_.end() && !subject.offset) {
        return entry->second;
    }
    const auto part = origins_.find({subject.file, subject.part});
    if (part == origins_.end()) {
        return std::nullopt;
    }
    Origin origin = part->second;
    if (const auto map = scripts_.find(subject.part); subject.offset && map != scripts_.end()) {
        const auto after = map->second.places.upper_bound(*subject.offset);
        origin.place = after == map->second.places.begin() ? "" : std::prev(after)->second.describe();
    } else if (subject.entry != checks::Subject::kWhole) {
        // What describe() says after the part, such as ", block 5, triangle 17".
        const std::string within =
            subject.describe().substr(checks::Subject{subject.file, subject.part}.describe().size());
        origin.place = origin.place.empty() ? within.substr(2) : origin.place + within;
    }
    return origin;
}

}  // namespace psx::mod
