#include "platform/files/file_io.hpp"

#include <fmt/core.h>
#include <cerrno>
#include <cstring>
#include <random>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::files {

std::ifstream open_file(const std::filesystem::path& path) {
    if (std::filesystem::is_directory(path)) {
        throw InputError(path.string(), "is a folder, not a file");
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        throw InputError(path.string(), fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    return stream;
}

Bytes read_file(const std::filesystem::path& path, std::uint64_t limit) {
    std::ifstream stream = open_file(path);
    if (!std::filesystem::is_regular_file(path)) {
        throw InputError(path.string(), "is a pipe or a device, not a file");
    }
    const std::uintmax_t size = std::filesystem::file_size(path);
    if (size > limit) {
        throw InputError(path.string(), fmt::format("has {} bytes; the limit for such a file is {}", size, limit));
    }
    Bytes bytes(size);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        throw InputError(path.string(), fmt::format("offset {}", stream.gcount()), "reading failed");
    }
    return bytes;
}

std::string read_text(const std::filesystem::path& path, std::uint64_t limit) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    const Bytes bytes = read_file(path, limit);
    std::string text(bytes.begin(), bytes.end());
    if (text.starts_with(kByteOrderMark)) {
        text.erase(0, kByteOrderMark.size());
    }
    return text;
}

void refuse_to_overwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs) {
    for (const std::filesystem::path& input : inputs) {
        std::error_code does_not_exist;
        if (std::filesystem::equivalent(output, input, does_not_exist)) {
            throw InputError(output.string(), "is an input too; give the output another name");
        }
    }
}

AtomicFile::AtomicFile(std::filesystem::path path)
    : path_(std::move(path)), temporary_(fmt::format("{}.{:08x}.tmp", path_.string(), std::random_device()())) {
    std::error_code reported_by_open;
    std::filesystem::create_directories(path_.parent_path(), reported_by_open);
    stream_.open(temporary_, std::ios::binary);
    if (!stream_) {
        throw InputError(path_.string(), fmt::format("cannot be written: {}", std::strerror(errno)));
    }
}

AtomicFile::~AtomicFile() {
    std::error_code gone_after_commit;
    std::filesystem::remove(temporary_, gone_after_commit);
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
    write(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

void AtomicFile::write(std::string_view text) { stream_.write(text.data(), static_cast<std::streamsize>(text.size())); }

void AtomicFile::commit() {
    stream_.close();
    std::error_code error(stream_ ? 0 : errno, std::generic_category());
    if (stream_) {
        std::filesystem::rename(temporary_, path_, error);
    }
    if (!stream_ || error) {
        throw InputError(path_.string(), fmt::format("cannot be written: {}", error.message()));
    }
}

void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

void write_file(const std::filesystem::path& path, std::string_view text) {
    write_file(path, std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

}  // namespace psx::files
