// A linked MIPS ELF file as a program, read with libelf.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <psxworld/machine/machine.hpp>
#include "platform/program/symbols.hpp"

namespace psx::program {

struct ElfFile {
    machine::Program program;
    Symbols symbols;
};

bool is_elf(std::span<const std::uint8_t> start);

/// Throws machine::LoadError.
ElfFile read_elf(std::vector<std::uint8_t> file);

}  // namespace psx::program
