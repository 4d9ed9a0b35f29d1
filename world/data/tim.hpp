// TIM pictures. Their pixels stay in the file, because the console has no room for them: a Tim says where they are.
// Layout: [psyq: OpenTIM].
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/bytes.hpp"
#include "world/data/storage.hpp"

namespace psx::world {

inline constexpr std::uint32_t kTimTag = 0x10;
inline constexpr std::uint32_t kTimHasPalette = 0x08;
inline constexpr std::uint32_t kTimBlockHeaderBytes = 12;

enum class TimDepth : std::uint8_t { k4Bit, k8Bit, k16Bit, k24Bit };

/// A rectangle of VRAM halfwords, at most 1024 x 512, and where its rows are in the file.
struct TimBlock {
    std::uint16_t x = 0, y = 0, width = 0, height = 0;
    std::uint32_t offset = 0;

    constexpr std::uint32_t bytes() const { return 2U * width * height; }
    constexpr bool empty() const { return bytes() == 0; }
};

struct Tim {
    GameFile file = GameFile::kWmset;
    TimDepth depth = TimDepth::k4Bit;
    TimBlock palette;  ///< empty if there is none
    TimBlock image;
};

/// `bytes` begins with a TIM, and lies at `file_offset` in `file`. As in the game, the tag and the image's stated
/// length are not looked at. Gives nothing if the TIM is cut short or larger than VRAM.
std::optional<Tim> read_tim(Bytes bytes, GameFile file, std::uint32_t file_offset);

}  // namespace psx::world
