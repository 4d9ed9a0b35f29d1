#include "golden/recordings/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <array>

#include <psxworld/gpu/packets/label.hpp>
#include <psxworld/gpu/packets/ports.hpp>
#include "platform/files/text.hpp"

namespace psx::golden {
namespace {

using CommandWords = std::span<const std::uint32_t>;

std::string_view on_off(bool on) { return on ? "on" : "off"; }

std::string color_text(const gpu::Vertex& vertex) {
    return fmt::format("rgb({}, {}, {})", vertex.r, vertex.g, vertex.b);
}

std::string vertex_text(gpu::Opcode opcode, const gpu::Vertex& vertex) {
    return fmt::format("({}, {})", vertex.x, vertex.y) + (opcode.gouraud() ? " " + color_text(vertex) : "") +
           (opcode.textured() ? fmt::format(" uv({}, {})", vertex.u, vertex.v) : "");
}

std::string area_text(const gpu::Transfer& area) {
    return fmt::format("{} x {} at ({}, {})", area.width, area.height, area.x, area.y);
}

std::string_view blend_text(gpu::DrawMode mode) {
    constexpr std::array<std::string_view, 4> kNames = {"average", "add", "subtract", "add a quarter"};
    return kNames[static_cast<std::size_t>(mode.blend())];
}

std::string page_text(gpu::DrawMode mode) {
    constexpr std::array<int, 3> kBits = {4, 8, 15};
    return fmt::format("page ({}, {}) {}-bit", mode.page_x(), mode.page_y(), kBits[static_cast<int>(mode.depth())]);
}

std::string palette_text(gpu::PaletteAddress palette) {
    return fmt::format("palette ({}, {})", palette.x(), palette.y());
}

std::string window_text(gpu::TextureWindow window) {
    return fmt::format("texture window mask ({}, {}) offset ({}, {})", window.mask_u(), window.mask_v(),
                       window.offset_u(), window.offset_v());
}

std::string mask_text(gpu::MaskSetting mask) {
    return fmt::format("mask set {}, check {}", on_off(mask.set()), on_off(mask.check()));
}

std::string flips_text(gpu::DrawMode mode) {
    return std::string(mode.flip_x() ? ", flip x" : "") + (mode.flip_y() ? ", flip y" : "");
}

/// Such as "quad, flat rgb(255, 0, 0), textured, semi-transparent:".
std::string primitive_text(std::string_view shape, CommandWords words) {
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    std::string text(shape);
    if (opcode.raw_texture()) {
        text += ", raw texture";
    } else {
        text += opcode.gouraud() ? ", gouraud" : ", flat " + color_text(gpu::Vertex::of(0, words[0]));
        text += opcode.textured() ? ", textured" : "";
    }
    return text + (opcode.semi_transparent() ? ", semi-transparent:" : ":");
}

std::string polygon_text(CommandWords words) {
    const gpu::Polygon polygon = gpu::Polygon::decode(words);
    std::string text = primitive_text(polygon.count == 4 ? "quad" : "triangle", words);
    for (int i = 0; i < polygon.count; ++i) {
        text += (i == 0 ? " " : ", ") + vertex_text(polygon.opcode, polygon.vertices[i]);
    }
    if (polygon.opcode.textured()) {
        text += "; " + page_text(polygon.page);
        text += polygon.page.depth() != gpu::TextureDepth::k15Bit ? ", " + palette_text(polygon.palette) : "";
        text += polygon.opcode.semi_transparent() ? fmt::format(", blend {}", blend_text(polygon.page)) : "";
    }
    return text;
}

std::string line_text(CommandWords words) {
    const gpu::Line line = gpu::Line::decode(words);
    const gpu::Opcode opcode = line.opcode;
    std::string text = fmt::format("{} {}, {}", primitive_text(opcode.polyline() ? "polyline" : "line", words),
                                   vertex_text(opcode, line.from), vertex_text(opcode, line.to));
    const std::size_t stride = opcode.gouraud() ? 2 : 1;
    for (words = words.subspan(opcode.length()); words.size() >= stride && !gpu::ends_polyline(words[0]);
         words = words.subspan(stride)) {
        text += ", " + vertex_text(opcode, gpu::Vertex::of(words[stride - 1], words[0]));
    }
    return text;
}

std::string rectangle_text(CommandWords words) {
    const gpu::Rectangle rectangle = gpu::Rectangle::decode(words);
    return fmt::format("{} {} x {} at {}", primitive_text("rectangle", words), rectangle.width, rectangle.height,
                       vertex_text(rectangle.opcode, rectangle.corner)) +
           (rectangle.opcode.textured() ? "; " + palette_text(rectangle.palette) : "");
}

std::string setting_text(std::uint32_t word) {
    const gpu::Setting setting{gpu::Opcode::of(word).bits};
    switch (setting) {
        case gpu::Setting::kDrawMode: {
            const gpu::DrawMode mode{word};
            return fmt::format("draw mode: {}, blend {}, dither {}, draw to display {}{}", page_text(mode),
                               blend_text(mode), on_off(mode.dither()), on_off(mode.draw_to_display()),
                               flips_text(mode));
        }
        case gpu::Setting::kTextureWindow:
            return window_text({word});
        case gpu::Setting::kAreaTopLeft:
        case gpu::Setting::kAreaBottomRight:
            return fmt::format("drawing area {} ({}, {})", setting == gpu::Setting::kAreaTopLeft ? "from" : "to",
                               gpu::AreaCorner{word}.x(), gpu::AreaCorner{word}.y());
        case gpu::Setting::kOffset:
            return fmt::format("drawing offset ({}, {})", gpu::DrawOffset{word}.x(), gpu::DrawOffset{word}.y());
        default:
            return mask_text({word});
    }
}

/// Such a word is often a stray one, from a packet whose length is wrong, so its value is the clue.
std::string idle_text(std::uint32_t word) { return fmt::format("no operation: {:08X}", word); }

std::string command_text(CommandWords words) {
    using enum gpu::CommandKind;
    switch (gpu::Opcode::of(words[0]).kind()) {
        case kPolygon:
            return polygon_text(words);
        case kLine:
            return line_text(words);
        case kRectangle:
            return rectangle_text(words);
        case kFill:
            return fmt::format("fill {}: {}", color_text(gpu::Vertex::of(0, words[0])),
                               area_text(gpu::Fill::decode(words).area));
        case kCopy: {
            const gpu::Copy copy = gpu::Copy::decode(words);
            return fmt::format("copy {} to ({}, {})", area_text(copy.from), copy.to.x, copy.to.y);
        }
        case kUpload:
            return "upload " + area_text(gpu::Transfer::decode(words));
        case kDownload:
            return "download " + area_text(gpu::Transfer::decode(words));
        case kSetting:
            return setting_text(words[0]);
        case kClearCache:
            return "clear the cache";
        case kInterrupt:
            return "request an interrupt";
        default:
            return gpu::packets::is_label_word(words[0]) ? "label" : idle_text(words[0]);
    }
}

std::string display_mode_text(gpu::DisplayMode mode) {
    const int width = mode.clocks_per_pixel() == 7 ? 368 : 2560 / mode.clocks_per_pixel();
    return fmt::format("display mode: {} x {}, {}, {}-bit{}", width, mode.double_height() ? 480 : 240,
                       mode.pal() ? "PAL" : "NTSC", mode.true_color() ? 24 : 15,
                       mode.interlaced() ? ", interlaced" : "");
}

std::string control_text(std::uint32_t word) {
    constexpr std::array<std::string_view, 4> kDirections = {"off", "FIFO", "to the GPU", "from the GPU"};
    using gpu::packets::Gp1;
    switch (gpu::packets::gp1_command(word)) {
        case Gp1::kReset:
            return "reset";
        case Gp1::kResetCommandBuffer:
            return "reset the command buffer";
        case Gp1::kAcknowledgeInterrupt:
            return "acknowledge the interrupt";
        case Gp1::kDisplayEnable:
            return fmt::format("display {}", on_off((word & 1) == 0));
        case Gp1::kDmaDirection:
            return fmt::format("DMA {}", kDirections[word & 3]);
        case Gp1::kDisplayStart:
            return fmt::format("display start ({}, {})", word & 1023, word >> 10 & 511);
        case Gp1::kHorizontalRange:
            return fmt::format("horizontal range {} to {}", word & 0xFFF, word >> 12 & 0xFFF);
        case Gp1::kVerticalRange:
            return fmt::format("vertical range {} to {}", word & 0x3FF, word >> 10 & 0x3FF);
        case Gp1::kDisplayMode:
            return display_mode_text({word});
        case Gp1::kVramSize:
            return fmt::format("bit 11 of the draw mode {}", (word & 1) != 0 ? "allowed" : "ignored");
        case Gp1::kReadRegister:
            return fmt::format("read register {}", word & 15);
    }
    return idle_text(word);
}

}  // namespace

std::string describe_gp0(CommandWords command) {
    const gpu::Opcode opcode = gpu::Opcode::of(command[0]);
    return fmt::format(
        "GP0({:02X}) {}", opcode.bits,
        command.size() < opcode.length() ? "unfinished: " + describe_words(command) : command_text(command));
}

std::string describe_gp1(std::uint32_t word) { return fmt::format("GP1({:02X}) {}", word >> 24, control_text(word)); }

std::string describe_step(const Step& step) {
    using enum Event::Kind;
    const CommandWords words = step.words;
    switch (step.kind) {
        case kGp0:
            return describe_gp0(step.command) + (words.size() < step.command.size() ? " (continued)" : "");
        case kGp1:
            return describe_gp1(words[0]);
        case kRead:
            return fmt::format("read {} from GPUREAD", words[0]);
        case kFrame:
            return fmt::format("end of frame {}", step.frame);
        case kSetUpBlank:
            return "vertical blank";
        case kStart:
            return "end of the set-up";
        case kModel:
            return fmt::format("GPU model {}", words[0]);
        case kNote:
            return "note: " + files::printable(step.text);
        case kCase:
            return "case " + files::printable(step.text);
        case kExpectPixel:
            return fmt::format("expect ({}, {}) to be {:04X}", words[0], words[1], words[2]);
        case kExpectStatus:
            return fmt::format("expect GPUSTAT and {:08X} to be {:08X}", words[0], words[1]);
        case kExpectRead:
            return fmt::format("expect GPUREAD to be {:08X}", words[0]);
        default:
            return fmt::format("ignore {} x {} at ({}, {})", words[2], words[3], words[0], words[1]);
    }
}

std::string describe_packet(std::optional<std::uint32_t> link, std::string_view label) {
    return (link ? fmt::format(", packet {:06X}", *link) : "") + (label.empty() ? "" : fmt::format(", \"{}\"", label));
}

std::string describe_kind(gpu::Opcode opcode) {
    using enum gpu::CommandKind;
    if (opcode.is_primitive()) {
        const std::string_view polygons = opcode.quad() ? "quads" : "triangles";
        return fmt::format("{}{}{}{}", opcode.semi_transparent() ? "semi-transparent " : "",
                           opcode.gouraud() ? "gouraud " : "",
                           opcode.textured()  ? "textured "
                           : opcode.gouraud() ? ""
                                              : "flat ",
                           opcode.kind() == kPolygon ? polygons
                           : opcode.kind() == kLine  ? "lines"
                                                     : "rectangles");
    }
    switch (opcode.kind()) {
        case kFill:
            return "fills";
        case kCopy:
            return "copies";
        case kUpload:
            return "uploads";
        case kDownload:
            return "downloads";
        default:
            return "settings";
    }
}

std::string describe_stale_texel(const gpu::ObservedTexel& texel) {
    return fmt::format("the texture cache gave {:04X} for the texel in the halfword at ({}, {}), where VRAM has {:04X}",
                       texel.value, texel.source_x, texel.source_y, texel.value_in_vram);
}

std::string describe_stale_color(const gpu::ObservedTexel& texel) {
    return fmt::format("the palette cache gave {:04X} for color {}, where VRAM has {:04X}", texel.color, texel.value,
                       texel.color_in_vram);
}

std::string describe_words(CommandWords words) {
    const std::size_t shown = std::min(words.size(), gpu::kLongestCommand);
    return fmt::format("{:08X}", fmt::join(words.first(shown), " ")) +
           (shown < words.size() ? fmt::format(" and {} more", words.size() - shown) : "");
}

std::string describe_settings(CommandWords command, const gpu::DrawRegisters& registers) {
    using enum gpu::CommandKind;
    const gpu::Opcode opcode = gpu::Opcode::of(command[0]);
    const gpu::CommandKind kind = opcode.kind();
    if (kind != kPolygon && kind != kLine && kind != kRectangle) {
        return (kind == kCopy || kind == kUpload) && registers.mask.bits != 0 ? mask_text(registers.mask) : "";
    }
    const bool own_page = kind == kPolygon && opcode.textured();
    std::string text = fmt::format("offset ({}, {}), area ({}, {})-({}, {})", registers.offset.x(),
                                   registers.offset.y(), registers.top_left.x(), registers.top_left.y(),
                                   registers.bottom_right.x(), registers.bottom_right.y());
    text += kind != kRectangle ? fmt::format(", dither {}", on_off(registers.mode.dither())) : "";
    text += opcode.textured() && !own_page ? ", " + page_text(registers.mode) + flips_text(registers.mode) : "";
    text += opcode.semi_transparent() && !own_page ? fmt::format(", blend {}", blend_text(registers.mode)) : "";
    text += opcode.textured() && registers.window.bits != 0 ? ", " + window_text(registers.window) : "";
    return text + (registers.mask.bits != 0 ? ", " + mask_text(registers.mask) : "");
}

}  // namespace psx::golden
