#include "tools/mod/terrain.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include <psxworld/golden/pictures/png.hpp>
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "platform/game/segment_reader.hpp"
#include "tools/assets/terrain.hpp"
#include "tools/assets/terrain_textures.hpp"
#include "tools/mod/picture_list.hpp"
#include "tools/mod/scene.hpp"
#include "tools/mod/segment_edit.hpp"
#include "tools/mod/surface_names.hpp"
#include "tools/script/paths.hpp"
#include "world/data/position.hpp"

namespace psx::mod {
namespace {

constexpr std::string_view kSegmentPrefix = "segment-";

golden::Picture cropped(const golden::Picture& picture, const assets::UvFrame& frame) {
    golden::Picture part =
        golden::Picture::filled(std::min(frame.width, picture.width), std::min(frame.height, picture.height));
    for (int y = 0; y < part.height; ++y) {
        std::copy_n(&picture.pixels[y * picture.width], part.width, &part.at(0, y));
    }
    return part;
}

/// Finds the picture that an editor should show on a triangle, and writes it if it is not one of the project's own.
class TerrainImages {
public:
    TerrainImages(const game::Game& game, const Emit& emit)
        : data_(game.data()), textures_(game.data(), game.storage()), emit_(emit) {}

    std::string uri_of(const world::Triangle& triangle, bool variant) {
        const assets::Texture& texture = textures_.of(triangle, variant);
        for (std::uint32_t slot = 0; slot < data_.texl_slot_count; ++slot) {
            if (near_page_name(slot) == "textures/" + texture.name + ".png") {
                return "../" + near_page_name(slot);
            }
        }
        const std::string name = "previews/" + texture.name + ".png";
        if (written_.insert(name).second) {
            emit_(name, golden::encode_png(cropped(texture.picture, sheet_frame(triangle))));
        }
        return "../" + name;
    }

private:
    const world::GameData& data_;
    assets::TerrainTextures textures_;
    const Emit& emit_;
    std::set<std::string> written_;
};

/// The stored triangle that the corners claim to be, and which of the corners is that triangle's corner 0.
std::optional<std::pair<TriangleId, std::size_t>> identity_of(const SceneTriangle& triangle) {
    const auto is_near = [](float value, float whole) { return std::abs(value - whole) < 0.01F; };
    const float number = std::round(triangle.corners[0].identity[0]);
    for (std::size_t first = 0;
         number >= 1 && number <= assets::kIdentitiesPerBlock * world::kBlocksPerSegment && first < 3; ++first) {
        const auto claims = [&](std::size_t corner) {
            const assets::Vec2& identity = triangle.corners[(first + corner) % 3].identity;
            return is_near(identity[0], number) && is_near(identity[1], static_cast<float>(corner));
        };
        if (claims(0) && claims(1) && claims(2)) {
            const int id = static_cast<int>(number) - 1;
            return std::pair(TriangleId{id / assets::kIdentitiesPerBlock, id % assets::kIdentitiesPerBlock}, first);
        }
    }
    return std::nullopt;
}

/// A land UV is taken within the cell under the triangle's center, so that a UV on that cell's far edge stays inside.
std::optional<world::TexCoord> terrain_texel(const SceneTriangle& triangle, const assets::Vec2& uv,
                                             const world::Triangle& like) {
    if (assets::sheet_of(like) != assets::Sheet::kLand) {
        return to_texel(uv, sheet_frame(like));
    }
    const auto cell_along = [&triangle](std::size_t axis) {
        const float mean =
            (triangle.corners[0].uv[axis] + triangle.corners[1].uv[axis] + triangle.corners[2].uv[axis]) / 3;
        return std::clamp(std::floor(4 * mean), 0.0F, 3.0F);
    };
    const float column = cell_along(0);
    const float row = cell_along(1);
    return to_texel({4 * uv[0] - column, 4 * uv[1] - row},
                    {assets::kCellSide, assets::kCellSide, assets::kCellSide * static_cast<int>(column),
                     assets::kCellSide * static_cast<int>(row)});
}

/// Throws std::invalid_argument.
EditedFace face_of(const SceneTriangle& triangle, const Surface& surface, const assets::Vec3& origin) {
    const auto identity = identity_of(triangle);
    EditedFace face = {.surface = surface.like, .id = identity ? std::optional(identity->first) : std::nullopt};
    for (std::size_t i = 0; i < 3; ++i) {
        const SceneCorner& corner = triangle.corners[((identity ? identity->second : 0) + i) % 3];
        const auto [x, y, z] = corner.position;
        const std::optional<gte::Vector> at = to_units({x - origin[0], y - origin[1], z - origin[2]});
        const std::optional<world::TexCoord> texel = terrain_texel(triangle, corner.uv, surface.like);
        if (!at) {
            throw std::invalid_argument(
                fmt::format("a vertex is more than 255 meters from the segment's corner, which is at x {}, y {} in "
                            "Blender; move the object back, and export with +Y up",
                            origin[0], -origin[2]));
        }
        if (!texel) {
            throw std::invalid_argument(
                fmt::format("a UV at ({:.3f}, {:.3f}) is outside its texture, and the game cannot repeat one",
                            corner.uv[0], 1 - corner.uv[1]));
        }
        face.corners[i] = *at;
        face.surface.uv[i] = *texel;
    }
    if (surface.palette_by_cell) {
        face.surface.texture |= static_cast<std::uint8_t>(assets::cell_under(face.surface));
    }
    return face;
}

/// The triangles of all of a file's objects that make up one segment.
struct SegmentInFile {
    std::string place;
    std::vector<EditedFace> faces;
};

void add_faces(const Scene& scene, const SceneObject& object, int segment, const std::string& name,
               ProjectFiles& project, std::vector<EditedFace>& faces) {
    const assets::Vec3 origin = assets::segment_origin(segment);
    std::map<std::size_t, Surface> surfaces;
    std::size_t unmapped = 0;
    for (const SceneTriangle& triangle : object.triangles) {
        const std::string& material = scene.materials[triangle.material].name;
        try {
            if (!surfaces.contains(triangle.material)) {
                surfaces[triangle.material] = parse_surface_name(material);
            }
            faces.push_back(face_of(triangle, surfaces[triangle.material], origin));
        } catch (const std::invalid_argument& error) {
            project.fail(name,
                         object.place() + (material.empty() ? ", a face with no material"
                                                            : ", material " + files::in_quotes(material)),
                         error.what());
        }
        unmapped += std::ranges::count(triangle.corners, SceneCorner().uv, &SceneCorner::uv) == 3 ? 1 : 0;
    }
    if (unmapped != 0) {
        project.warn(name, object.place(),
                     fmt::format("{} triangle(s) have no UVs, so each shows a single texel", unmapped));
    }
    const auto lacks_identity = [](const SceneTriangle& triangle) { return !identity_of(triangle); };
    if (object.names[0].find('.') == std::string::npos && object.triangles.size() > 1 &&
        std::ranges::all_of(object.triangles, lacks_identity)) {
        project.note(name, object.place() + " has lost its second UV set, so all of its triangles count as new");
    }
}

std::map<int, SegmentInFile> segments_in(const Scene& scene, int segment_count, const std::string& name,
                                         ProjectFiles& project) {
    std::map<int, SegmentInFile> segments;
    for (const SceneObject& object : scene.objects) {
        const std::optional<std::string> ours = object.name_starting(kSegmentPrefix);
        if (!ours) {
            project.warn(name, object.place(), "is not used: the name of a terrain object starts like segment-305");
            continue;
        }
        const std::string_view rest = std::string_view(*ours).substr(kSegmentPrefix.size());
        const std::optional<int> number =
            files::parse_number<int>(rest.substr(0, rest.find_first_not_of("0123456789")));
        if (!number || *number >= segment_count) {
            project.fail(name, object.place(),
                         fmt::format("the segments are numbered from 0 to {}", segment_count - 1));
        }
        SegmentInFile& segment = segments.try_emplace(*number, SegmentInFile{object.place()}).first->second;
        add_faces(scene, object, *number, name, project, segment.faces);
    }
    if (scene.objects.empty()) {
        project.warn(name, "", "has no meshes, so it changes nothing");
    }
    return segments;
}

void store_segment(int number, const Bytes& bytes, const Origin& origin, Draft& draft) {
    const checks::Subject subject = {world::GameFile::kWmx, number};
    std::uint8_t* const place = &draft.files[world::GameFile::kWmx][number * world::kSegmentBytes];
    if (const std::optional<Origin> other = draft.origins.find(subject);
        other && !std::equal(bytes.begin(), bytes.end(), place)) {
        throw files::InputError(
            origin.file, origin.place,
            fmt::format("{} changes segment {} too, in another way; remove one of the two", other->file, number));
    }
    std::ranges::copy(bytes, place);
    draft.origins.add(subject, origin);
}

/// The triangles that the scripts of a section name by a `triangle` condition, with their square or their segment.
std::set<NamedTriangle> triangles_in_scripts(world::Bytes bytes, world::Section section) {
    std::set<NamedTriangle> named;
    const world::OffsetList scripts(bytes);
    script::PathFinder finder(bytes, section, world::RuleSet::kRetail);
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        for (const script::Path& path : finder.paths_from(scripts.offset(i))) {
            const auto test_of = [&path](world::Op op) {
                return std::ranges::find(path.passed, op, &world::Instruction::op);
            };
            const auto triangle = test_of(world::Op::kTriangle);
            if (!path.runs_list || triangle == path.passed.end()) {
                continue;
            }
            if (const auto square = test_of(world::Op::kSquare); square != path.passed.end()) {
                named.emplace(square->arg, triangle->arg);
            } else if (const auto segment = test_of(world::Op::kSegment); segment != path.passed.end()) {
                for (int block = 0; block < world::kBlocksPerSegment; ++block) {
                    named.emplace(world::Square::in_segment(segment->arg, block).id(), triangle->arg);
                }
            }
        }
    }
    return named;
}

std::set<NamedTriangle> triangles_in_draw_points(world::Bytes section) {
    constexpr std::size_t kFirstRecord = 0x2C;
    std::set<NamedTriangle> named;
    for (std::size_t at = kFirstRecord; at < section.size(); at += 4) {
        if (world::read_u32(section, at) != 0) {
            named.emplace(world::read_u16(section, at), world::read_u8(section, at + 2));
        }
    }
    return named;
}

}  // namespace

void unpack_terrain(const game::Game& game, const std::vector<int>& segments, const Emit& emit) {
    TerrainImages images(game, emit);
    game::SegmentReader reader(game);
    for (const int number : segments) {
        const std::string name = fmt::format("{}{:03}", kSegmentPrefix, number);
        const Bytes file = assets::write_glb([&, variant =
                                                     assets::uses_variant_pages(number)](assets::GltfWriter& writer) {
            std::set<std::string> known;
            const auto material_of = [&](const world::Triangle& triangle) {
                assets::Material material = {surface_name(triangle), sheet_frame(triangle)};
                if (known.insert(material.name).second) {
                    writer.add_material(material.name, images.uri_of(triangle, variant),
                                        (triangle.flags & world::surface::kSemiTransparent) != 0);
                }
                return material;
            };
            writer.add_object(
                name, assets::segment_mesh(reader.read(number), assets::GltfMesh::Kind::kEditableTerrain, material_of),
                assets::segment_origin(number));
        });
        emit("terrain/" + name + ".glb", file);
    }
}

std::set<NamedTriangle> build_terrain(const game::Game& original, ProjectFiles& project, Draft& draft) {
    std::set<NamedTriangle> displaced;
    game::SegmentReader reader(original);
    for (const std::string& name : project.names_in("terrain/", {".glb", ".gltf"})) {
        const std::optional<Scene> scene = read_edited_scene(project, name);
        if (!scene) {
            continue;
        }
        for (const auto& [number, segment] :
             segments_in(*scene, static_cast<int>(original.data().segment_count), name, project)) {
            const int on_map = assets::map_segment_of(number);
            const world::Position corner = world::Square::in_segment(on_map).corner();
            EditedSegment edited;
            try {
                edited = edit_segment(reader.read(number), segment.faces, {corner.x, corner.y});
            } catch (const std::length_error& error) {
                project.fail(name, segment.place, error.what());
            }
            for (const auto& [place, cause] : edited.warnings) {
                project.warn(name, place.empty() ? segment.place : segment.place + ", " + place, cause);
            }
            for (const TriangleId& id : edited.displaced) {
                displaced.emplace(world::Square::in_segment(on_map, id.block).id(), id.index);
            }
            if (edited.bytes) {
                store_segment(number, *edited.bytes, {project.title(name), segment.place}, draft);
            }
        }
    }
    return displaced;
}

void warn_of_displaced_triangles(const std::set<NamedTriangle>& displaced, const world::GameData& original,
                                 const Draft& draft, ProjectFiles& project) {
    const auto warn = [&](const std::string& file, const std::set<NamedTriangle>& before,
                          const std::set<NamedTriangle>& after) {
        for (const NamedTriangle& triangle : displaced) {
            if (before.contains(triangle) && after.contains(triangle)) {
                project.warn(
                    file, "",
                    fmt::format(
                        "names triangle {} of square {}, which an edit of the terrain has removed or renumbered",
                        triangle.second, triangle.first));
            }
        }
    };
    if (displaced.empty()) {
        return;
    }
    warn("tables/draw-points.csv", triangles_in_draw_points(original.section(world::Section::kDrawPoints)),
         triangles_in_draw_points(draft.files.section(world::Section::kDrawPoints)));
    for (const script::SectionName& entry : script::kScriptSections) {
        warn(fmt::format("scripts/{}.wms", entry.name),
             triangles_in_scripts(original.section(entry.section), entry.section),
             triangles_in_scripts(draft.files.section(entry.section), entry.section));
    }
}

}  // namespace psx::mod
