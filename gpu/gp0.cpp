// GP0: dividing words into commands, and running them.
#include <algorithm>
#include <utility>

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

void Core::write_packet(std::uint32_t link, std::span<const std::uint32_t> words) {
    if (observer_ == nullptr || words.empty()) {
        write_gp0(words);
        return;
    }
    link_ = link;
    observer_->on_list_packet(link);
    write_gp0(words);
    link_.reset();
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
        partial.count = 0;
        if (std::exchange(partial.first_triangle_drawn, false)) {
            draw_half_of_quad(partial.words, 1);
        } else {
            run(std::span(partial.words).first(length));
        }
    }
    return taken;
}

/// The chip draws a quad's first triangle as soon as the third vertex arrives. Here that waits until something happens
/// that could tell the difference, so that a quad which is written word by word normally stays one command.
void Core::draw_first_triangle() {
    PartialCommand& partial = state_.partial;
    if (partial.has_first_triangle() && !std::exchange(partial.first_triangle_drawn, true)) {
        draw_half_of_quad(partial.words, 0);
    }
}

void Core::draw_half_of_quad(std::span<const std::uint32_t> quad, std::size_t first_vertex) {
    const Opcode opcode = Opcode::of(quad[0]).as_triangle();
    const std::size_t stride = 1 + (opcode.gouraud() ? 1 : 0) + (opcode.textured() ? 1 : 0);
    std::array<std::uint32_t, kLongestCommand> words{};
    std::ranges::copy(quad.subspan(first_vertex * stride, opcode.length()), words.begin());
    words[0] = std::uint32_t{opcode.bits} << 24 | ((opcode.gouraud() ? words[0] : quad[0]) & 0xFFFFFF);
    if (opcode.textured()) {
        // The palette and the page stay in the upper halves of the first two texel words.
        for (const std::size_t index : {std::size_t{2}, 2 + stride}) {
            words[index] = (quad[index] & 0xFFFF0000) | (words[index] & 0xFFFF);
        }
    }
    run(std::span(words).first(opcode.length()));
}

std::size_t Core::run(std::span<const std::uint32_t> words) {
    const std::size_t length = length_of(words[0]);
    if (single_commands_) {
        words = words.first(length);
        count_and_report(words);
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
            empty_texture_cache();
            backend_->copy(Copy::decode(words));
            break;
        case CommandKind::kUpload:
            empty_texture_cache();
            state_.upload = {Transfer::decode(words)};
            break;
        case CommandKind::kDownload:
            empty_texture_cache();
            state_.download = {Transfer::decode(words)};
            break;
        case CommandKind::kClearCache:
            empty_caches();
            break;
        case CommandKind::kInterrupt:
            state_.interrupt = true;
            break;
        case CommandKind::kNothing:
            break;
    }
    return length;
}

void Core::count_and_report(std::span<const std::uint32_t> words) {
    const DrawTime before = state_.time;
    if (options_.count_time) {
        timer_.count(words);
    }
    if (observer_ != nullptr) {
        const ObservedCommand command{
            words, state_.draw, link_, state_.partial.in_polyline, skipped_rows(state_), state_.time - before};
        observer_->on_command(command);
        if (watches_pixels_ && Opcode::of(words[0]).writes_vram()) {
            report_pixels(observer_->wants_pixels_of(command));
        }
    }
}

void Core::draw_line(std::span<const std::uint32_t> words) {
    const Line line = Line::decode(words);
    backend_->draw_line(line);
    if (line.opcode.polyline()) {
        const bool gouraud = line.opcode.gouraud();
        const std::uint32_t first_word = gouraud ? (words[0] & 0xFF000000) | (words[2] & 0xFFFFFF) : words[0];
        const std::uint32_t position = words[gouraud ? 3 : 2];
        // Field by field, because copying a struct that has just been put together stalls the CPU.
        PartialCommand& partial = state_.partial;  // `words` may lie in it
        partial.words.fill(0);
        partial.words[0] = first_word;
        partial.words[1] = position;
        partial.count = 2;
        partial.in_polyline = true;
        partial.first_triangle_drawn = false;
    }
}

void Core::apply_setting(std::uint32_t word) {
    DrawRegisters& draw = state_.draw;
    switch (Setting{Opcode::of(word).bits}) {
        case Setting::kDrawMode: {
            const DrawMode mode{word & (state_.display.allow_mode_bit_11 ? 0x3FFF : 0x37FF)};
            if (!keeps_texture_cache(draw.mode, mode)) {
                empty_texture_cache();
            }
            // A rasterizer reads the mode anew for each primitive. Only this bit changes what it has set up.
            if (std::exchange(draw.mode, mode).draw_to_display() == mode.draw_to_display()) {
                return;
            }
            break;
        }
        case Setting::kTextureWindow:
            draw.window = {word & 0xFFFFF};
            break;
        case Setting::kAreaTopLeft:
            draw.top_left = {word & 0xFFFFF};
            break;
        case Setting::kAreaBottomRight:
            draw.bottom_right = {word & 0xFFFFF};
            break;
        case Setting::kOffset:
            draw.offset = {word & 0x3FFFFF};
            break;
        case Setting::kMask:
            draw.mask = {word & 3};
            break;
    }
    backend_->settings_changed();
}

void Core::empty_texture_cache() {
    backend_->empty_texture_cache();
    if (options_.count_time) {
        timer_.empty_texture_cache();
    }
}

void Core::empty_caches() {
    empty_texture_cache();
    backend_->finish();
    state_.palette.forget();
    timer_.empty_palette_cache();
}

}  // namespace psx::gpu::detail
