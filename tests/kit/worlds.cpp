#include "tests/kit/worlds.hpp"

#include <algorithm>

#include "tools/demo/demo.hpp"
#include "tools/writers/chara.hpp"
#include "tools/writers/rail.hpp"
#include "tools/writers/wmset.hpp"
#include "tools/writers/wmx.hpp"
#include "world/data/texl.hpp"

namespace psx::kit {
namespace {

using world::Section;

constexpr std::array kWorldPaths = {"world/dat/wmx.obj", "world/dat/texl.obj", "world/dat/rail.obj",
                                    "world/dat/wmsetus.obj", "world/esk/chara.one"};

constexpr world::Triangle kGrass = {.ground = world::ground::kGrass,
                                    .walk_mask = world::walk::kFoot | world::walk::kCar};

/// 8 x 2 texels: transparent, red, green, blue, then red.
writers::TimPicture swatch(std::uint16_t x, std::uint16_t y) {
    std::vector<std::uint16_t> colors = {0x0000, 0x001F, 0x03E0, 0x7C00};
    colors.resize(16);
    return {world::TimDepth::k4Bit, {x, 230, 16, 1, colors}, {x, y, 2, 2, {0x3210, 0x1111, 0x1111, 0x1111}}};
}

Bytes small_wmset() {
    const writers::RigidMesh mesh = {.page = 14,
                                     .triangles = {{.vertices = {0, 1, 2}, .palette = 230 << 6 | 896 / 16}},
                                     .quads = {{.vertices = {0, 1, 2, 3}, .palette = 230 << 6 | 896 / 16}},
                                     .vertices = {{0, 0, 0}, {128, 0, 0}, {0, -256, 0}, {128, -256, 384}}};
    const std::array frames = {swatch(0, 0).image, swatch(0, 0).image};
    const std::array palettes = {writers::VramBlock{0, 0, 256, 1, std::vector<std::uint16_t>(256)}};
    writers::Wmset wmset;
    wmset[Section::kRoadTextures] = writers::record_section(std::array{world::RoadTexture{29, 0}});
    wmset[Section::kLandingPoints] = writers::record_section(std::array{world::LandingPoint{100, 200}});
    wmset[Section::kSpawnPlaces] = writers::record_section(std::array{world::SpawnPlace()});
    wmset[Section::kTexts] = writers::list_section({from_hex("4A 73 63 6A 2D 20 26 00"), from_hex("7F 02 97 00")});
    wmset[Section::kRigidModels] = writers::list_section({writers::write_rigid_model(mesh)});
    wmset[Section::kPixelAnimations] =
        writers::list_section({writers::write_texture_animation({.y = 256}, world::AnimationKind::kPixels, frames)});
    wmset[Section::kPaletteAnimations] =
        writers::list_section({writers::write_texture_animation({}, world::AnimationKind::kPalette, palettes)});
    wmset[Section::kSeaBlock] = writers::write_block({{{}}, {{}}, {{}}});
    wmset[Section::kDestinations] = writers::bounded_section(std::array{world::Destination()});
    wmset[Section::kPlaceNames] = writers::list_section({from_hex("45 00")});
    wmset[Section::kZones] = writers::list_section({Bytes(sizeof(world::Zone))});
    wmset[Section::kWorldPictures] = writers::list_section({writers::write_tim(swatch(0, 256))});
    wmset[Section::kRoadPictures] = writers::list_section({writers::write_tim(swatch(832, 256))});
    wmset[Section::kModelPictures] = writers::list_section({writers::write_tim(swatch(896, 0))});
    return writers::write_wmset(wmset);
}

/// Two bones, the second turned a quarter about x. Its one vertex is at (0, 0, -128) from it.
Bytes small_characters() {
    const writers::CharacterModel model = {.textures = {swatch(0, 0)},
                                           .bones = {{.length = -256}, {.parent = 1}},
                                           .vertices = {{0, 0, 0}, {128, 0, 0}, {0, 0, -128}},
                                           .skins = {{0, 2, 1}, {2, 1, 2}},
                                           .faces = {{.vertices = {0, 1, 2}}},
                                           .clips = {{{{}, {}, {1024, 0, 0}}, {{0, -128, 0}, {}, {}}}}};
    return writers::write_characters(std::array{model, model});
}

/// A level grid of 7 x 7 cells, with as many normals as make sixteen of them fill a segment.
writers::BlockMesh full_block(std::uint8_t page) {
    constexpr int kCells = 7;
    writers::BlockMesh block = {.normals = std::vector<gte::ShortVector>(26, {0, -4096, 0})};
    const auto corner = [&block](int x, int z) {
        return block.vertex(gte::narrow({x * 2048 / kCells, 0, -z * 2048 / kCells}));
    };
    for (int cell = 0; cell < kCells * kCells; ++cell) {
        const int x = cell % kCells, z = cell / kCells;
        world::Triangle triangle = kGrass;
        triangle.texture = static_cast<std::uint8_t>(page << 4);
        triangle.uv = {{{0, 0}, {63, 0}, {0, 63}}};
        triangle.normals = {0, 12, 25};
        triangle.vertices = {corner(x, z), corner(x + 1, z), corner(x, z + 1)};
        block.triangles.push_back(triangle);
        triangle.vertices = {corner(x + 1, z), corner(x + 1, z + 1), corner(x, z + 1)};
        block.triangles.push_back(triangle);
    }
    return block;
}

/// One block has 255 of everything, which the others make room for.
writers::SegmentMesh segment_with_largest_block() {
    writers::SegmentMesh segment = {0};
    segment.blocks.fill(writers::flat_block(kGrass));
    writers::BlockMesh& block = segment.blocks[0] = full_block(0);
    block.vertices.resize(255, block.vertices[0]);
    block.normals.resize(255, block.normals[0]);
    for (std::size_t i = 0; block.triangles.size() < 255; ++i) {
        block.triangles.push_back(block.triangles[i]);
    }
    block.triangles[0].vertices[0] = block.triangles[0].normals[0] = 254;
    return segment;
}

Bytes with_no_empty_section(const Bytes& file) {
    writers::Wmset wmset;
    for (std::size_t i = 0; i < world::kWmsetSections; ++i) {
        const std::size_t end = i + 1 < world::kWmsetSections ? world::read_u32(file, 4 * i + 4) : file.size();
        Bytes& section = wmset.sections[i] = Bytes(file.data() + world::read_u32(file, 4 * i), file.data() + end);
        const bool is_sound = i == 19 || i == 20 || i >= 42;
        if (section.size() <= 4) {
            section = is_sound ? from_text("AKAO") : Bytes();
            section.resize(is_sound ? 64 << 10 : 64);
        }
    }
    return writers::write_wmset(wmset);
}

}  // namespace

FileSet small_world() {
    writers::SegmentMesh segment = {0};
    segment.blocks.fill(writers::flat_block(kGrass));
    std::vector<writers::TexlPage> pages(world::kTexlSlots);
    for (writers::TexlPage& page : pages) {
        std::fill_n(page.palettes.begin(), 256, 0x03E0);
    }
    const std::vector rails(world::kRetailRails, writers::RailPath{{{0, 0, 0}, {4096, 0, 0}, {8192, 0, 0}}, {{1, 1}}});
    return {{kWorldPaths[0], writers::write_segment(segment)},
            {kWorldPaths[1], writers::write_texl(pages)},
            {kWorldPaths[2], writers::write_rails(rails)},
            {kWorldPaths[3], small_wmset()},
            {kWorldPaths[4], small_characters()}};
}

FileSet with_whole_terrain(FileSet world) {
    Bytes& wmx = world[0].bytes;
    wmx.resize(world::kFileSegments * world::kSegmentBytes);
    for (std::size_t i = 1; i < world::kFileSegments; ++i) {
        std::copy_n(wmx.data(), world::kSegmentBytes, &wmx[i * world::kSegmentBytes]);
    }
    return world;
}

game::GameFiles as_game_files(FileSet world) {
    game::GameFiles files;
    for (std::size_t i = 0; i < files.world.size(); ++i) {
        files.world[i] = game::Source::of_bytes(world[i].name, std::move(world[i].bytes));
    }
    if (const game::Source one = files.world[0]; one.size() == world::kSegmentBytes) {
        files.world[0] = {one.name(), world::kFileSegments * world::kSegmentBytes,
                          [one](std::uint64_t offset, std::span<std::uint8_t> into) {
                              for (std::size_t done = 0; done < into.size();) {
                                  const std::size_t at = (offset + done) % one.size();
                                  const std::size_t count = std::min<std::size_t>(one.size() - at, into.size() - done);
                                  one.read(at, into.subspan(done, count));
                                  done += count;
                              }
                          }};
    }
    return files;
}

FileSet demo_world() {
    FileSet world;
    for (const char* path : kWorldPaths) {
        world.push_back({path, files::read_file(demo::cached_world() / path, 64U << 20)});
    }
    return world;
}

FileSet full_world() {
    FileSet world = demo_world();
    std::vector<Bytes> segments = {writers::write_segment(segment_with_largest_block())};
    for (std::uint8_t set = 0; set < world::kTextureSets; ++set) {
        writers::SegmentMesh segment = {set};
        segment.blocks.fill(full_block(static_cast<std::uint8_t>(2 * set + 1)));
        segments.push_back(writers::write_segment(segment));
    }
    for (std::size_t i = 0; i < world::kFileSegments; ++i) {
        place(file_in(world, "wmx.obj"), i * world::kSegmentBytes, segments[i % segments.size()]);
    }
    Bytes& texl = file_in(world, "texl.obj");
    while (texl.size() < world::kTexlSlots * world::kTexlSlotBytes) {
        place(texl, texl.size(), Bytes(texl.data(), texl.data() + world::kTexlSlotBytes));
    }
    writers::RailPath longest = {{}, {{10, 12}, {40, 42}, {80, 82}, {120, 122}}};
    while (longest.points.size() < 127) {
        longest.points.push_back({1024 * static_cast<int>(longest.points.size()), 0, 0});
    }
    Bytes& rails = file_in(world, "rail.obj");
    for (std::size_t at = 0; at < world::kRetailRails * sizeof(world::Rail); at += sizeof(world::Rail)) {
        if (world::read_u8(rails, at) == 0 || at == (world::kRetailRails - 1) * sizeof(world::Rail)) {
            place(rails, at, writers::write_rails(std::array{longest}));
        }
    }
    file_in(world, "wmsetus.obj") = with_no_empty_section(file_in(world, "wmsetus.obj"));
    return world;
}

}  // namespace psx::kit
