// Reading files, and writing them so that a failure loses nothing. Failures throw InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace psx::files {

using Bytes = std::vector<std::uint8_t>;

/// A file or a pipe, read from its start to its end. A named pipe that no program opens for writing within two seconds
/// is refused, so that a stray pipe cannot hang a run.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    InputFile(InputFile&& other) noexcept;
    InputFile& operator=(InputFile&&) = delete;
    ~InputFile();

    /// Returns how many bytes were read, which is fewer than there is room for only at the end.
    std::size_t read(std::span<std::uint8_t> into);
    bool ended() const { return ended_; }

private:
    void wait_for_writer();

    std::string name_;
    int descriptor_;
    bool awaits_writer_ = false;
    bool ended_ = false;
    std::uint64_t offset_ = 0;
};

/// Reads a file or a pipe whole. Refuses a file of more than `limit` bytes before reading it.
Bytes read_file(const std::filesystem::path& path, std::uint64_t limit);

/// As read_file, for a file that must be UTF-8. A leading byte order mark is left out.
std::string read_text(const std::filesystem::path& path, std::uint64_t limit);

/// What read_text makes of bytes that have been read already. `name` is for the message.
std::string text_of(std::span<const std::uint8_t> bytes, const std::string& name);

/// An output that is written beside its place, and moved there only by commit(). Missing parent folders are made. A
/// symbolic link stays a link, and the file that it leads to is replaced. A pipe or a device is written directly. An
/// input of the run is refused (input_guard.hpp), and a signal leaves no temporary file (cleanup.hpp).
class AtomicFile {
public:
    /// Gives the temporary file a name of the caller's choice, for an output whose beginning is of use after a crash.
    /// A file of that name is taken for the remains of an earlier crash, and replaced.
    using TemporaryNamer = std::filesystem::path (*)(const std::filesystem::path& destination);

    explicit AtomicFile(const std::filesystem::path& path, TemporaryNamer namer = nullptr);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    /// Never throws: commit() reports a failed write.
    void write(std::span<const std::uint8_t> bytes);
    void write(std::string_view text);
    /// Hands what has been written to the operating system. Never throws.
    void flush();
    void commit();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace psx::files
