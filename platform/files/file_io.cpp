#include "platform/files/file_io.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <optional>
#include <utility>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/cleanup.hpp"
#include "platform/files/destination.hpp"
#include "platform/files/folders.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/system.hpp"
#include "platform/files/text.hpp"

namespace psx::files {
namespace {

constexpr int kMillisecondsToWaitForWriter = 2000;
constexpr std::size_t kPipePieceBytes = 1 << 16;
constexpr std::size_t kMostBytesAtOnce = 1 << 30;
/// How much of an output's name its temporary file repeats. The rest of a name's 255 bytes is for the ending.
constexpr std::size_t kTemporaryNameBytes = 200;

std::string reason(int error) { return std::generic_category().message(error); }

std::filesystem::path temporary_beside(const std::filesystem::path& file) {
    const std::string start = file.filename().string().substr(0, kTemporaryNameBytes);
    return file.parent_path() / os::path_of(fmt::format("{}.{}.tmp", start, random_name()));
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) : name_(path.string()) {
    note_input(path);
    descriptor_ = os::open_to_read(path);
    if (descriptor_ < 0) {
        throw InputError(name_, errno == EISDIR ? "is a folder, not a file" : "cannot be read: " + reason(errno));
    }
    awaits_writer_ = os::is_fifo(descriptor_);
}

InputFile::InputFile(InputFile&& other) noexcept
    : name_(std::move(other.name_)),
      descriptor_(std::exchange(other.descriptor_, -1)),
      awaits_writer_(other.awaits_writer_),
      ended_(other.ended_),
      offset_(other.offset_) {}

InputFile::~InputFile() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

/// If a writer is there after the wait, however slow, read() waits for its bytes. If none is, read() finds the end.
void InputFile::wait_for_writer() { awaits_writer_ = !os::wait_for_input(descriptor_, kMillisecondsToWaitForWriter); }

std::size_t InputFile::read(std::span<std::uint8_t> into) {
    if (awaits_writer_) {
        wait_for_writer();
    }
    std::size_t filled = 0;
    while (filled < into.size() && !ended_) {
        const auto wanted = static_cast<unsigned>(std::min(into.size() - filled, kMostBytesAtOnce));
        const ssize_t count = ::read(descriptor_, into.data() + filled, wanted);
        if (count < 0 && errno != EINTR) {
            throw InputError(name_, fmt::format("offset {}", offset_ + filled), "reading failed: " + reason(errno));
        }
        ended_ = count == 0;
        filled += std::max<ssize_t>(count, 0);
    }
    if (std::exchange(awaits_writer_, false) && filled == 0 && ended_) {
        throw InputError(name_, "is a pipe that no program writes to, not a file");
    }
    offset_ += filled;
    return filled;
}

Bytes read_file(const std::filesystem::path& path, std::uint64_t limit) {
    InputFile file(path);
    const std::filesystem::file_status status = std::filesystem::status(path);
    if (!is_regular_file(status) && !is_fifo(status)) {
        throw InputError(path.string(), "is a device, not a file");
    }
    const std::uintmax_t size = is_fifo(status) ? 0 : std::filesystem::file_size(path);
    if (size > limit) {
        throw InputError(path.string(), fmt::format("has {} bytes; the limit for such a file is {}", size, limit));
    }
    Bytes bytes;
    for (auto room = static_cast<std::size_t>(size) + 1; !file.ended(); room = kPipePieceBytes) {
        const std::size_t filled = bytes.size();
        bytes.resize(filled + room);
        bytes.resize(filled + file.read(std::span(bytes).subspan(filled)));
        if (bytes.size() > limit) {
            throw InputError(path.string(), fmt::format("has more bytes than the limit for such a file, {}", limit));
        }
    }
    return bytes;
}

std::string text_of(std::span<const std::uint8_t> bytes, const std::string& name) {
    std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    text.remove_prefix(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    if (const std::string_view good = text.substr(0, utf8_length(text)); good.size() < text.size()) {
        throw InputError(name, fmt::format("line {}", std::ranges::count(good, '\n') + 1), std::string(kNotUtf8));
    }
    return std::string(text);
}

std::string read_text(const std::filesystem::path& path, std::uint64_t limit) {
    return text_of(read_file(path, limit), path.string());
}

struct AtomicFile::Parts {
    std::string name;
    Destination destination;
    std::filesystem::path temporary;
    std::optional<Cleanup> temporary_removal;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream = {nullptr, [](std::FILE* file) { return fclose(file); }};
    int first_error = 0;

    [[noreturn]] void fail(int error) const { throw InputError(name, "cannot be written: " + reason(error)); }

    void adopt(int descriptor) {
        stream.reset(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
        if (!stream) {
            fail(errno);
        }
    }

    void create_temporary() {
        std::error_code reported_by_open;
        std::filesystem::create_directories(temporary.parent_path(), reported_by_open);
        adopt(os::create_file(temporary, destination.status));
    }
};

AtomicFile::AtomicFile(const std::filesystem::path& path, TemporaryNamer namer)
    : parts_(new Parts{path.string(), destination_of(path)}) {
    refuse_if_input(path);
    Parts& parts = *parts_;
    if (parts.destination.descriptor) {
        std::fflush(stdout);
        parts.adopt(os::duplicate(*parts.destination.descriptor));
    } else if (parts.destination.is_stream()) {
        parts.adopt(os::open_stream(parts.destination.path));
    } else {
        parts.temporary = namer != nullptr ? namer(parts.destination.path) : temporary_beside(parts.destination.path);
        if (namer != nullptr) {
            refuse_if_input(parts.temporary);
            os::remove(parts.temporary);
        }
        parts.temporary_removal.emplace([&parts] { parts.create_temporary(); },
                                        [&parts] { os::remove(parts.temporary); });
    }
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
    write(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

void AtomicFile::write(std::string_view text) {
    Parts& parts = *parts_;
    if (parts.stream && parts.first_error == 0 && !text.empty() &&
        std::fwrite(text.data(), 1, text.size(), parts.stream.get()) != text.size()) {
        parts.first_error = errno;
    }
}

void AtomicFile::flush() {
    Parts& parts = *parts_;
    if (parts.stream && std::fflush(parts.stream.get()) != 0 && parts.first_error == 0) {
        parts.first_error = errno;
    }
}

void AtomicFile::commit() {
    Parts& parts = *parts_;
    if (!parts.stream) {
        parts.fail(EBADF);
    }
    if (std::fclose(parts.stream.release()) != 0 && parts.first_error == 0) {
        parts.first_error = errno;
    }
    if (parts.first_error != 0) {
        parts.fail(parts.first_error);
    }
    if (parts.temporary_removal) {
        refuse_if_input(parts.name);
        parts.temporary_removal->dismiss([&parts] {
            if (!os::rename(parts.temporary, parts.destination.path)) {
                parts.fail(errno);
            }
        });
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
