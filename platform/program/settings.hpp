// Which PlayStation program to run, and on what console. A scenario and the options of `psxworld run` both give these.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include <psxworld/machine/machine.hpp>

namespace psx::program {

struct Settings {
    /// A PS-EXE, an ELF file or a disc image.
    std::filesystem::path program;
    /// These may be empty. `symbols` is an ELF file that names the functions of a PS-EXE or a disc's program.
    std::filesystem::path disc, bios, symbols;
    machine::Region region = machine::Region::kNtsc;
    machine::Controller controller = machine::Controller::kDigital;
    bool timed_gpu = false;
};

/// What users call each machine::Region and machine::Controller, by its number.
inline constexpr std::array<std::string_view, 2> kRegionNames = {"ntsc", "pal"};
inline constexpr std::array<std::string_view, 3> kControllerNames = {"none", "digital", "analog"};

}  // namespace psx::program
