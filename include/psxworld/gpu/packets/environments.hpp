// The settings for where the GPU draws and for what it shows, and a double buffer that swaps the two each frame.
//
//     DoubleBuffer<Scene> buffers({{0, 0}, {320, 240}}, {{0, 240}, {320, 240}});
//     // Each frame: fill buffers.scene(), send words_of(buffers.draw_environment()) to GP0, and submit the scene.
//     // Then, at the vertical blank: buffers.flip(), and send buffers.display_environment().words() to GP1.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <psxworld/gpu/packets/fields.hpp>
#include <psxworld/gpu/packets/ports.hpp>
#include <psxworld/gpu/packets/settings.hpp>

namespace psx::gpu::packets {

/// Every drawing setting, as GP0 commands. It can be linked into a table like any primitive.
struct DrawEnvironment {
    DrawArea area;
    DrawOffset offset;
    DrawMode mode;
    TextureWindow window;
    MaskSetting mask;

    constexpr DrawEnvironment() = default;
    /// Clips to `target`, puts (0, 0) at its corner, and dithers.
    constexpr explicit DrawEnvironment(Area target) : area(target), offset(target.corner) {}
};
static_assert(sizeof(DrawEnvironment) == 6 * 4);

enum class VideoStandard : std::uint8_t { kNtsc, kPal };

/// The part of VRAM that is on the screen.
struct DisplayEnvironment {
    /// The size is in screen pixels, up to 640 x 512. It is centered in the smallest video mode that holds it, so 224
    /// lines start 8 below the top of an NTSC picture. More lines than a field has makes it interlaced.
    Area area{{0, 0}, {320, 240}};
    VideoStandard standard = VideoStandard::kNtsc;
    bool true_color = false;

    /// GP1(08h), (06h), (07h) and (05h), and the GP1(03h) that turns the picture on.
    constexpr std::array<std::uint32_t, 5> words() const {
        struct Resolution {
            std::uint32_t width, clocks_per_pixel, mode;
        };
        constexpr std::array<Resolution, 5> kResolutions{
            {{256, 10, 0}, {320, 8, 1}, {368, 7, display_mode::kWidth368}, {512, 5, 2}, {640, 4, 3}}};
        constexpr std::uint32_t kMiddleClock = 0x260 + 1280;

        std::size_t choice = 0;
        while (choice + 1 < kResolutions.size() && kResolutions[choice].width < area.size.width) {
            ++choice;
        }
        const bool pal = standard == VideoStandard::kPal;
        const bool interlaced = area.size.height > (pal ? 288 : 256);
        const std::uint32_t clocks = area.size.width * kResolutions[choice].clocks_per_pixel;
        // The vertical blank comes at the end of the range, so that must be a line which every field has.
        const std::uint32_t last_line = (pal ? 313U : 262U) - (interlaced ? (pal ? 2 : 1) : 0);
        const std::uint32_t middle_line = pal ? 163 : 136;
        const std::uint32_t lines =
            std::min<std::uint32_t>(interlaced ? area.size.height / 2U : area.size.height, last_line);
        const std::uint32_t left = kMiddleClock - clocks / 2;
        const std::uint32_t bottom = std::min(middle_line + (lines + 1) / 2, last_line);
        const std::uint32_t mode = kResolutions[choice].mode |
                                   (interlaced ? display_mode::kInterlace | display_mode::kHeight480 : 0) |
                                   (pal ? display_mode::kPal : 0) | (true_color ? display_mode::kTrueColor : 0);
        const auto start = static_cast<std::uint32_t>((area.corner.x & 1023) | (area.corner.y & 511) << 10);
        return {gp1_word(Gp1::kDisplayMode, mode), gp1_word(Gp1::kHorizontalRange, left | (left + clocks) << 12),
                gp1_word(Gp1::kVerticalRange, (bottom - lines) | bottom << 10), gp1_word(Gp1::kDisplayStart, start),
                gp1_word(Gp1::kDisplayEnable, 0)};
    }
};

/// Two pictures and two scenes, so that one frame can be built while the last is drawn and shown.
template <class Scene>
class DoubleBuffer {
public:
    /// The first frame is drawn in `first`.
    constexpr DoubleBuffer(Area first, Area second, VideoStandard standard = VideoStandard::kNtsc)
        : areas_{first, second}, standard_(standard) {}

    /// The scene of the frame being made.
    Scene& scene() { return scenes_[back_]; }
    const Scene& scene() const { return scenes_[back_]; }

    Area draw_area() const { return areas_[back_]; }
    DrawEnvironment draw_environment() const { return DrawEnvironment(draw_area()); }

    /// The other picture: the frame that was finished before the last flip().
    DisplayEnvironment display_environment() const { return {areas_[back_ ^ 1], standard_}; }

    void flip() { back_ ^= 1; }

private:
    std::array<Scene, 2> scenes_{};
    std::array<Area, 2> areas_;
    VideoStandard standard_;
    std::size_t back_ = 0;
};

}  // namespace psx::gpu::packets
