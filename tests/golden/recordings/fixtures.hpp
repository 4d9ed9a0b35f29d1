// Recordings made byte by byte, without the code under test.
#pragma once

#include <fmt/format.h>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "platform/files/file_io.hpp"
#include "platform/files/little_endian.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {

using Words = std::vector<std::uint32_t>;

constexpr std::uint32_t xy(int x, int y) { return static_cast<std::uint32_t>(y << 16 | (x & 0xFFFF)); }

/// The drawing area is all of VRAM.
inline const Words kOpenArea = {0xE3000000, 0xE407FFFF};
/// 320 x 240, from the top left of VRAM.
inline const Words kDisplayOn = {0x08000001, 0x06C60260, 0x07040010, 0x03000000};

inline Words flat_rectangle(std::uint32_t bgr, int x, int y, int width, int height) {
    return {0x60000000 | bgr, xy(x, y), xy(width, height)};
}

struct Dump {
    std::string bytes;

    static Dump standard() { return {std::string("PSXGPUDUMPv1r1\0\0", 16)}; }
    static Dump duckstation() { return {std::string("PSXGPUDUMPv1\0\0", 14)}; }

    Dump& word(std::uint32_t value) {
        files::append_little_endian(bytes, value);
        return *this;
    }
    Dump& packet(std::uint32_t type, const Words& words = {}) {
        word(type << 24 | static_cast<std::uint32_t>(words.size()));
        for (const std::uint32_t value : words) {
            word(value);
        }
        return *this;
    }
    Dump& gp0(const Words& words) { return packet(0, words); }
    Dump& gp1(const Words& words) { return packet(1, words); }
    Dump& vsync() { return packet(2); }
    Dump& start() { return packet(5); }
};

/// Each frame fills the screen and draws five small squares apart from each other. In frame `changed` the square that
/// is command 3 is a step redder.
inline Dump animation(int frames, int changed = -1) {
    Dump dump = Dump::standard().gp1(kDisplayOn).gp0(kOpenArea).start();
    for (int frame = 0; frame < frames; ++frame) {
        dump.gp0({0x02400000, 0, xy(320, 240)});
        for (int square = 1; square <= 5; ++square) {
            const std::uint32_t color = frame == changed && square == 3 ? 0x00F888 : 0x00F880;
            dump.gp0(flat_rectangle(color, frame % 300, 40 * square, 8, 8));
        }
        dump.vsync();
    }
    return dump;
}

/// Returns the path as a command's argument.
inline std::string saved(const std::filesystem::path& path, std::string_view bytes) {
    files::write_file(path, bytes);
    return path.string();
}

inline std::string content_of(const std::filesystem::path& path) {
    const files::Bytes bytes = files::read_file(path, 1 << 28);
    return {bytes.begin(), bytes.end()};
}

}  // namespace psx::test
