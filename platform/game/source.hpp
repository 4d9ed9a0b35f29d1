// Bytes that can be read at any offset without being held in memory: a file, a member of an archive, a disc's track.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "platform/files/file_io.hpp"

namespace psx::game {

/// Copies share the bytes, and any number of threads may read at once. Failures throw files::InputError.
class Source {
public:
    /// A Reader is only asked for ranges that lie inside the source.
    using Reader = std::function<void(std::uint64_t offset, std::span<std::uint8_t> into)>;

    Source() = default;
    Source(std::string name, std::uint64_t size, Reader reader);

    static Source of_file(const std::filesystem::path& path);
    static Source of_bytes(std::string name, files::Bytes bytes);

    /// What messages call it, such as "Data/world.fs: wmx.obj".
    const std::string& name() const { return name_; }
    std::uint64_t size() const { return size_; }
    bool holds(std::uint64_t offset, std::uint64_t count) const { return offset <= size_ && count <= size_ - offset; }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const;
    /// Checks the range before it takes memory.
    files::Bytes read(std::uint64_t offset, std::uint64_t count) const;
    /// Reads as much of the range as the source has.
    files::Bytes peek(std::uint64_t offset, std::uint64_t count) const;
    /// Refuses more than `limit` bytes.
    files::Bytes read_all(std::uint64_t limit) const;
    std::uint32_t read_u32(std::uint64_t offset) const;

    /// A range that messages call `member` of this source.
    Source slice(const std::string& member, std::uint64_t offset, std::uint64_t count) const;
    /// All that follows `offset`, under the same name. Empty if `offset` is past the end.
    Source from(std::uint64_t offset) const;
    std::string member_name(const std::string& member) const { return name_ + ": " + member; }

    [[noreturn]] void fail(std::uint64_t offset, const std::string& cause) const;

private:
    void require(std::uint64_t offset, std::uint64_t count) const;

    std::string name_;
    std::uint64_t size_ = 0;
    Reader reader_;
};

}  // namespace psx::game
