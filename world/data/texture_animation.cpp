#include "world/data/texture_animation.hpp"

namespace psx::world {

TextureAnimation::Frame TextureAnimation::frame(std::size_t index) const {
    // A frame is a TIM of one block, whatever its flags say.
    constexpr std::size_t kPixelsAt = 8 + kTimBlockHeaderBytes;
    const Bytes tim = tail(table, read_u32(table, 4 * index));
    const std::uint16_t width = read_u16(tim, kPixelsAt - 4);
    const std::uint16_t height = read_u16(tim, kPixelsAt - 2);
    if (width > 1024 || height > 512 || !holds(tim, kPixelsAt, 2U * width * height)) {
        return {};
    }
    return {width, height, tim.subspan(kPixelsAt, 2U * width * height)};
}

std::optional<TextureAnimation> read_texture_animation(Bytes record, AnimationKind kind) {
    const bool palette = kind == AnimationKind::kPalette;
    const TextureAnimation animation = {.phase = read_u8(record, 0),
                                        .ticks_per_frame = read_u8(record, 1),
                                        .frame_count = read_u8(record, 2),
                                        .ping_pong = read_u8(record, 3) != 0,
                                        .x = read_u16(record, 4),
                                        .y = read_u16(record, 6),
                                        .store_x = palette ? read_u16(record, 8) : std::uint16_t{0},
                                        .store_y = palette ? read_u16(record, 10) : std::uint16_t{0},
                                        .table = tail(record, palette ? 12 : 8)};
    if (animation.ticks_per_frame == 0 || animation.frame_count == 0 ||
        !holds(animation.table, 0, 4U * animation.frame_count)) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < animation.frame_count; ++i) {
        if (animation.frame(i).pixels.empty()) {
            return std::nullopt;
        }
    }
    return animation;
}

}  // namespace psx::world
