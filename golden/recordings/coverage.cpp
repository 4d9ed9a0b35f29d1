#include "golden/recordings/coverage.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "golden/recordings/reach.hpp"
#include "gpu/detail/shapes.hpp"

namespace psx::golden {
namespace {

namespace shapes = gpu::detail;

/// One triangle, line or rectangle of a command, at some offset.
struct Part {
    shapes::Box bounds;
    bool too_large = false;
};

/// Calls visit(part, row) for the rows of a primitive that lie in `area`, also for a part that is too large to draw.
template <class Visit>
void for_each_covered_row(const gpu::ObservedCommand& command, gpu::DrawOffset offset, const shapes::Box& area,
                          Visit visit) {
    const auto visit_shape = [&](const auto& shape, bool too_large) {
        shape.for_each_row(area, [&](const shapes::Row& row) {
            if (row.left < row.right) {
                visit(Part{shape.bounds(), too_large}, row);
            }
        });
    };
    const gpu::CommandKind kind = gpu::Opcode::of(command.words[0]).kind();
    if (kind == gpu::CommandKind::kPolygon) {
        const gpu::Polygon polygon = gpu::Polygon::decode(command.words);
        for (int index = 0; index + 3 <= polygon.count; ++index) {
            const shapes::TriangleShape shape(shapes::triangle_of(polygon, index), offset);
            visit_shape(shape, shape.too_large());
        }
    } else if (kind == gpu::CommandKind::kRectangle) {
        visit_shape(shapes::RectangleShape(gpu::Rectangle::decode(command.words), offset, command.registers.mode),
                    false);
    } else if (kind == gpu::CommandKind::kLine) {
        const gpu::Line line = gpu::Line::decode(command.words);
        const shapes::LineShape shape(line, offset);
        const Part part{{0, 0, std::abs(line.to.x - line.from.x), std::abs(line.to.y - line.from.y)},
                        shape.too_large()};
        for (int step = 0; step <= shape.steps(); ++step) {
            if (const gpu::Vertex at = shape.pixel(step); area.contains(at.x, at.y)) {
                visit(part, shapes::Row{at.y, at.x, at.x + 1});
            }
        }
    }
}

/// The part that covers the pixel at this offset. A part that can be drawn is preferred.
std::optional<Part> part_at(const gpu::ObservedCommand& command, gpu::DrawOffset offset, Point pixel) {
    std::optional<Part> found;
    for_each_covered_row(command, offset, {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1},
                         [&](const Part& part, const shapes::Row& /*row*/) {
                             if (!found || found->too_large) {
                                 found = part;
                             }
                         });
    return found;
}

std::string too_large_text(int width, int height) {
    return fmt::format("too large: it spans {} x {}, and the GPU drops what spans more than {} x {}", width, height,
                       shapes::kTooWide - 1, shapes::kTooTall - 1);
}

Point halves_of(std::uint32_t word) { return {static_cast<std::int16_t>(word), static_cast<std::int16_t>(word >> 16)}; }

/// The size word of a rectangle, if it has bits that the GPU cuts off.
std::optional<Point> oversize_of(std::span<const std::uint32_t> words) {
    constexpr std::uint8_t kFixedSize = 0x18;
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    if (opcode.kind() != gpu::CommandKind::kRectangle || (opcode.bits & kFixedSize) != 0) {
        return std::nullopt;
    }
    const Point size = halves_of(words[opcode.length() - 1]);
    return size.x >= shapes::kTooWide || size.y >= shapes::kTooTall ? std::optional(size) : std::nullopt;
}

std::string oversize_text(Point size) {
    return fmt::format("too large: its size of {} x {} is cut to 10 and 9 bits, which leaves {} x {}", size.x, size.y,
                       size.x & (shapes::kTooWide - 1), size.y & (shapes::kTooTall - 1));
}

/// Whether a polygon would cover the point if the GPU kept all 16 bits of its coordinates, and not only 11.
bool covers_with_16_bits(std::span<const std::uint32_t> words, Point point) {
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    const std::size_t stride = 1 + (opcode.gouraud() ? 1 : 0) + (opcode.textured() ? 1 : 0);
    for (std::size_t first = 0; first < (opcode.quad() ? 2U : 1U); ++first) {
        bool wraps = false;
        bool any_left = false, any_right = false;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Point from = halves_of(words[1 + (first + corner) * stride]);
            const Point to = halves_of(words[1 + (first + (corner + 1) % 3) * stride]);
            const std::int64_t side =
                std::int64_t{to.x - from.x} * (point.y - from.y) - std::int64_t{to.y - from.y} * (point.x - from.x);
            any_left = any_left || side > 0;
            any_right = any_right || side < 0;
            wraps = wraps || gpu::signed_11(from.x) != from.x || gpu::signed_11(from.y) != from.y;
        }
        if (wraps && any_left != any_right) {
            return true;
        }
    }
    return false;
}

/// Why a command that does not cover the pixel might have been meant to. Empty if nothing suggests that it was.
std::string why_it_misses(const gpu::ObservedCommand& command, Point pixel) {
    const gpu::DrawRegisters& registers = command.registers;
    const Point as_sent{pixel.x - registers.offset.x(), pixel.y - registers.offset.y()};
    if (const std::optional<Point> size = oversize_of(command.words)) {
        const gpu::Vertex corner = gpu::Rectangle::decode(command.words).corner;
        if (shapes::Box{corner.x, corner.y, corner.x + size->x, corner.y + size->y}.contains(as_sent.x, as_sent.y)) {
            return oversize_text(*size);
        }
    }
    if (gpu::Opcode::of(command.words[0]).kind() == gpu::CommandKind::kPolygon &&
        covers_with_16_bits(command.words, as_sent)) {
        return "too large: a coordinate lies outside -1024 to 1023, and wraps round";
    }
    const gpu::DrawOffset area_corner{
        static_cast<std::uint32_t>(registers.top_left.x() | registers.top_left.y() << 11)};
    for (const gpu::DrawOffset other : {gpu::DrawOffset{}, area_corner}) {
        if (other != registers.offset && part_at(command, other, pixel)) {
            return fmt::format(
                "the drawing offset ({}, {}) moves it away; with an offset of ({}, {}) it would cover the pixel",
                registers.offset.x(), registers.offset.y(), other.x(), other.y());
        }
    }
    return "";
}

NotDrawn skipped_by_interlace(int parity) {
    return {fmt::format("interlace skips the {} rows in this field, because they are on the screen",
                        parity == 0 ? "even" : "odd")};
}

}  // namespace

std::optional<NotDrawn> why_not_reached(const gpu::ObservedCommand& command, Point pixel) {
    const bool skipped = (pixel.y & 1) == command.skipped_rows;
    if (gpu::Opcode::of(command.words[0]).kind() == gpu::CommandKind::kFill) {
        const bool covered = covers(gpu::Fill::decode(command.words).area, pixel.x, pixel.y);
        return covered && skipped ? std::optional(skipped_by_interlace(pixel.y & 1)) : std::nullopt;
    }
    const shapes::Box area = shapes::drawing_area(command.registers);
    if (!area.contains(pixel.x, pixel.y) && area.contains(pixel.x, pixel.y + gpu::kVramHeight)) {
        pixel.y += gpu::kVramHeight;
    }
    const bool in_area = area.contains(pixel.x, pixel.y);
    const std::optional<Part> part = part_at(command, command.registers.offset, pixel);
    if (!part) {
        const std::string reason = why_it_misses(command, pixel);
        return reason.empty() ? std::nullopt : std::optional(NotDrawn{reason, !in_area});
    }
    if (part->too_large) {
        return NotDrawn{too_large_text(part->bounds.width(), part->bounds.height())};
    }
    if (!in_area) {
        return NotDrawn{fmt::format("the pixel is outside the drawing area ({}, {})-({}, {})", area.left, area.top,
                                    area.right - 1, area.bottom - 1)};
    }
    return skipped ? std::optional(skipped_by_interlace(pixel.y & 1)) : std::nullopt;
}

std::string why_dropped(const gpu::ObservedCommand& command) {
    const gpu::CommandKind kind = gpu::Opcode::of(command.words[0]).kind();
    if (kind == gpu::CommandKind::kPolygon) {
        const gpu::Polygon polygon = gpu::Polygon::decode(command.words);
        for (int index = 0; index + 3 <= polygon.count; ++index) {
            if (const shapes::TriangleShape shape(shapes::triangle_of(polygon, index), {}); shape.too_large()) {
                return too_large_text(shape.bounds().width(), shape.bounds().height());
            }
        }
    } else if (kind == gpu::CommandKind::kLine) {
        if (const gpu::Line line = gpu::Line::decode(command.words); shapes::LineShape(line, {}).too_large()) {
            return too_large_text(std::abs(line.to.x - line.from.x), std::abs(line.to.y - line.from.y));
        }
    }
    const std::optional<Point> size = oversize_of(command.words);
    return size ? oversize_text(*size) : "";
}

bool draws_inside(const gpu::ObservedCommand& command, const gpu::Transfer& area) {
    bool inside = false;
    const auto test_row = [&](const Part& part, const shapes::Row& row) {
        // Two ranges on a circle overlap if either holds the start of the other.
        const gpu::Transfer pixels{row.left, row.y, row.right - row.left, 1};
        inside = inside || (!part.too_large && (row.y & 1) != command.skipped_rows && covers(area, area.x, row.y) &&
                            (covers(area, row.left, row.y) || covers(pixels, area.x, row.y)));
    };
    if (gpu::Opcode::of(command.words[0]).kind() == gpu::CommandKind::kFill) {
        const gpu::Transfer fill = gpu::Fill::decode(command.words).area;
        for (int y = fill.y; y < fill.y + fill.height && fill.width > 0; ++y) {
            test_row({}, {y, fill.x, fill.x + fill.width});
        }
    } else {
        for_each_covered_row(command, command.registers.offset, shapes::drawing_area(command.registers), test_row);
    }
    return inside;
}

}  // namespace psx::golden
