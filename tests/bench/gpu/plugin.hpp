// A PSEmu Pro GPU plugin, driven with no display.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "tests/bench/gpu/workload.hpp"

namespace psx::bench {

class Plugin {
public:
    /// Each is a private copy of the library, so one file can be loaded twice. Throws files::InputError.
    Plugin(std::string name, const std::filesystem::path& path);
    Plugin(const Plugin&) = delete;
    Plugin& operator=(const Plugin&) = delete;
    ~Plugin();

    const std::string& name() const { return name_; }

    /// Ends with a small read, so a plugin that queues work must finish it.
    void draw(const Frame& frame) const;
    /// Resets the GPU and blanks VRAM.
    void clear() const;
    /// zlib's CRC-32 of all VRAM.
    std::uint32_t vram_crc() const;

private:
    void write(const std::vector<std::uint32_t>& words) const;

    std::string name_;
    int file_ = -1;
    void* library_ = nullptr;
    long (*shutdown_)() = nullptr;
    void (*write_status_)(std::uint32_t) = nullptr;
    void (*write_data_)(const std::uint32_t*, int) = nullptr;
    void (*read_data_)(std::uint32_t*, int) = nullptr;
};

}  // namespace psx::bench
