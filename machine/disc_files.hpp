// A disc's files as the console's kernel finds them (psx-spx: CDROM ISO File and Directory Descriptors).
// A damaged file system only makes files go missing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <psxworld/machine/machine.hpp>

namespace psx::machine::detail {

struct DiscFile {
    /// As on the disc, such as "MAIN.EXE;1".
    std::string name;
    std::uint32_t first_sector = 0, size = 0;
    bool is_directory = false;
};

/// Reads a disc's directories and files, and counts the sectors that this takes.
class DiscFiles {
public:
    explicit DiscFiles(const Disc& disc) : disc_(disc) {}

    /// `path` is from the root, with either kind of slash. Letter case and the ";1" do not matter.
    std::optional<DiscFile> find(std::string_view path);
    /// Without "." and "..".
    std::vector<DiscFile> list(const DiscFile& directory);
    /// As much of the range as the file and the disc hold.
    std::vector<std::uint8_t> read(const DiscFile& file, std::uint32_t offset, std::uint32_t count);
    /// Throws LoadError.
    Program read_program(std::string_view path);

    std::uint32_t sectors_read() const { return sectors_read_; }

private:
    std::optional<DiscFile> root();

    const Disc& disc_;
    std::uint32_t sectors_read_ = 0;
};

std::string upper_case(std::string_view text);
/// What follows the device in a name such as "cdrom:\MAIN.EXE;1".
std::string_view without_device(std::string_view name);

}  // namespace psx::machine::detail
