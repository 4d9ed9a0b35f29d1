#include "tools/mod/segment_edit.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "tools/assets/meshes.hpp"
#include "world/data/position.hpp"

namespace psx::mod {
namespace {

constexpr int kSegmentSide = 4 * world::kSquareSize;

/// A gte::Vector that can be a key.
using Point = std::array<std::int32_t, 3>;
constexpr Point point_of(const gte::Vector& at) { return {at.x, at.y, at.z}; }

/// The faces of each block, by their index in it. An index is empty if its triangle is missing.
using BlockFaces = std::vector<std::optional<EditedFace>>;
using SegmentFaces = std::array<BlockFaces, world::kBlocksPerSegment>;

bool same_face(const EditedFace& a, const EditedFace& b) {
    const auto look_of = [](world::Triangle triangle) {
        triangle.vertices = triangle.normals = {};
        return std::bit_cast<std::array<std::uint32_t, 4>>(triangle);
    };
    return a.corners == b.corners && look_of(a.surface) == look_of(b.surface);
}

using StoredFaces = std::array<std::vector<EditedFace>, world::kBlocksPerSegment>;

StoredFaces stored_faces(const world::Segment& segment) {
    StoredFaces stored;
    for (int block = 0; block < world::kBlocksPerSegment; ++block) {
        for (const world::Triangle& triangle : segment.blocks[block].triangles) {
            EditedFace face = {.surface = triangle, .id = TriangleId{block, static_cast<int>(stored[block].size())}};
            for (std::size_t i = 0; i < face.corners.size(); ++i) {
                face.corners[i] =
                    assets::block_origin(block) + gte::widen(segment.blocks[block].vertices[triangle.vertices[i]]);
            }
            stored[block].push_back(face);
        }
    }
    return stored;
}

/// Gives each stored triangle's index to a face that claims it, and returns the other faces. An editor copies the
/// claim along with a face, so a face that is exactly as it was stored comes first.
std::vector<EditedFace> place_old_faces(const StoredFaces& stored, std::vector<EditedFace> faces,
                                        SegmentFaces& placed) {
    for (const bool only_unchanged : {true, false}) {
        std::erase_if(faces, [&](const EditedFace& face) {
            if (!face.id || face.id->block >= world::kBlocksPerSegment ||
                face.id->index >= std::ssize(stored[face.id->block])) {
                return false;
            }
            std::optional<EditedFace>& place = placed[face.id->block][face.id->index];
            if (place || (only_unchanged && !same_face(face, stored[face.id->block][face.id->index]))) {
                return false;
            }
            place = face;
            return true;
        });
    }
    return faces;
}

/// Where each stored point is now. A point has several places if the triangles that shared it were pulled apart.
using PointMoves = std::map<Point, std::set<Point>>;

PointMoves point_moves(const StoredFaces& stored, const SegmentFaces& placed) {
    PointMoves moves;
    for (std::size_t block = 0; block < stored.size(); ++block) {
        for (std::size_t index = 0; index < stored[block].size(); ++index) {
            const std::optional<EditedFace>& face = placed[block][index];
            for (std::size_t i = 0; face && i < 3; ++i) {
                moves[point_of(stored[block][index].corners[i])].insert(point_of(face->corners[i]));
            }
        }
    }
    return moves;
}

/// When Blender merges vertices, it deletes one of two triangles that are back to back, and each triangle that has two
/// equal corners. These are put back, on the points as they are now.
void restore_merged_faces(const StoredFaces& stored, const PointMoves& moves, SegmentFaces& placed) {
    const auto points_of = [](const EditedFace& face) {
        return std::set{point_of(face.corners[0]), point_of(face.corners[1]), point_of(face.corners[2])};
    };
    std::set<std::set<Point>> present;
    for (std::size_t block = 0; block < stored.size(); ++block) {
        for (std::size_t index = 0; index < stored[block].size(); ++index) {
            if (placed[block][index]) {
                present.insert(points_of(stored[block][index]));
            }
        }
    }
    for (std::size_t block = 0; block < stored.size(); ++block) {
        for (std::size_t index = 0; index < stored[block].size(); ++index) {
            EditedFace face = stored[block][index];
            if (placed[block][index] || (points_of(face).size() == 3 && !present.contains(points_of(face)))) {
                continue;
            }
            for (gte::Vector& corner : face.corners) {
                if (const auto move = moves.find(point_of(corner)); move != moves.end()) {
                    const auto [x, y, z] = *move->second.begin();
                    corner = {x, y, z};
                }
            }
            placed[block][index] = face;
        }
    }
}

/// The ground is looked up only in the block that holds a point, so a part that sticks out cannot be walked on.
bool leaves_block(const EditedFace& face, int block) {
    return std::ranges::any_of(face.corners, [block](const gte::Vector& corner) {
        const gte::Vector local = corner - assets::block_origin(block);
        return local.x < 0 || local.x > world::kSquareSize || local.z > 0 || local.z < -world::kSquareSize;
    });
}

int block_under(const EditedFace& face, std::pair<int, int> origin) {
    const gte::Vector sum = face.corners[0] + face.corners[1] + face.corners[2];
    if (sum.x < 0 || sum.x > 3 * kSegmentSide || sum.z > 0 || sum.z < -3 * kSegmentSide) {
        throw std::length_error(
            fmt::format("a new triangle at x {}, y {} is outside the segment; it belongs in the object of another",
                        origin.first + sum.x / 3, origin.second - sum.z / 3));
    }
    return std::min(sum.x / (3 * world::kSquareSize), 3) + 4 * std::min(-sum.z / (3 * world::kSquareSize), 3);
}

/// New faces take the empty indices first. The last faces then move down into any that are left.
std::vector<EditedFace> fill_block(const BlockFaces& placed, const std::vector<EditedFace>& added) {
    BlockFaces faces = placed;
    auto next = added.begin();
    for (std::optional<EditedFace>& face : faces) {
        face = face || next == added.end() ? face : *next++;
    }
    faces.insert(faces.end(), next, added.end());
    std::vector<EditedFace> filled;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        while (!faces[index] && index + 1 < faces.size()) {
            faces[index] = faces.back();
            faces.pop_back();
        }
        if (const std::optional<EditedFace>& face = faces[index]) {
            filled.push_back(*face);
        }
    }
    return filled;
}

/// Without the normals of the triangles that are new or have moved: `unlit` lists those.
writers::BlockMesh rebuild_block(int number, const std::vector<EditedFace>& faces,
                                 const std::vector<EditedFace>& stored, const world::Block& original,
                                 std::vector<TriangleId>& unlit) {
    std::set<Point> points;
    for (const EditedFace& face : faces) {
        points.insert({point_of(face.corners[0]), point_of(face.corners[1]), point_of(face.corners[2])});
    }
    if (faces.size() > UINT8_MAX || points.size() > UINT8_MAX) {
        throw std::length_error(fmt::format("block {} has {} triangles and {} vertices, and has room for {} of each",
                                            number, faces.size(), points.size(), UINT8_MAX));
    }
    writers::BlockMesh block;
    for (const EditedFace& face : faces) {
        world::Triangle triangle = face.surface;
        const EditedFace* unmoved =
            face.id && stored[face.id->index].corners == face.corners ? &stored[face.id->index] : nullptr;
        for (std::size_t i = 0; i < 3; ++i) {
            const gte::Vector local = face.corners[i] - assets::block_origin(number);
            if (gte::widen(gte::narrow(local)) != local) {
                throw std::length_error(fmt::format("a vertex of block {} is too far from the block", number));
            }
            triangle.vertices[i] = block.vertex(gte::narrow(local));
            triangle.normals[i] =
                unmoved != nullptr ? block.normal(original.normals[unmoved->surface.normals[i]]) : std::uint8_t{0};
        }
        if (unmoved == nullptr) {
            unlit.push_back({number, static_cast<int>(block.triangles.size())});
        }
        block.triangles.push_back(triangle);
    }
    return block;
}

void warn_of_rips(const PointMoves& moves, std::pair<int, int> origin, EditedSegment& result) {
    const auto is_ripped = [](const auto& move) { return move.second.size() > 1; };
    if (const auto rip = std::ranges::find_if(moves, is_ripped); rip != moves.end()) {
        result.warnings.emplace_back(
            "",
            fmt::format(
                "the surface is torn at {} point(s), first at x {}, y {}: triangles that shared a vertex no longer do; "
                "in Blender, tick Merge Vertices when you import",
                std::ranges::count_if(moves, is_ripped), origin.first + rip->first[0], origin.second - rip->first[2]));
    }
}

void report_block(int block, const std::vector<EditedFace>& faces, const std::vector<EditedFace>& stored,
                  EditedSegment& result) {
    for (std::size_t index = 0; index < stored.size(); ++index) {
        if (index >= faces.size() || faces[index].id != stored[index].id) {
            result.displaced.push_back({block, static_cast<int>(index)});
        }
    }
    const auto sticks_out = std::ranges::find_if(faces, [&](const EditedFace& face) {
        return leaves_block(face, block) && !(face.id && leaves_block(stored[face.id->index], block));
    });
    if (sticks_out != faces.end()) {
        result.warnings.emplace_back(
            fmt::format("block {}, triangle {}", block, sticks_out - faces.begin()),
            "the triangle leaves its block, and the part outside cannot be walked on; cut it at the "
            "block's border, which is every 16 meters");
    }
}

}  // namespace

EditedSegment edit_segment(const world::Segment& original, const std::vector<EditedFace>& faces,
                           std::pair<int, int> origin) {
    const StoredFaces stored = stored_faces(original);
    SegmentFaces placed;
    for (std::size_t block = 0; block < stored.size(); ++block) {
        placed[block].resize(stored[block].size());
    }
    StoredFaces added;
    for (EditedFace& face : place_old_faces(stored, faces, placed)) {
        face.id.reset();
        added[block_under(face, origin)].push_back(face);
    }
    EditedSegment result;
    const PointMoves moves = point_moves(stored, placed);
    warn_of_rips(moves, origin, result);
    restore_merged_faces(stored, moves, placed);

    writers::SegmentMesh mesh = {original.texture_set};
    std::vector<TriangleId> unlit;
    bool changed = false;
    for (int number = 0; number < world::kBlocksPerSegment; ++number) {
        const world::Block& block = original.blocks[number];
        const std::vector<EditedFace> filled = fill_block(placed[number], added[number]);
        if (std::ranges::equal(filled, stored[number], same_face)) {
            mesh.blocks[number] = {{block.triangles.begin(), block.triangles.end()},
                                   {block.vertices.begin(), block.vertices.end()},
                                   {block.normals.begin(), block.normals.end()}};
        } else {
            changed = true;
            mesh.blocks[number] = rebuild_block(number, filled, stored[number], block, unlit);
            report_block(number, filled, stored[number], result);
        }
    }
    if (changed) {
        mesh = with_normals(mesh, unlit, original);
        if (const std::size_t size = writers::packed_size(mesh); size > world::kSegmentBytes) {
            throw std::length_error(
                fmt::format("the segment takes {} bytes, and has room for {}; a triangle takes 16 and a vertex 8", size,
                            world::kSegmentBytes));
        }
        result.bytes = writers::write_segment(mesh);
    }
    return result;
}

}  // namespace psx::mod
