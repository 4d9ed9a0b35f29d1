#include "platform/program/loader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <psxworld/platform/files/input_error.hpp>
#include "machine/executable.hpp"
#include "platform/files/words.hpp"
#include "platform/game/disc_image.hpp"
#include "platform/program/elf_file.hpp"

namespace psx::program {
namespace {

class ImageDisc final : public machine::Disc {
public:
    explicit ImageDisc(game::DiscImage image) : image_(std::move(image)) {}

    std::uint32_t sector_count() const override {
        constexpr std::uint64_t kSectorsIn99Minutes = 99 * 60 * 75;
        return static_cast<std::uint32_t>(std::min(image_.track.size() / kSectorBytes, kSectorsIn99Minutes));
    }

    Sector read(std::uint32_t number) const override {
        // In Mode 2 the subheader stands twice before the data, which begins at 24, or at 8 without sync and header.
        constexpr std::uint32_t kSubheadersBytes = 8;
        const bool is_mode_2 = image_.data_at == 24 || image_.data_at == kSubheadersBytes;
        const std::uint64_t data = std::uint64_t{number} * image_.sector_bytes + image_.data_at;
        Sector sector;
        if (is_mode_2) {
            const files::Bytes bytes = image_.raw.peek(data - kSubheadersBytes, kSubheadersBytes + sector.data.size());
            if (bytes.size() >= kSubheadersBytes) {
                std::copy_n(bytes.begin(), sector.subheader.size(), sector.subheader.begin());
                std::copy(bytes.begin() + kSubheadersBytes, bytes.end(), sector.data.begin());
            }
        } else {
            image_.track.read(std::uint64_t{number} * kSectorBytes, std::span(sector.data).first(kSectorBytes));
        }
        return sector;
    }

private:
    game::DiscImage image_;
};

bool has_extension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::find(extensions, files::lower_case(path.extension().string())) != extensions.end();
}

bool is_executable(std::span<const std::uint8_t> start) {
    constexpr std::string_view kMagic = "PS-X EXE";
    return start.size() >= kMagic.size() && std::ranges::equal(start.first(kMagic.size()), kMagic);
}

/// Gives the file's name to what the machine finds wrong with it.
auto loading(const std::string& name, auto load) {
    try {
        return load();
    } catch (const machine::LoadError& error) {
        throw files::InputError(name, error.what());
    }
}

std::string foreign_file_hint(std::span<const std::uint8_t> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text.empty()) {
        return ": it is empty";
    }
    if (text.starts_with("MZ")) {
        return ": it is a Windows or DOS program";
    }
    return text.starts_with("CPE\1") ? ": it is a CPE file, which PsyQ's CPE2X converts to a PS-EXE" : "";
}

LoadedProgram load_disc(const std::filesystem::path& path) {
    LoadedProgram loaded = {path.string(), Format::kDisc};
    loaded.options.disc = std::make_shared<const ImageDisc>(game::open_disc(path));
    loaded.program = loading(loaded.name, [&loaded] { return machine::read_boot_program(*loaded.options.disc); });
    return loaded;
}

files::Bytes read_bios(const std::filesystem::path& path) {
    files::Bytes bytes = files::read_file(path, kMaxProgramBytes);
    if (bytes.size() != machine::kBiosBytes) {
        throw files::InputError(path.string(), fmt::format("a PlayStation's BIOS has {} bytes, and this file has {}",
                                                           machine::kBiosBytes, bytes.size()));
    }
    return bytes;
}

Symbols read_symbols(const std::filesystem::path& path) {
    files::Bytes bytes = files::read_file(path, kMaxProgramBytes);
    if (!is_elf(bytes)) {
        throw files::InputError(path.string(), "symbols come from an ELF file, and this is none");
    }
    return loading(path.string(), [&bytes] { return read_elf(std::move(bytes)).symbols; });
}

}  // namespace

bool is_meant_as_program(const std::filesystem::path& path) {
    if (std::error_code reported_on_reading; !std::filesystem::is_regular_file(path, reported_on_reading)) {
        return false;
    }
    const files::Bytes start = game::Source::of_file(path).peek(0, 8);
    return is_executable(start) || is_elf(start) || has_extension(path, {".exe", ".psexe", ".ps-exe", ".elf"});
}

bool is_disc(const std::filesystem::path& path) {
    if (has_extension(path, {".cue", ".ccd", ".m3u"})) {
        return true;
    }
    if (std::error_code reported_on_reading;
        !std::filesystem::is_regular_file(path, reported_on_reading) || is_meant_as_program(path)) {
        return false;
    }
    const game::Source file = game::Source::of_file(path);
    game::refuse_compressed_image(file);
    return game::open_disc_image(file).has_value();
}

LoadedProgram parse_program(const std::string& name, files::Bytes bytes) {
    if (is_executable(bytes)) {
        return {name, Format::kExecutable, loading(name, [&bytes] { return machine::read_executable(bytes); })};
    }
    if (!is_elf(bytes)) {
        throw files::InputError(name, "this is not a PS-EXE, an ELF file or a disc image" + foreign_file_hint(bytes));
    }
    return loading(name, [&] {
        ElfFile elf = read_elf(std::move(bytes));
        machine::detail::check_program(elf.program);
        return LoadedProgram{name, Format::kElf, std::move(elf.program), std::move(elf.symbols)};
    });
}

LoadedProgram load_program(const Settings& settings) {
    LoadedProgram loaded =
        is_disc(settings.program)
            ? load_disc(settings.program)
            : parse_program(settings.program.string(), files::read_file(settings.program, kMaxProgramBytes));
    if (!settings.disc.empty() && loaded.format == Format::kDisc) {
        throw files::InputError(settings.disc.string(), "the drive already holds " + loaded.name);
    }
    if (!settings.disc.empty()) {
        loaded.options.disc = std::make_shared<const ImageDisc>(game::open_disc(settings.disc));
    }
    if (!settings.bios.empty()) {
        loaded.options.bios = read_bios(settings.bios);
    }
    if (!settings.symbols.empty()) {
        loaded.symbols = read_symbols(settings.symbols);
    }
    loaded.options.region = settings.region;
    loaded.options.controllers[0] = settings.controller;
    loaded.options.timed_gpu = settings.timed_gpu;
    return loaded;
}

}  // namespace psx::program
