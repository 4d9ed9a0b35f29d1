// Normals for the terrain triangles that a modder has made or moved.
#pragma once

#include <vector>

#include "tools/writers/wmx.hpp"

namespace psx::mod {

/// A triangle's place in a segment.
struct TriangleId {
    int block = 0, index = 0;

    auto operator<=>(const TriangleId&) const = default;
};

/// Gives the `unlit` triangles smooth normals, with creases at sharp edges. Similar normals are shared as much as the
/// segment needs to fit its bytes. The normals face the same side of their triangles as most of those in `original`.
writers::SegmentMesh with_normals(const writers::SegmentMesh& segment, const std::vector<TriangleId>& unlit,
                                  const world::Segment& original);

}  // namespace psx::mod
