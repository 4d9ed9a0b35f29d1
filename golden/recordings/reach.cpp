#include "golden/recordings/reach.hpp"

#include <algorithm>

#include <psxworld/gpu/vram.hpp>

namespace psx::golden {
namespace {

/// The box round some vertices, as far as it lies in the drawing area. With no vertices, all of that area.
gpu::Transfer box_round(std::span<const gpu::Vertex> vertices, const gpu::DrawRegisters& registers) {
    struct Range {
        int least, most;
    };
    const auto narrow = [vertices](Range area, int gpu::Vertex::*axis, int offset) {
        if (vertices.empty()) {
            return area;
        }
        const auto [low, high] = std::ranges::minmax(vertices, {}, axis);
        const Range box = {low.*axis + offset, high.*axis + offset};
        const bool may_wrap = box.least < -1024 || box.most > 1023;
        return may_wrap ? area : Range{std::max(area.least, box.least), std::min(area.most, box.most)};
    };
    const Range x = narrow({registers.top_left.x(), registers.bottom_right.x()}, &gpu::Vertex::x, registers.offset.x());
    const Range y = narrow({registers.top_left.y(), registers.bottom_right.y()}, &gpu::Vertex::y, registers.offset.y());
    if (x.least > x.most || y.least > y.most) {
        return {};
    }
    return {x.least, y.least % gpu::kVramHeight, x.most - x.least + 1,
            std::min(y.most - y.least + 1, gpu::kVramHeight)};
}

}  // namespace

gpu::Transfer reach_of(const Step& step, const gpu::DrawRegisters& registers) {
    if (step.kind == Event::Kind::kCase) {
        return {0, 0, gpu::kVramWidth, gpu::kVramHeight};
    }
    const std::span<const std::uint32_t> words = step.command;
    if (words.empty()) {
        return {};
    }
    // A polyline, and a quad that is cut short, may draw anywhere in the drawing area.
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    if (opcode.polyline() || (opcode.quad() && words.size() < opcode.length())) {
        return box_round({}, registers);
    }
    return words.size() < opcode.length() ? gpu::Transfer{} : reach_of(words, registers);
}

gpu::Transfer reach_of(std::span<const std::uint32_t> words, const gpu::DrawRegisters& registers) {
    using enum gpu::CommandKind;
    switch (gpu::Opcode::of(words[0]).kind()) {
        case kPolygon: {
            const gpu::Polygon polygon = gpu::Polygon::decode(words);
            return box_round(std::span(polygon.vertices).first(polygon.count), registers);
        }
        case kLine: {
            const gpu::Line line = gpu::Line::decode(words);
            return box_round(std::array{line.from, line.to}, registers);
        }
        case kRectangle: {
            const gpu::Rectangle rectangle = gpu::Rectangle::decode(words);
            const gpu::Vertex& corner = rectangle.corner;
            return box_round(std::array{corner, gpu::Vertex{corner.x + rectangle.width, corner.y + rectangle.height}},
                             registers);
        }
        case kFill:
            return gpu::Fill::decode(words).area;
        case kCopy:
            return gpu::Copy::decode(words).to;
        case kUpload:
            return gpu::Transfer::decode(words);
        default:
            return {};
    }
}

bool covers(const gpu::Transfer& area, int x, int y) {
    return ((x - area.x) & (gpu::kVramWidth - 1)) < area.width && ((y - area.y) & (gpu::kVramHeight - 1)) < area.height;
}

}  // namespace psx::golden
