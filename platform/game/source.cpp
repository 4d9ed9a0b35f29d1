#include "platform/game/source.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/input_guard.hpp"
#include "platform/files/system.hpp"
#include "world/data/bytes.hpp"

namespace psx::game {
namespace {

class OpenFile {
public:
    explicit OpenFile(const std::filesystem::path& path)
        : name_(path.string()), descriptor_(files::os::open_to_read(path)) {
        if (descriptor_ < 0) {
            throw files::InputError(name_, fmt::format("cannot be read: {}", std::strerror(errno)));
        }
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { ::close(descriptor_); }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const {
        while (!into.empty()) {
            const std::int64_t count = files::os::read_at(descriptor_, offset, into);
            if (count > 0) {
                offset += count;
                into = into.subspan(static_cast<std::size_t>(count));
            } else if (count == 0 || errno != EINTR) {
                throw files::InputError(name_, fmt::format("offset {:#x}", offset),
                                        count == 0 ? "the file has shrunk since it was opened" : std::strerror(errno));
            }
        }
    }

private:
    std::string name_;
    int descriptor_;
};

}  // namespace

Source::Source(std::string name, std::uint64_t size, Reader reader)
    : name_(std::move(name)), size_(size), reader_(std::move(reader)) {}

Source Source::of_file(const std::filesystem::path& path) {
    files::note_input(path);
    // Opening a pipe would wait for ever.
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        throw files::InputError(path.string(), "cannot be read: " + error.message());
    }
    return {path.string(), size,
            [file = std::make_shared<const OpenFile>(path)](std::uint64_t offset, std::span<std::uint8_t> into) {
                file->read(offset, into);
            }};
}

Source Source::of_bytes(std::string name, files::Bytes bytes) {
    const auto held = std::make_shared<const files::Bytes>(std::move(bytes));
    return {std::move(name), held->size(), [held](std::uint64_t offset, std::span<std::uint8_t> into) {
                std::memcpy(into.data(), held->data() + offset, into.size());
            }};
}

void Source::require(std::uint64_t offset, std::uint64_t count) const {
    if (!holds(offset, count)) {
        fail(offset,
             fmt::format("the file is cut short: {} bytes are needed here, and it has {} in all", count, size_));
    }
}

void Source::read(std::uint64_t offset, std::span<std::uint8_t> into) const {
    require(offset, into.size());
    if (!into.empty()) {
        reader_(offset, into);
    }
}

files::Bytes Source::read(std::uint64_t offset, std::uint64_t count) const {
    require(offset, count);
    files::Bytes bytes(static_cast<std::size_t>(count));
    read(offset, bytes);
    return bytes;
}

files::Bytes Source::peek(std::uint64_t offset, std::uint64_t count) const {
    return offset < size_ ? read(offset, std::min(count, size_ - offset)) : files::Bytes();
}

files::Bytes Source::read_all(std::uint64_t limit) const {
    if (size_ > limit) {
        throw files::InputError(name_, fmt::format("has {} bytes; the limit for such a file is {}", size_, limit));
    }
    return read(0, size_);
}

std::uint32_t Source::read_u32(std::uint64_t offset) const { return world::read_u32(read(offset, 4), 0); }

Source Source::slice(const std::string& member, std::uint64_t offset, std::uint64_t count) const {
    if (!holds(offset, count)) {
        fail(offset, fmt::format("the file is cut short or damaged: {} takes {} bytes from here, and it has {} in all",
                                 member, count, size_));
    }
    return {member_name(member), count,
            [reader = reader_, offset](std::uint64_t at, std::span<std::uint8_t> into) { reader(offset + at, into); }};
}

Source Source::from(std::uint64_t offset) const {
    return {name_, size_ - std::min(offset, size_),
            [reader = reader_, offset](std::uint64_t at, std::span<std::uint8_t> into) { reader(offset + at, into); }};
}

void Source::fail(std::uint64_t offset, const std::string& cause) const {
    throw files::InputError(name_, fmt::format("offset {:#x}", offset), cause);
}

}  // namespace psx::game
