// The three things that the script commands read: a whole wmset file, one raw section, or a source.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/script/assemble.hpp"

namespace psx::script {

class WmsetFile {
public:
    /// Throws files::InputError if the bytes are not a wmset file.
    WmsetFile(std::vector<std::uint8_t> bytes, std::string name);

    /// A raw script section may start with 48 offsets too, but an opcode follows them.
    static bool looks_like_one(world::Bytes bytes);

    const std::string& name() const { return name_; }
    world::Bytes section(Section which) const;
    /// This file with the assembly's sections and texts in it. Every other section keeps its bytes.
    std::vector<std::uint8_t> with(const Assembly& assembly) const;

private:
    std::vector<std::uint8_t> bytes_;
    std::string name_;
    world::WmsetLayout layout_{};
};

struct ScriptFile {
    std::string name;
    Assembly scripts;
    std::optional<WmsetFile> wmset;
    bool is_source = false;

    /// Such as "line 3, column 5" or "section events, offset 0x40".
    std::string describe(Section section, std::uint32_t offset) const;
};

struct Reading {
    /// Which section a raw file holds (events, if unset), or the only section to take from a file of several.
    std::optional<Section> section;
    /// The file is a raw section, whatever it looks like.
    bool raw = false;
};

/// These throw files::InputError.
ScriptFile read_script_file(const std::filesystem::path& path, const Reading& reading);
/// All four script sections of a wmset file, or `only` one.
ScriptFile scripts_of(const WmsetFile& wmset, std::optional<Section> only);

}  // namespace psx::script
