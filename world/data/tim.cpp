#include "world/data/tim.hpp"

namespace psx::world {
namespace {

bool read_tim_block(Bytes bytes, std::uint32_t at, std::uint32_t file_offset, TimBlock& block) {
    block = {read_u16(bytes, at + 4), read_u16(bytes, at + 6), read_u16(bytes, at + 8), read_u16(bytes, at + 10),
             file_offset + at + kTimBlockHeaderBytes};
    return block.width <= 1024 && block.height <= 512 && holds(bytes, at, kTimBlockHeaderBytes + block.bytes());
}

}  // namespace

std::optional<Tim> read_tim(Bytes bytes, GameFile file, std::uint32_t file_offset) {
    const std::uint32_t flags = read_u32(bytes, 4);
    Tim tim = {.file = file, .depth = static_cast<TimDepth>(flags & 3)};
    std::uint32_t at = 8;
    if ((flags & kTimHasPalette) != 0) {
        const std::uint32_t length = read_u32(bytes, at) & ~3U;
        if (!read_tim_block(bytes, at, file_offset, tim.palette) || !holds(bytes, at, length)) {
            return std::nullopt;
        }
        at += length;
    }
    if (!read_tim_block(bytes, at, file_offset, tim.image)) {
        return std::nullopt;
    }
    return tim;
}

}  // namespace psx::world
