#include "tools/demo/models/models.hpp"

#include <map>

#include "world/data/game_data.hpp"

namespace psx::demo {
namespace {

constexpr int kShades = 4;

/// By the game's model numbers. The engine gives a number its footprint and its motion: 64 is the Garden, for example,
/// and 80 turns like a wheel. The game has models up to 96.
std::map<int, Model> rigid_models() {
    return {
        {64, flying_school()},
        {65, propeller()},
        {66, locomotive(760, 0x3058B0)},
        {67, carriage(0x3058B0)},
        {68, locomotive(760, 0xB03030)},
        {69, carriage(0xB03030)},
        {70, locomotive(670, 0x2C8850)},
        {71, carriage(0xA83838)},
        {72, gate()},  // Not 92, the game's portal, which takes the party's car away.
        {73, car(CarBody::kVan, 0xF0C030)},
        {74, car(CarBody::kSaloon, 0xE03830)},
        {75, car(CarBody::kPickup, 0x688848)},
        {77, steamer()},
        {78, sailing_boat(0.5_r)},
        {79, mill_tower()},
        {80, mill_sails()},
        {81, car(CarBody::kSaloon, 0x3878D8)},
        {82, car(CarBody::kVan, 0x48B0A8)},
        {83, car(CarBody::kPickup, 0xD87830)},
        {84, car(CarBody::kSaloon, 0xE8E0D0)},
        {85, car(CarBody::kSaloon, 0x9058C0)},
        {86, car(CarBody::kVan, 0xC85878)},
        {87, car(CarBody::kPickup, 0x586070)},
        {88, sailing_boat(1.5_r)},
        {93, light_beam()},
        {94, giant_cactus()},
        {95, hay_cart()},
        {96, light_beam()},
    };
}

/// A model's share of VRAM: a piece of the texture page that all rigid models use, and a palette for each shade.
struct TextureArea {
    int index;

    int u() const { return index % 4 * ModelTexture::kWidth; }
    int v() const { return index / 4 * ModelTexture::kHeight; }
    VramPlace image() const { return {896 + u() / 4, 256 + v()}; }
    VramPlace palette(int shade) const { return {16 * (index % 4 * kShades + shade), 249 + index / 4}; }
};

template <class Record>
Record rigid_face(const Face& face, const TextureArea& area, std::vector<gte::ShortVector>& vertices) {
    Record record;
    record.flags = face.patch.translucent ? world::kRigidSemiTransparent : std::uint8_t{0};
    record.palette = area.palette(scaled(kShades - 1, brightness(face))).palette_word();
    for (std::size_t i = 0; i < record.vertices.size(); ++i) {
        const std::size_t corner = record.vertices.size() == 4 && i >= 2 ? i ^ 1 : i;
        const gte::ShortVector at = y_down(face.corners[corner]);
        const auto found = std::find(vertices.begin(), vertices.end(), at);
        record.vertices[i] = writers::counted<std::uint8_t>(found - vertices.begin(), "vertices in a model");
        record.uv[i] = {static_cast<std::uint8_t>(area.u() + face.uv(corner).u),
                        static_cast<std::uint8_t>(area.v() + face.uv(corner).v)};
        if (found == vertices.end()) {
            vertices.push_back(at);
        }
    }
    return record;
}

}  // namespace

writers::Bytes write_cast() {
    return writers::write_characters(std::array{
        person({0xE8E4D8, 'n', 'B', 'r'}), airship(), riding_bird(), chick(), person({0x3858A8, 'N', 'G', 'y', 'l'}),
        person({0x8848B0, 'w', 'N', 'a', 'Q'}), person({0x58A048, 'o', 'n', 'w', 'y'})});
}

void write_rigid_models(writers::Wmset& wmset) {
    constexpr std::uint16_t kAdditive = 1 << 5;
    std::vector<writers::Bytes> meshes;
    std::vector<writers::Bytes> pictures;
    TextureArea area = {0};
    for (const auto& [number, model] : rigid_models()) {
        meshes.resize(number - world::kFirstRigidModel, writers::write_rigid_model({}));
        pictures.resize(meshes.size(), writers::write_tim({}));
        writers::RigidMesh mesh = {.page = static_cast<std::uint16_t>(area.image().page_word() | kAdditive)};
        bool translucent = false;
        for (const Face& face : model.shape.faces()) {
            translucent = translucent || face.patch.translucent;
            if (face.corners.size() == 3) {
                mesh.triangles.push_back(rigid_face<world::RigidTriangle>(face, area, mesh.vertices));
            } else {
                mesh.quads.push_back(rigid_face<world::RigidQuad>(face, area, mesh.vertices));
            }
        }
        meshes.push_back(writers::write_rigid_model(mesh));
        const IndexedBitmap picture = model.texture.picture({0.52_r, 0.72_r, 0.88_r, 1.02_r}, translucent);
        pictures.push_back(writers::write_tim(place_picture(picture, area.image(), area.palette(0))));
        ++area.index;
    }
    wmset[world::Section::kRigidModels] = writers::list_section(meshes);
    wmset[world::Section::kModelPictures] = writers::list_section(pictures);
}

}  // namespace psx::demo
