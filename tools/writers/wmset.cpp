#include "tools/writers/wmset.hpp"

namespace psx::writers {
namespace {

/// Appends the entries' offsets, `zeros` zero words and the entries. The offsets count from `origin` in `bytes`.
void put_listed(Bytes& bytes, const std::vector<Bytes>& entries, std::size_t zeros, std::size_t origin) {
    const std::size_t first = bytes.size() - origin + 4 * (entries.size() + zeros);
    Bytes body;
    for (const Bytes& entry : entries) {
        put_u32(bytes, first + body.size());
        put_all(body, entry);
        pad_to_word(body);
    }
    bytes.resize(bytes.size() + 4 * zeros);
    put_all(bytes, body);
}

}  // namespace

Bytes write_wmset(const Wmset& wmset) {
    std::vector<Bytes> sections;
    sections.reserve(wmset.sections.size());
    for (const Bytes& section : wmset.sections) {
        sections.push_back(section.empty() ? Bytes(4) : section);
    }
    Bytes bytes;
    put_listed(bytes, sections, 1, 0);
    return bytes;
}

Bytes list_section(const std::vector<Bytes>& entries) {
    Bytes bytes;
    put_listed(bytes, entries, 1, 0);
    put_u32(bytes, 0);
    return bytes;
}

Bytes camera_section(const std::vector<std::vector<CameraTrack>>& groups) {
    Bytes bytes(4 * groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const auto offset = counted<std::uint32_t>(bytes.size(), "bytes of camera tracks");
        std::memcpy(&bytes[4 * i], &offset, sizeof(offset));
        std::vector<Bytes> tracks;
        for (const CameraTrack& track : groups[i]) {
            put_all(tracks.emplace_back(), track);
        }
        put_listed(bytes, tracks, 1, 0);
    }
    put_u32(bytes, 0);
    return bytes;
}

Bytes draw_point_section(std::span<const DrawPoint> points) {
    constexpr std::size_t kFirstRecord = 0x2C, kRanges = 5;
    const std::size_t end = kFirstRecord + points.size_bytes();
    Bytes bytes;
    for (std::size_t range = 0; range < kRanges; ++range) {
        put_u32(bytes, range == 0 ? kFirstRecord : end);
        put_u32(bytes, end);
    }
    put_u32(bytes, kFirstRecord);
    put_all(bytes, record_section(points));
    return bytes;
}

Bytes write_rigid_model(const RigidMesh& mesh) {
    Bytes bytes;
    put(bytes, world::RigidHeader{counted<std::uint16_t>(mesh.triangles.size(), "triangles in a model"),
                                  counted<std::uint16_t>(mesh.quads.size(), "quads in a model"), mesh.page,
                                  counted<std::uint16_t>(mesh.vertices.size(), "vertices in a model", 256)});
    put_all(bytes, mesh.triangles);
    put_all(bytes, mesh.quads);
    put_all(bytes, mesh.vertices);
    return bytes;
}

Bytes write_texture_animation(const world::TextureAnimation& timing, world::AnimationKind kind,
                              std::span<const VramBlock> frames) {
    constexpr std::uint32_t kPaletteFrameTag = 0x11, kPixelFrameTag = 0x12;
    const bool palette = kind == world::AnimationKind::kPalette;
    Bytes bytes = {timing.phase, timing.ticks_per_frame, counted<std::uint8_t>(frames.size(), "frames in an animation"),
                   static_cast<std::uint8_t>(timing.ping_pong)};
    put_all(bytes, std::array{timing.x, timing.y});
    if (palette) {
        put_all(bytes, std::array{timing.store_x, timing.store_y});
    }
    std::vector<Bytes> entries;
    for (const VramBlock& frame : frames) {
        entries.push_back(write_tim_frame(palette ? kPaletteFrameTag : kPixelFrameTag, frame));
    }
    put_listed(bytes, entries, 0, bytes.size());
    return bytes;
}

}  // namespace psx::writers
