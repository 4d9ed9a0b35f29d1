// wmset and its sections. Each function that ends in `section` includes the four zero bytes that close one.
//
//     Wmset wmset;
//     wmset[world::Section::kLandingPoints] = record_section(points);
//     wmset[world::Section::kWorldPictures] = list_section({write_tim(sea)});
//     const Bytes file = write_wmset(wmset);
#pragma once

#include "tools/writers/tim.hpp"
#include "world/data/rigid_model.hpp"
#include "world/data/texture_animation.hpp"
#include "world/data/wmset.hpp"

namespace psx::writers {

struct Wmset {
    std::array<Bytes, world::kWmsetSections> sections;

    Bytes& operator[](world::Section section) { return sections[static_cast<std::size_t>(section)]; }
};

/// A section with no bytes is written as an empty one.
Bytes write_wmset(const Wmset& wmset);

/// A plain array.
template <class Records>
Bytes record_section(const Records& records) {
    Bytes bytes;
    put_all(bytes, records);
    pad_to_word(bytes);
    put_u32(bytes, 0);
    return bytes;
}

/// An array after its end offset: sections 0 and 30.
template <class Records>
Bytes bounded_section(const Records& records) {
    Bytes bytes;
    put_u32(bytes, 4 + std::size(records) * sizeof(typename Records::value_type));
    put_all(bytes, record_section(records));
    return bytes;
}

/// An offset list, and its entries, each padded to a word.
Bytes list_section(const std::vector<Bytes>& entries);

/// A record of section 0.
struct EncounterSet {
    std::uint8_t region = 0, ground = 0;
    std::uint16_t set = 0;
};

using CameraTrack = std::vector<world::CameraKey>;
/// Section 17: the tracks of each group.
Bytes camera_section(const std::vector<std::vector<CameraTrack>>& groups);

struct DrawPoint {
    std::uint16_t square = 0;
    std::uint8_t triangle = 0;
    std::uint8_t padding = 0;
};
/// Section 34, with every point in the first of its five ranges.
Bytes draw_point_section(std::span<const DrawPoint> points);

struct RigidMesh {
    std::uint16_t page = 0;
    std::vector<world::RigidTriangle> triangles;
    std::vector<world::RigidQuad> quads;
    std::vector<gte::ShortVector> vertices;
};
/// An entry of section 15.
Bytes write_rigid_model(const RigidMesh& mesh);

/// An entry of section 16 or 40. The frame count and table of `timing` are not used.
Bytes write_texture_animation(const world::TextureAnimation& timing, world::AnimationKind kind,
                              std::span<const VramBlock> frames);

}  // namespace psx::writers
