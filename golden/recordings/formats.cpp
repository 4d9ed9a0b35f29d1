#include "golden/recordings/formats.hpp"

namespace psx::golden {
namespace {

constexpr std::string_view kStreamExtension = ".gpu";
constexpr std::string_view kDumpExtension = ".psxgpu";

}  // namespace

bool named_as_recording(const std::filesystem::path& path) {
    const std::string extension = uncompressed_extension(path);
    return extension == kStreamExtension || extension == kDumpExtension;
}

std::unique_ptr<Reader> open_recording(const std::filesystem::path& path) {
    ByteSource source(path);
    if (source.peek(kDumpSignature.size()).starts_with(kDumpSignature) ||
        uncompressed_extension(path) == kDumpExtension) {
        return read_dump(std::move(source));
    }
    return read_stream(std::move(source));
}

std::unique_ptr<Writer> create_recording(const std::filesystem::path& path, DumpMagic magic) {
    return uncompressed_extension(path) == kStreamExtension ? write_stream(path) : write_dump(path, magic);
}

}  // namespace psx::golden
