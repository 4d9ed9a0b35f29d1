#include "machine/drawing_brake.hpp"

#include <algorithm>

namespace psx::machine::detail {
namespace {

constexpr std::uint64_t area_of(const gpu::Transfer& area) {
    return static_cast<std::uint64_t>(area.width) * area.height;
}

/// A rectangle of this size, cut to the size of the drawing area.
std::uint64_t clipped_area(int width, int height, const gpu::DrawRegisters& registers) {
    const int area_width = std::max(registers.bottom_right.x() - registers.top_left.x() + 1, 0);
    const int area_height = std::max(registers.bottom_right.y() - registers.top_left.y() + 1, 0);
    return static_cast<std::uint64_t>(std::min(width, area_width)) * std::min(height, area_height);
}

std::uint64_t polygon_bounds(std::span<const std::uint32_t> command, const gpu::DrawRegisters& registers) {
    const gpu::Opcode opcode = gpu::Opcode::of(command[0]);
    const std::size_t stride = 1 + (opcode.gouraud() ? 1 : 0) + (opcode.textured() ? 1 : 0);
    int left = 1024, right = -1024, top = 1024, bottom = -1024;
    for (std::size_t at = 1; at < command.size(); at += stride) {
        left = std::min(left, gpu::signed_11(command[at]));
        right = std::max(right, gpu::signed_11(command[at]));
        top = std::min(top, gpu::signed_11(command[at] >> 16));
        bottom = std::max(bottom, gpu::signed_11(command[at] >> 16));
    }
    return clipped_area(right - left, bottom - top, registers);
}

}  // namespace

void DrawingBrake::abandon_command() {
    partial_count_ = upload_words_left_ = 0;
    in_polyline_ = false;
}

/// Lines and transfers cost the CPU a clock for every few hundred pixels at most, and so need no brake.
std::uint64_t DrawingBrake::pixels_of(std::span<const std::uint32_t> command, const gpu::DrawRegisters& registers) {
    const gpu::Opcode opcode = gpu::Opcode::of(command[0]);
    switch (opcode.kind()) {
        case gpu::CommandKind::kPolygon:
            return polygon_bounds(command, registers);
        case gpu::CommandKind::kRectangle: {
            const gpu::Rectangle rectangle = gpu::Rectangle::decode(command);
            return clipped_area(rectangle.width, rectangle.height, registers);
        }
        case gpu::CommandKind::kFill:
            return area_of(gpu::Fill::decode(command).area);
        case gpu::CommandKind::kCopy:
            return area_of(gpu::Copy::decode(command).to);
        case gpu::CommandKind::kUpload:
            upload_words_left_ = gpu::Transfer::decode(command).words();
            return 0;
        default:
            in_polyline_ = opcode.polyline();
            return 0;
    }
}

Clock DrawingBrake::add(std::span<const std::uint32_t> words, const gpu::DrawRegisters& registers) {
    const std::uint64_t paid_for = std::max(pixels_, kFreePixels);
    while (!words.empty()) {
        const std::size_t length = gpu::Opcode::of(partial_count_ > 0 ? partial_[0] : words[0]).length();
        std::size_t taken = 1;
        if (upload_words_left_ > 0) {
            taken = std::min(upload_words_left_, words.size());
            upload_words_left_ -= taken;
        } else if (in_polyline_) {
            in_polyline_ = !gpu::ends_polyline(words[0]);
        } else if (partial_count_ == 0 && words.size() >= length) {
            taken = length;
            pixels_ += pixels_of(words.first(length), registers);
        } else {
            partial_[partial_count_++] = words[0];
            if (partial_count_ == length) {
                partial_count_ = 0;
                pixels_ += pixels_of(std::span(partial_).first(length), registers);
            }
        }
        words = words.subspan(taken);
    }
    return (std::max(pixels_, paid_for) - paid_for) / kPixelsPerClock;
}

}  // namespace psx::machine::detail
