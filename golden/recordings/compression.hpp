// Files that may be compressed whole with zstd or xz, read and written a piece at a time. Failures throw
// files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files/file_io.hpp"

namespace psx::golden {

enum class Compression : std::uint8_t { kNone, kZstd, kXz };

/// What the ending of a file's name asks for: .zst, .xz or neither.
Compression compression_by_name(const std::filesystem::path& path);

/// The ending of a file's name before any .zst or .xz, in lower case: ".psxgpu" for "Intro.PSXGPU.zst".
std::string uncompressed_extension(const std::filesystem::path& path);

class Codec;

/// A file's content. The first bytes tell whether it is compressed; the name plays no part.
class ByteSource {
public:
    explicit ByteSource(const std::filesystem::path& path);
    ByteSource(ByteSource&& other) noexcept;
    ~ByteSource();

    /// The next bytes, which stay unread: at least `wanted` (up to 4096) unless the file ends first.
    std::string_view peek(std::size_t wanted = 1);
    /// Moves past `count` of the bytes that peek() showed.
    void consume(std::size_t count) {
        begin_ += count;
        offset_ += count;
    }
    /// Fills `into`. False if the file ends first.
    bool read(std::span<std::byte> into);
    bool skip(std::uint64_t count);

    /// How many bytes of content have been read.
    std::uint64_t offset() const { return offset_; }
    const std::string& name() const { return name_; }

private:
    void read_input();
    void decode_more();

    std::string name_;
    files::InputFile file_;
    std::unique_ptr<Codec> codec_;
    std::vector<std::uint8_t> input_, content_;
    std::span<const std::uint8_t> unread_input_;
    std::uint64_t file_offset_ = 0, offset_ = 0;
    std::size_t begin_ = 0, end_ = 0;
    bool ended_ = false;
};

/// A file that takes its place only when commit() is called.
class ByteSink {
public:
    enum class Effort : std::uint8_t { kQuick, kSmall };

    ByteSink(const std::filesystem::path& path, Compression compression, Effort effort = Effort::kQuick,
             files::AtomicFile::TemporaryNamer namer = nullptr);
    ~ByteSink();

    void write(std::span<const std::byte> bytes);
    void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
    /// Before the first write: how many bytes will be written. A .zst file then says so in its header.
    void promise_size(std::uint64_t size);
    /// Hands all that has been written to the operating system, in a form that can be read back.
    void flush();
    void commit();

private:
    bool encode(std::span<const std::uint8_t>& input, bool last);

    files::AtomicFile file_;
    std::unique_ptr<Codec> codec_;
    std::vector<std::uint8_t> output_;
};

}  // namespace psx::golden
