#include <psxworld/golden/recordings/player.hpp>

#include <algorithm>

#include <psxworld/gpu/scan_out.hpp>
#include "golden/pictures/rows.hpp"

namespace psx::golden {
namespace {

Picture black_halfwords(int width, int height) {
    return {width, height, PixelFormat::kHalfword,
            std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height)};
}

Picture halfwords_of(const gpu::Vram& vram, const gpu::Transfer& area) {
    Picture picture{area.width, area.height, PixelFormat::kHalfword};
    picture.pixels.reserve(static_cast<std::size_t>(area.width) * area.height);
    const int before_edge = std::min(area.width, gpu::kVramWidth - area.x);
    for (int y = 0; y < area.height; ++y) {
        const auto row = vram.row(area.y + y);
        append_halfwords(picture, row.subspan(area.x, before_edge));
        append_halfwords(picture, row.first(area.width - before_edge));
    }
    return picture;
}

}  // namespace

Player::Player(const std::filesystem::path& path, const gpu::Options& options) : steps_(path), gpu_(options) {}

void Player::run(const Step& step) {
    using enum Event::Kind;
    switch (step.kind) {
        case kGp0:
            if (const gpu::DisplayRegisters& display = gpu_.display_registers();
                step.odd_rows_shown && display.mode.double_height()) {
                gpu_.set_odd_field(*step.odd_rows_shown != ((display.start_y() & 1) != 0));
            }
            if (step.link) {
                gpu_.write_packet(*step.link, step.words);
            } else {
                gpu_.write_gp0(step.words);
            }
            break;
        case kGp1:
            gpu_.write_gp1(step.words[0]);
            break;
        case kRead: {
            // Reads past the end of a download all give the same word.
            const int pixels = gpu_.download().remaining();
            for (auto left = std::min<std::int64_t>(step.words[0], pixels / 2 + 1); left > 0; --left) {
                gpu_.read();
            }
            break;
        }
        case kExpectRead:
            gpu_.read();
            break;
        case kFrame:
        case kSetUpBlank:
            gpu_.vblank();
            break;
        case kCase:
            gpu_.power_on();
            break;
        default:
            break;
    }
}

bool Player::run_frame() {
    while (const Step* step = next()) {
        run(*step);
        if (step->kind == Event::Kind::kFrame) {
            return true;
        }
    }
    return false;
}

bool Player::run_frames_until(std::int64_t frames) {
    while (steps_.frames() < frames && run_frame()) {
    }
    return steps_.frames() >= frames;
}

Picture vram_picture(const gpu::Vram& vram) { return halfwords_of(vram, {0, 0, gpu::kVramWidth, gpu::kVramHeight}); }

Picture display_picture(const gpu::Gpu& gpu) {
    const gpu::DisplayArea area = gpu::display_area(gpu);
    if (area.width == 0 || area.height == 0) {
        return black_halfwords(1, 1);
    }
    if (!area.enabled) {
        return black_halfwords(area.width, area.height);
    }
    if (!area.true_color) {
        return halfwords_of(gpu.vram(), {area.x, area.y, area.width, area.height});
    }
    Picture picture = Picture::filled(area.width, area.height);
    gpu::scan_out(gpu, {std::as_writable_bytes(std::span(picture.pixels)), area.width, area.height,
                        area.width * sizeof(std::uint32_t), gpu::PixelFormat::kXbgr8888});
    return picture;
}

}  // namespace psx::golden
