// Makes a segment of the triangles that came back from a 3D editor, keeping all that the editor could not carry:
// the triangles' order, their normals, and the bytes of every block that nobody touched.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tools/mod/normals.hpp"

namespace psx::mod {

using Corners = std::array<gte::Vector, 3>;

struct EditedFace {
    /// From the segment's north-west corner.
    Corners corners{};
    /// Its vertex and normal indices are not used.
    world::Triangle surface;
    /// The stored triangle that it says it is. Its corners are then in that triangle's order.
    std::optional<TriangleId> id;
};

struct EditedSegment {
    /// Nothing if every block is as it was.
    std::optional<writers::Bytes> bytes;
    /// The places that now hold another triangle, or none.
    std::vector<TriangleId> displaced;
    /// A place, such as "block 5", and a cause.
    std::vector<std::pair<std::string, std::string>> warnings;
};

/// Throws std::length_error for what does not fit in a block or a segment. `origin` is the map's x and y of the
/// segment's corner, for messages.
EditedSegment edit_segment(const world::Segment& original, const std::vector<EditedFace>& faces,
                           std::pair<int, int> origin);

}  // namespace psx::mod
