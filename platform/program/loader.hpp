// Reads a program's files. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include <psxworld/machine/machine.hpp>
#include "platform/files/file_io.hpp"
#include "platform/program/settings.hpp"
#include "platform/program/symbols.hpp"

namespace psx::program {

/// Debug information can make an ELF file far larger than the RAM.
inline constexpr std::uint64_t kMaxProgramBytes = 256 << 20;

enum class Format : std::uint8_t { kExecutable, kElf, kDisc };

struct LoadedProgram {
    /// For messages.
    std::string name;
    Format format = Format::kExecutable;
    machine::Program program;
    Symbols symbols;
    machine::Options options;
};

/// Whether a file is a PS-EXE or an ELF file by its first bytes or, if those are damaged, is named as one.
bool is_meant_as_program(const std::filesystem::path& path);

/// Goes by the name for a cue sheet and its kin, and by the content for an image.
bool is_disc(const std::filesystem::path& path);

/// A PS-EXE or an ELF file that has been read already.
LoadedProgram parse_program(const std::string& name, files::Bytes bytes);

/// A machine can be made of the result without fail.
LoadedProgram load_program(const Settings& settings);

}  // namespace psx::program
