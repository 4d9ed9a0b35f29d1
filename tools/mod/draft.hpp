// A world's files while a project's edits are applied to them.
#pragma once

#include <array>
#include <map>
#include <string>

#include "platform/game/game.hpp"
#include "tools/checks/issue.hpp"
#include "tools/script/assemble.hpp"

namespace psx::mod {

using files::Bytes;

struct NamedFile {
    /// Relative, with forward slashes, and made only of our own words and of numbers.
    std::string path;
    Bytes bytes;
};

/// The files in the layout of `demo build`. A file that the game lacks has no bytes.
class WorldFiles {
public:
    /// The five of world::GameFile, and then wm2field.tbl and namedic.bin.
    static constexpr std::size_t kCount = world::kGameFiles.size() + 2;

    /// With no bytes yet. `language` chooses the name of the wmset file.
    explicit WorldFiles(const std::string& language);
    explicit WorldFiles(const game::GameFiles& game);

    std::array<NamedFile, kCount>& all() { return files_; }
    const std::array<NamedFile, kCount>& all() const { return files_; }
    Bytes& operator[](world::GameFile file) { return files_[static_cast<std::size_t>(file)].bytes; }
    const Bytes& operator[](world::GameFile file) const { return files_[static_cast<std::size_t>(file)].bytes; }
    Bytes& field_entrances() { return files_[kCount - 2].bytes; }
    const Bytes& field_entrances() const { return files_[kCount - 2].bytes; }
    Bytes& words() { return files_[kCount - 1].bytes; }
    const Bytes& words() const { return files_[kCount - 1].bytes; }

    /// The view lasts until the next replace().
    world::Bytes section(world::Section which) const;
    /// Every other section keeps its bytes, but may move.
    void replace(world::Section which, Bytes bytes);

    /// The result reads these bytes in place, so it must not outlive them or see them change. Messages call each file
    /// `prefix` and then its path.
    game::GameFiles as_game_files(const std::string& prefix) const;

private:
    std::array<NamedFile, kCount> files_;
};

/// The file of a project, and the line or object in it, that a part of the world came from.
struct Origin {
    std::string file, place;
};

class Origins {
public:
    void add(const checks::Subject& subject, Origin origin) { origins_[subject] = std::move(origin); }
    void add_scripts(world::Section section, const std::string& file, script::SourceMap map);

    /// The origin of the subject, or else of the part that holds it. Nothing if the project left it as it was.
    std::optional<Origin> find(const checks::Subject& subject) const;

private:
    std::map<checks::Subject, Origin> origins_;
    std::map<int, script::SourceMap> scripts_;
};

struct Draft {
    WorldFiles files;
    Origins origins;
};

}  // namespace psx::mod
