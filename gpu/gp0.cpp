// GP0: dividing words into commands, and running them.
#include <algorithm>

#include "gpu/detail/core.hpp"
#include "gpu/detail/rules.hpp"

namespace psx::gpu::detail {

void Core::write_gp0(std::span<const std::uint32_t> words) {
    if (observer_ != nullptr && !words.empty()) {
        observer_->on_gp0(words);
    }
    while (!words.empty()) {
        if (state_.upload.remaining() > 0) {
            words = words.subspan(continue_upload(words));
        } else if (state_.partial.count > 0 || words.size() < length_of(words[0])) {
            words = words.subspan(continue_command(words));
        } else {
            words = words.subspan(run(words));
        }
    }
}

std::size_t Core::continue_upload(std::span<const std::uint32_t> words) {
    TransferProgress& upload = state_.upload;
    const int count = static_cast<int>(std::min<std::size_t>(upload.remaining(), 2 * words.size()));
    backend_->upload(upload, words.data(), count);
    upload.done += count;
    return (count + 1) / 2;
}

std::size_t Core::continue_command(std::span<const std::uint32_t> words) {
    PartialCommand& partial = state_.partial;
    if (partial.in_polyline && partial.count == 2 && ends_polyline(words[0])) {
        partial = {};
        return 1;
    }
    const std::size_t length = length_of(partial.count > 0 ? partial.words[0] : words[0]);
    const std::size_t taken = std::min(length - partial.count, words.size());
    std::copy_n(words.begin(), taken, partial.words.begin() + static_cast<std::ptrdiff_t>(partial.count));
    partial.count += taken;
    if (partial.count == length) {
        const auto whole = partial.words;
        partial.count = 0;
        run(std::span(whole).first(length));
    }
    return taken;
}

std::size_t Core::run(std::span<const std::uint32_t> words) {
    const std::size_t length = length_of(words[0]);
    if (observer_ != nullptr) {
        words = words.first(length);
        observer_->on_command({words, state_.draw, link_, state_.partial.in_polyline});
    }
    switch (Opcode::of(words[0]).kind()) {
        case CommandKind::kPolygon:
            return backend_->draw_polygons(words);
        case CommandKind::kRectangle:
            return backend_->draw_rectangles(words);
        case CommandKind::kLine:
            draw_line(words);
            break;
        case CommandKind::kSetting:
            apply_setting(words[0]);
            break;
        case CommandKind::kFill:
            backend_->fill(Fill::decode(words));
            break;
        case CommandKind::kCopy:
            backend_->copy(Copy::decode(words));
            break;
        case CommandKind::kUpload:
            state_.upload = {Transfer::decode(words)};
            break;
        case CommandKind::kDownload:
            state_.download = {Transfer::decode(words)};
            break;
        case CommandKind::kClearCache:
            forget_palette();
            break;
        case CommandKind::kInterrupt:
            state_.interrupt = true;
            break;
        case CommandKind::kNothing:
            break;
    }
    return length;
}

void Core::draw_line(std::span<const std::uint32_t> words) {
    const Line line = Line::decode(words);
    backend_->draw_line(line);
    if (line.opcode.polyline()) {
        const bool gouraud = line.opcode.gouraud();
        const std::uint32_t first_word = gouraud ? (words[0] & 0xFF000000) | (words[2] & 0xFFFFFF) : words[0];
        state_.partial = {{first_word, words[gouraud ? 3 : 2]}, 2, true};
    }
}

void Core::apply_setting(std::uint32_t word) {
    DrawRegisters& draw = state_.draw;
    switch (word >> 24) {
        case 0xE1:
            draw.mode = {word & (state_.display.allow_mode_bit_11 ? 0x3FFF : 0x37FF)};
            break;
        case 0xE2:
            draw.window = {word & 0xFFFFF};
            break;
        case 0xE3:
            draw.top_left = {word & 0xFFFFF};
            break;
        case 0xE4:
            draw.bottom_right = {word & 0xFFFFF};
            break;
        case 0xE5:
            draw.offset = {word & 0x3FFFFF};
            break;
        default:
            draw.mask = {word & 3};
            break;
    }
    backend_->settings_changed();
}

void Core::forget_palette() {
    backend_->finish();
    state_.palette.count = 0;
}

}  // namespace psx::gpu::detail
