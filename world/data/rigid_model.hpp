// The models of wmset section 15: vehicles and landmarks, unlit and in one piece.
// Layouts: [decomp: DrawBankModel] and [wiki].
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gte/types.hpp>
#include "world/data/wmx.hpp"

namespace psx::world {

inline constexpr std::uint8_t kRigidSemiTransparent = 0x01;

struct RigidHeader {
    std::uint16_t triangle_count = 0, quad_count = 0, page = 0, vertex_count = 0;
};

struct alignas(4) RigidTriangle {
    std::array<std::uint8_t, 3> vertices{};
    std::uint8_t flags = 0;
    std::array<TexCoord, 3> uv{};
    std::uint16_t palette = 0;
};
static_assert(sizeof(RigidTriangle) == 12);

/// The corners are in the GPU's order: the outline is 0, 1, 3, 2.
struct alignas(4) RigidQuad {
    std::array<std::uint8_t, 4> vertices{};
    std::array<TexCoord, 4> uv{};
    std::uint16_t palette = 0;
    std::uint8_t flags = 0;
    std::uint8_t unknown = 0;
};
static_assert(sizeof(RigidQuad) == 16);

/// Every vertex number in a face is in range, and there are at most 256 vertices.
struct RigidModel {
    std::uint16_t page = 0;
    std::span<const RigidTriangle> triangles;
    std::span<const RigidQuad> quads;
    std::span<const gte::ShortVector> vertices;

    bool empty() const { return vertices.empty(); }
};

/// Fills `models` from the section, and returns how many there are. A model that does not parse is reported and left
/// empty.
std::size_t read_rigid_models(Bytes section, std::span<RigidModel> models, const PartReporter& report);

}  // namespace psx::world
