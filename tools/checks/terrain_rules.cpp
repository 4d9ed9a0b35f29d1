#include "tools/checks/terrain_rules.hpp"

#include <algorithm>

#include "tools/assets/texels.hpp"

namespace psx::checks {
namespace {

struct TriangleIssue {
    Level level = Level::kNote;
    /// Null if the triangle is fine.
    const char* cause = nullptr;
};

TriangleIssue road_issue(const world::Triangle& triangle, const world::GameData& data, bool retail) {
    // The game clears this strip of the road sheet unless the story's stage is 3 or 4.
    constexpr int kLateStripStart = 128, kLateStripEnd = 192;
    if (triangle.texture >= data.road_textures.size()) {
        return {Level::kWarning, "a road triangle's texture is not in wmset section 6"};
    }
    const auto [least, most] = std::minmax({triangle.uv[0].u, triangle.uv[1].u, triangle.uv[2].u});
    if (most > kLateStripStart && least < kLateStripEnd) {
        return {retail ? Level::kNote : Level::kWarning,
                "a road uses u 128 to 191 of the road sheet, which is blank until stage 3 of the story"};
    }
    return {};
}

TriangleIssue land_issue(const world::Triangle& triangle, std::uint8_t texture_set, const world::GameData& data) {
    const int page = triangle.texture >> 4;
    if (static_cast<std::size_t>(page / 2) >= data.world_pictures.size()) {
        return {Level::kWarning, "a triangle's page is not in wmset section 37"};
    }
    const auto cell_of = [&](std::size_t corner) {
        return assets::cell_at(triangle.uv[corner].u, triangle.uv[corner].v);
    };
    if (cell_of(0) != cell_of(1) || cell_of(0) != cell_of(2)) {
        return {Level::kFault, "a land triangle's UVs must all lie in one 64 x 64 cell of its page"};
    }
    if ((triangle.texture & 15) != cell_of(0)) {
        return {Level::kFault, "a land triangle's palette must be that of the 64 x 64 cell under its UVs"};
    }
    if (page / 2 != texture_set) {
        return {Level::kWarning,
                "a land triangle's page is not one of the two in its segment's texture set, so it may stay blurred"};
    }
    return {};
}

TriangleIssue issue_of(const world::Triangle& triangle, std::uint8_t texture_set, const world::GameData& data,
                       bool retail) {
    if (triangle.ground > world::ground::kOpenSea) {
        return {Level::kWarning, "a triangle's ground type is above 34"};
    }
    switch (assets::sheet_of(triangle)) {
        case assets::Sheet::kRoad:
            return road_issue(triangle, data, retail);
        case assets::Sheet::kWater:
            return {Level::kWarning, data.world_pictures.size() > assets::kFirstWaterPicture
                                         ? nullptr
                                         : "there is water, but wmset section 37 has no pictures for it"};
        default:
            return land_issue(triangle, texture_set, data);
    }
}

}  // namespace

void check_triangles(const world::GameData& data, const assets::Terrain& terrain, bool retail, Issues& issues) {
    constexpr std::size_t kBlockZeroByte = 3;
    for (int index = 0; index < terrain.size(); ++index) {
        const world::Segment& segment = terrain[index];
        for (int block = 0; block < world::kBlocksPerSegment; ++block) {
            if (terrain.block_bytes(index, block)[kBlockZeroByte] != 0) {
                issues.push_back({Level::kFault,
                                  {world::GameFile::kWmx, index, block},
                                  "the fourth byte of a block must be 0: the PC game reads it as part of a count"});
            }
            int number = 0;
            for (const world::Triangle& triangle : segment.blocks[block].triangles) {
                if (const auto [level, cause] = issue_of(triangle, segment.texture_set, data, retail);
                    cause != nullptr) {
                    issues.push_back({level, {world::GameFile::kWmx, index, block, number}, cause});
                }
                ++number;
            }
        }
    }
}

}  // namespace psx::checks
