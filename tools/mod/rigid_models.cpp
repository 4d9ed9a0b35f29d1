#include "tools/mod/rigid_models.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "tools/assets/texels.hpp"
#include "tools/mod/model_faces.hpp"
#include "tools/mod/picture_list.hpp"
#include "tools/writers/wmset.hpp"

namespace psx::mod {
namespace {

constexpr int kPageHalfwords = 64, kPageRows = 256;

/// A model's picture, as the model's faces address it. Materials name a palette by its number in the picture, and UVs
/// span the picture, so that a model file fits any picture wherever that lies in VRAM.
class ModelPicture {
public:
    ModelPicture(const world::Tim& tim, std::uint16_t page) : tim_(tim), page_(page) {}

    /// With the page that holds the picture's corner, and the blending mode of `old_page`.
    static ModelPicture placed(const world::Tim& tim, std::uint16_t old_page) {
        constexpr int kBlendModeBits = 0x60;
        const int page = tim.image.x / kPageHalfwords % 16 | tim.image.y / kPageRows % 2 << 4 |
                         (old_page & kBlendModeBits) | static_cast<int>(tim.depth) << 7;
        return {tim, static_cast<std::uint16_t>(page)};
    }

    std::uint16_t page() const { return page_; }
    bool empty() const { return tim_.image.empty() || tim_.palette.empty(); }

    assets::UvFrame frame() const {
        if (empty()) {
            return {};
        }
        return {assets::texels_across(tim_.image.width, tim_.depth), tim_.image.height,
                assets::texels_across(tim_.image.x - (page_ & 15) * kPageHalfwords, tim_.depth),
                tim_.image.y - (page_ >> 4 & 1) * kPageRows};
    }

    assets::Material material(int model, std::uint16_t word, bool blended) const {
        std::string palette = fmt::format("clut-{:04x}", word);
        for (int number = palette_count() - 1; number >= 0; --number) {
            palette = palette_word(number) == word ? fmt::format("palette-{}", number) : palette;
        }
        return {fmt::format("{}-{}{}", model_name(model), palette, blended ? "-blended" : ""), frame()};
    }

    /// A material that names no palette gets the palette in which the PNG file is shown.
    ModelReading reading(int shown) const {
        const auto look_of = [*this, shown](const std::string& material) {
            const std::optional<int> word = number_after(material, "clut", 16);
            const int number =
                std::clamp(number_after(material, "palette").value_or(shown), 0, std::max(palette_count() - 1, 0));
            const ModelLook look = {word ? static_cast<std::uint16_t>(*word) : palette_word(number),
                                    material.find("blended") != std::string::npos};
            return std::pair(look, frame());
        };
        return {look_of,
                [](const SceneObject& /*object*/, const SceneCorner& corner) { return std::pair(0, corner.position); }};
    }

private:
    int palette_count() const { return empty() ? 0 : std::min(assets::palette_count(tim_), 256); }

    std::uint16_t palette_word(int number) const {
        const int first = number * assets::colors_per_palette(tim_.depth);
        const int width = std::max<int>(tim_.palette.width, 1);
        return static_cast<std::uint16_t>((tim_.palette.x + first % width) >> 4 | (tim_.palette.y + first / width)
                                                                                      << 6);
    }

    world::Tim tim_;
    std::uint16_t page_;
};

world::Tim stored_picture(const world::GameData& data, std::size_t index) {
    return index < data.model_pictures.size() ? data.model_pictures[index] : world::Tim();
}

template <class Record>
Record rigid_record(const ModelFace& face, const std::vector<ModelCorner::Point>& points) {
    Record record;
    record.palette = face.look.texture;
    record.flags = face.look.semi_transparent ? world::kRigidSemiTransparent : std::uint8_t{0};
    for (std::size_t i = 0; i < record.vertices.size(); ++i) {
        record.vertices[i] =
            static_cast<std::uint8_t>(std::ranges::lower_bound(points, face.corners[i].point) - points.begin());
        record.uv[i] = {face.corners[i].u, face.corners[i].v};
    }
    return record;
}

Bytes rigid_model_bytes(const std::vector<ModelFace>& triangles, std::uint16_t page) {
    const std::vector<ModelCorner::Point> points = points_of(triangles);
    writers::RigidMesh mesh = {page};
    for (const ModelCorner::Point& point : points) {
        mesh.vertices.push_back(point.vertex());
    }
    for (const ModelFace& face : with_quads(triangles)) {
        if (face.corners.size() == 3) {
            mesh.triangles.push_back(rigid_record<world::RigidTriangle>(face, points));
        } else {
            mesh.quads.push_back(rigid_record<world::RigidQuad>(face, points));
        }
    }
    return writers::write_rigid_model(mesh);
}

/// Nothing if the model stays as it is.
std::optional<Bytes> edited_rigid_model(std::size_t index, const world::GameData& data, ProjectFiles& project,
                                        const WorldFiles& draft) {
    const int number = world::kFirstRigidModel + static_cast<int>(index);
    const world::RigidModel& model = data.rigid_models[index];
    const world::Tim old_tim = stored_picture(data, index);
    const world::Bytes section = draft.section(world::Section::kModelPictures);
    const world::OffsetList pictures(section);
    const world::Tim tim =
        world::read_tim(pictures[index], world::GameFile::kWmset, pictures.offset(index)).value_or(world::Tim());
    const auto rectangles = [](const world::Tim& of) {
        return std::array{of.image.x, of.image.y, of.image.width, of.image.height, of.palette.x, of.palette.y};
    };
    const bool moved = rectangles(tim) != rectangles(old_tim);
    const std::optional<std::pair<Scene, std::string>> edited = read_model_scene(number, project);
    if (!edited && (!moved || model.empty())) {
        return std::nullopt;
    }
    const std::string name = edited ? edited->second : "tables/vram-models.csv";
    const ModelPicture old_picture(old_tim, model.page);
    const ModelPicture picture = moved || model.empty() ? ModelPicture::placed(tim, model.page) : old_picture;
    const Scene original = scene_of(assets::rigid_mesh(
        model, [&](std::uint16_t word, bool blended) { return old_picture.material(number, word, blended); }));
    const ModelReading reading = picture.reading(shown_palette(tim, section));
    const std::vector<ModelFace> triangles =
        model_triangles(edited ? edited->first : original, reading, project.title(name));
    if (!moved && same_shape(model_triangles(original, reading, project.title(name)), triangles)) {
        return std::nullopt;
    }
    if (picture.empty() && model.empty()) {
        project.fail(name, "",
                     fmt::format("the model has no picture: add {}, and give it a free place in tables/vram-models.csv",
                                 model_picture_name(number)));
    }
    try {
        return rigid_model_bytes(triangles, picture.page());
    } catch (const std::length_error& error) {
        project.fail(name, "", error.what());
    }
}

}  // namespace

void unpack_rigid_models(const world::GameData& data, const Emit& emit) {
    for (std::size_t index = 0; index < data.rigid_model_count; ++index) {
        const world::RigidModel& model = data.rigid_models[index];
        const int number = world::kFirstRigidModel + static_cast<int>(index);
        const ModelPicture picture(stored_picture(data, index), model.page);
        const auto fill = [&](assets::GltfWriter& writer) {
            const auto material_of = [&](std::uint16_t word, bool blended) {
                assets::Material material = picture.material(number, word, blended);
                writer.add_material(material.name, picture.empty() ? "" : model_name(number) + ".png", blended);
                return material;
            };
            writer.add_object(model_name(number), assets::rigid_mesh(model, material_of));
        };
        if (!model.empty()) {
            emit(fmt::format("models/{}.glb", model_name(number)), assets::write_glb(fill));
        }
    }
}

void build_rigid_models(const world::GameData& original, ProjectFiles& project, Draft& draft) {
    std::vector<Bytes> models;
    bool changed = false;
    for (std::size_t index = 0; index < original.rigid_model_count; ++index) {
        const std::optional<Bytes> edited = edited_rigid_model(index, original, project, draft.files);
        const world::RigidModel& model = original.rigid_models[index];
        changed = changed || edited;
        models.push_back(edited ? *edited
                                : writers::write_rigid_model({model.page,
                                                              {model.triangles.begin(), model.triangles.end()},
                                                              {model.quads.begin(), model.quads.end()},
                                                              {model.vertices.begin(), model.vertices.end()}}));
    }
    if (changed) {
        draft.files.replace(world::Section::kRigidModels, writers::list_section(models));
    }
}

}  // namespace psx::mod
