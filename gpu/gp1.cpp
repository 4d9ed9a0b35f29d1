// GP1, and the two registers that can be read: GPUSTAT and GPUREAD.
#include "gpu/detail/core.hpp"

namespace psx::gpu::detail {

void Core::write_gp1(std::uint32_t word) {
    if (observer_ != nullptr) {
        observer_->on_gp1(word);
    }
    DisplayRegisters& display = state_.display;
    const std::uint32_t command = word >> 24 & 0x3F;
    switch (command) {
        case 0x00:
            abandon_commands();
            forget_palette();
            state_.draw = {};
            display = {};
            state_.interrupt = false;
            state_.odd_field = false;
            break;
        case 0x01:
            abandon_commands();
            break;
        case 0x02:
            state_.interrupt = false;
            break;
        case 0x03:
            display.enabled = (word & 1) == 0;
            break;
        case 0x04:
            display.dma_direction = word & 3;
            break;
        case 0x05:
            display.start = word & 0x7FFFF;
            break;
        case 0x06:
            display.horizontal_range = word & 0xFFFFFF;
            break;
        case 0x07:
            display.vertical_range = word & 0xFFFFF;
            break;
        case 0x08:
            display.mode = {word & 0xFF};
            break;
        case 0x09:
            display.allow_mode_bit_11 = (word & 1) != 0;
            break;
        default:
            if (command >> 4 == 1) {
                latch_information(word & 15);
            }
            break;
    }
    backend_->settings_changed();
}

void Core::abandon_commands() {
    state_.partial = {};
    state_.upload = {};
    state_.download = {};
}

/// GP1(10h). The indices that are not listed leave the last answer in place.
void Core::latch_information(std::uint32_t index) {
    constexpr std::uint32_t kGpuVersion = 2;
    if (index >= 2 && index <= 5) {
        state_.read_latch = state_.draw.words()[index - 1] & 0xFFFFFF;
    } else if (index == 7) {
        state_.read_latch = kGpuVersion;
    } else if (index == 8) {
        state_.read_latch = 0;
    }
}

void Core::vblank() {
    if (observer_ != nullptr) {
        observer_->on_vblank();
    }
    state_.odd_field = state_.display.mode.interlaced() && !state_.odd_field;
    backend_->settings_changed();
}

std::uint32_t Core::status() const {
    const DisplayRegisters& display = state_.display;
    const std::uint32_t draw_mode = state_.draw.mode.bits;
    const std::uint32_t video = display.mode.bits;
    const bool has_pixels = state_.download.remaining() > 0;
    const bool takes_block = state_.partial.count == 0;
    const bool takes_command = takes_block && state_.upload.remaining() == 0 && !has_pixels;
    const std::array<bool, 4> dma_request{false, true, takes_block, has_pixels};
    const bool odd_row = display.mode.double_height() && ((display.start_y() & 1) != 0) != state_.odd_field;

    const auto flag = [](bool value, int bit) { return (value ? 1U : 0U) << bit; };
    return (draw_mode & 0x7FF) | state_.draw.mask.bits << 11 |
           flag(!display.mode.interlaced() || !state_.odd_field, 13) | (video >> 7 & 1) << 14 |
           (draw_mode >> 11 & 1) << 15 | (video >> 6 & 1) << 16 | (video & 0x3F) << 17 | flag(!display.enabled, 23) |
           flag(state_.interrupt, 24) | flag(dma_request[display.dma_direction & 3], 25) | flag(takes_command, 26) |
           flag(has_pixels, 27) | flag(takes_block, 28) | display.dma_direction << 29 | flag(odd_row, 31);
}

void Core::read(std::span<std::uint32_t> words) {
    backend_->finish();
    for (std::uint32_t& word : words) {
        if (state_.download.remaining() > 0) {
            state_.read_latch = next_download_word();
        }
        word = state_.read_latch;
        if (observer_ != nullptr) {
            observer_->on_read(word);
        }
    }
}

std::uint32_t Core::next_download_word() {
    TransferProgress& download = state_.download;
    const Transfer& area = download.area;
    std::uint32_t word = 0;
    for (int shift = 0; shift < 32 && download.remaining() > 0; shift += 16, ++download.done) {
        const int x = area.x + download.done % area.width;
        const int y = area.y + download.done / area.width;
        word |= std::uint32_t{state_.vram.at(x, y)} << shift;
    }
    return word;
}

}  // namespace psx::gpu::detail
