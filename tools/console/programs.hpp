// The programs that the cross compiler built: boot.rom, world.exe and chips.exe.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "platform/files/file_io.hpp"
#include "platform/ps1/protocol/executable.hpp"

namespace psx::console {

/// Where they lie beside this program, whether or not they were built.
std::filesystem::path programs_folder();
/// Throws files::InputError, saying what to install, if the file is not there.
std::filesystem::path program_path(std::string_view name);

/// A PS-EXE in memory.
class Executable {
public:
    /// Throws files::InputError if it is not one of ours.
    explicit Executable(const std::filesystem::path& path);

    /// Gives the program its job, once. Throws std::length_error if that is more than free_bytes().
    void append_payload(std::span<const std::uint8_t> payload);

    /// The RAM that is left between the program, with its payload, and the stack.
    std::uint32_t free_bytes() const;
    /// Code and data, less the payload.
    std::uint32_t program_bytes() const { return program_bytes_; }
    const ps1::ExecutableHeader& header() const { return header_; }
    const files::Bytes& bytes() const { return bytes_; }

private:
    files::Bytes bytes_;
    ps1::ExecutableHeader header_{};
    std::uint32_t program_bytes_ = 0;
    std::uint32_t payload_bytes_ = 0;
};

template <class Item>
std::span<const std::uint8_t> bytes_of(std::span<Item> items) {
    return {reinterpret_cast<const std::uint8_t*>(items.data()), items.size_bytes()};
}

}  // namespace psx::console
