// GP1, and the two registers that can be read: GPUSTAT and GPUREAD.
#include <bit>

#include <psxworld/gpu/packets/ports.hpp>
#include "gpu/detail/core.hpp"

namespace psx::gpu::detail {

void Core::write_gp1(std::uint32_t word) {
    using packets::Gp1;
    draw_first_triangle();
    if (observer_ != nullptr) {
        observer_->on_gp1(word);
    }
    DisplayRegisters& display = state_.display;
    switch (packets::gp1_command(word)) {
        case Gp1::kReset:
            abandon_commands();
            empty_caches();
            state_.draw = {};
            display = {};
            state_.interrupt = false;
            state_.odd_field = false;
            go_idle();
            break;
        case Gp1::kResetCommandBuffer:
            abandon_commands();
            break;
        case Gp1::kAcknowledgeInterrupt:
            state_.interrupt = false;
            break;
        case Gp1::kDisplayEnable:
            display.enabled = (word & 1) == 0;
            break;
        case Gp1::kDmaDirection:
            display.dma_direction = word & 3;
            break;
        case Gp1::kDisplayStart:
            display.start = word & 0x7FFFF;
            break;
        case Gp1::kHorizontalRange:
            display.horizontal_range = word & 0xFFFFFF;
            break;
        case Gp1::kVerticalRange:
            display.vertical_range = word & 0xFFFFF;
            break;
        case Gp1::kDisplayMode:
            display.mode = {word & 0xFF};
            break;
        case Gp1::kVramSize:
            display.allow_mode_bit_11 = (word & 1) != 0;
            break;
        case Gp1::kReadRegister:
            latch_register(word & 15);
            break;
    }
    backend_->settings_changed();
}

void Core::abandon_commands() {
    state_.partial = {};
    state_.upload = {};
    state_.download = {};
}

/// A register replaces only as many bits of GPUREAD as it has. An index that is not listed replaces none.
void Core::latch_register(std::uint32_t index) {
    enum : std::uint32_t { kWindow = 2, kTopLeft, kBottomRight, kOffset, kVersion = 7, kAlwaysZero };
    constexpr std::uint32_t kGpuVersion = 2;
    const auto latch = [this](std::uint32_t value, std::uint32_t bits) {
        state_.read_latch = (state_.read_latch & ~bits) | value;
    };
    switch (index) {
        case kWindow:
            return latch(state_.draw.window.bits, 0xFFFFF);
        case kTopLeft:
            return latch(state_.draw.top_left.bits, 0xFFFFF);
        case kBottomRight:
            return latch(state_.draw.bottom_right.bits, 0xFFFFF);
        case kOffset:
            return latch(state_.draw.offset.bits, 0x3FFFFF);
        case kVersion:
            return latch(kGpuVersion, ~0U);
        case kAlwaysZero:
            return latch(0, ~0U);
        default:
            return;
    }
}

void Core::vblank() {
    draw_first_triangle();
    if (observer_ != nullptr) {
        observer_->on_vblank();
    }
    state_.odd_field = state_.display.mode.interlaced() && !state_.odd_field;
    go_idle();
    backend_->settings_changed();
}

void Core::set_odd_field(bool odd) {
    if (state_.display.mode.interlaced() && odd != state_.odd_field) {
        draw_first_triangle();
        state_.odd_field = odd;
        backend_->settings_changed();
    }
}

std::uint32_t Core::status(std::optional<Beam> beam) const {
    namespace bit = packets::gpustat;
    namespace video = packets::display_mode;
    const DisplayRegisters& display = state_.display;
    const PartialCommand& partial = state_.partial;
    const Opcode pending = Opcode::of(partial.words[0]);
    const bool has_page = partial.has_first_triangle() && pending.textured() && !partial.first_triangle_drawn;
    const DrawMode mode = has_page ? with_page(state_, Polygon::decode(partial.words).page.bits) : state_.draw.mode;

    const bool has_pixels = state_.download.remaining() > 0;
    const bool takes_command = partial.count == 0 && state_.upload.remaining() == 0 && !has_pixels;
    // Only polygons and lines refuse a DMA block from their first word on. Other commands wait for their parameters.
    const bool takes_block =
        partial.count == 0 || (pending.kind() != CommandKind::kPolygon && pending.kind() != CommandKind::kLine);
    const std::array<bool, 4> dma_request{false, true, takes_block, has_pixels};  // by packets::DmaDirection

    bool odd_line = false;
    if (!beam || !beam->blanking) {
        odd_line = display.mode.double_height() ? ((display.start_y() & 1) != 0) != state_.odd_field
                                                : beam && (beam->line & 1) != 0;
    }

    const auto flag = [](bool value, std::uint32_t mask) { return value ? mask : 0; };
    const auto field = [](std::uint32_t value, std::uint32_t mask) { return value << std::countr_zero(mask) & mask; };
    const auto video_flag = [&](std::uint32_t from, std::uint32_t to) {
        return flag((display.mode.bits & from) != 0, to);
    };
    return field(mode.bits, bit::kDrawMode) | flag(state_.draw.mask.set(), bit::kSetMask) |
           flag(state_.draw.mask.check(), bit::kCheckMask) |
           flag(!display.mode.interlaced() || !state_.odd_field, bit::kInterlaceField) |
           video_flag(video::kFlipScreen, bit::kFlipScreen) | field(mode.bits >> 11, bit::kDrawModeBit11) |
           video_flag(video::kWidth368, bit::kWidth368) | field(display.mode.bits, bit::kWidth) |
           video_flag(video::kHeight480, bit::kHeight480) | video_flag(video::kPal, bit::kPal) |
           video_flag(video::kTrueColor, bit::kTrueColor) | video_flag(video::kInterlace, bit::kInterlace) |
           flag(!display.enabled, bit::kDisplayOff) | flag(state_.interrupt, bit::kInterrupt) |
           flag(dma_request[display.dma_direction & 3], bit::kDmaRequest) | flag(takes_command, bit::kReadyForCommand) |
           flag(has_pixels, bit::kReadyToSendVram) | flag(takes_block, bit::kReadyForDmaBlock) |
           field(display.dma_direction, bit::kDmaDirection) | flag(odd_line, bit::kOddLine);
}

void Core::read(std::span<std::uint32_t> words) {
    finished_vram();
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

/// If the area has an odd number of pixels, the spare half of its last word is the next pixel to the right.
std::uint32_t Core::next_download_word() {
    TransferProgress& download = state_.download;
    const Transfer& area = download.area;
    const auto pixel = [&](int index, int further) -> std::uint32_t {
        return state_.vram.at(area.x + index % area.width + further, area.y + index / area.width);
    };
    const int first = download.done;
    const bool last_of_odd = download.remaining() == 1;
    download.done += last_of_odd ? 1 : 2;
    return pixel(first, 0) | (last_of_odd ? pixel(first, 1) : pixel(first + 1, 0)) << 16;
}

}  // namespace psx::gpu::detail
