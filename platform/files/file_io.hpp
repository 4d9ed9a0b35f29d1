// Reading whole files, and writing them so that a failure loses nothing. Failures throw InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace psx::files {

using Bytes = std::vector<std::uint8_t>;

/// Opens a file for binary reading.
std::ifstream open_file(const std::filesystem::path& path);

/// Refuses a file of more than `limit` bytes before reading it.
Bytes read_file(const std::filesystem::path& path, std::uint64_t limit);

/// As read_file, less a leading UTF-8 byte order mark.
std::string read_text(const std::filesystem::path& path, std::uint64_t limit);

/// Throws if the output is one of the inputs.
void refuse_to_overwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

/// A file that is written beside its place, and moved there only by commit(). Makes missing parent folders.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::span<const std::uint8_t> bytes);
    void write(std::string_view text);
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path temporary_;
    std::ofstream stream_;
};

void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace psx::files
