#include <psxworld/golden/pictures/png.hpp>
#include "tools/assets/texels.hpp"
#include "tools/mod/repaint.hpp"
#include "world/data/texl.hpp"

#include "tests/tools/mod/fixtures.hpp"

namespace psx::kit {
namespace {

using golden::Picture;
using golden::Rgba;

Picture picture_in(const MemoryProject& project, const std::string& name) {
    return golden::decode_png(project.bytes(name), name);
}

void paint(MemoryProject& project, const std::string& name, const std::function<Rgba(int, int, Rgba)>& brush) {
    Picture picture = picture_in(project, name);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            picture.at(x, y) = brush(x, y, picture.color(x, y)).word();
        }
    }
    project.set(name, golden::encode_png(picture));
}

}  // namespace

TEST_CASE("repainting keeps the entries that are still in use, and the other palettes follow") {
    // Entry 1 is red, and half as bright in the second palette. Entry 2 is a green that blends.
    mod::IndexedTexels texels = {{1, 1, 2, 2}, {{0, 0x0010, 0x8200, 0}, {0, 0x0008, 0x8100, 0}}};
    CHECK(mod::repaint(texels, {0x0010, 0x0010, 0x0200, 0x0200}) == mod::Repainted::kNothing);
    CHECK(mod::repaint(texels, {0x0010, 0x0018, 0x0240, mod::kTransparent}) == mod::Repainted::kExactly);
    CHECK(texels.indices == std::vector<std::uint8_t>{1, 3, 2, 0});
    CHECK(texels.palettes[0] == mod::Palette{0, 0x0010, 0x8240, 0x0018});
    CHECK(texels.palettes[1] == mod::Palette{0, 0x0008, 0x8120, 0x000C});
}

TEST_CASE("opaque black is not stored as the transparent color") {
    mod::IndexedTexels texels = {{0, 0}, {{0x001F, 0x001F}}};
    mod::repaint(texels, {mod::shade_of({0, 0, 0}), mod::shade_of({255, 255, 255, 100})});
    CHECK(texels.palettes[0] == mod::Palette{0x0000, 0x8000});
    CHECK(texels.indices == std::vector<std::uint8_t>{1, 0});
}

TEST_CASE("a repainted near cell gets its colors, its far cell is remade, and no other cell changes") {
    MemoryProject project = demo_project();
    // Cell 1, in stripes of one texel whose mean is (16, 0, 16) in 5 bits.
    paint(project, "textures/land-01.png", [](int x, int y, Rgba old) {
        return assets::cell_at(x, y) != 1 ? old : x % 2 == 0 ? Rgba{255, 0, 0} : Rgba{0, 0, 255};
    });
    const BuildResult result = project.build();
    CHECK(changed_names(result) == "texl.obj wmsetus.obj");
    CHECK(findings_of(result).empty());
    const game::Game game = game_of(result);
    CHECK(assets::decode_tim(game.storage(), world::texl_page(1), assets::cell_at).pixels ==
          picture_in(project, "textures/land-01.png").pixels);

    Picture far = picture_in(project, "textures/far-00-01.png");
    for (int y = 0; y < 32; ++y) {
        std::fill_n(&far.at(128 + 32, y), 32, Rgba{132, 0, 132}.word());
    }
    CHECK((assets::decode_tim(game.storage(), game.data().world_pictures[0], assets::far_palette_at).pixels ==
           far.pixels));
}

TEST_CASE("a cell with too many colors is reduced, and stays near to what was painted") {
    MemoryProject project = level_project();
    const auto gradient = [](int x, int y) {
        return Rgba{static_cast<std::uint8_t>(4 * x), static_cast<std::uint8_t>(4 * y), 64};
    };
    paint(project, "textures/land-00.png",
          [&](int x, int y, Rgba old) { return assets::cell_at(x, y) == 0 ? gradient(x, y) : old; });
    const BuildResult result = project.build();
    CHECK_SAYS(result.notes, "textures/land-00.png: cell 0 had more than 256 colors");
    const game::Game game = game_of(result);
    const Picture built = assets::decode_tim(game.storage(), world::texl_page(0), assets::cell_at);
    int squared_error = 0;
    for (int i = 0; i < 64 * 64; ++i) {
        const Rgba got = built.color(i % 64, i / 64);
        const Rgba wanted = gradient(i % 64, i / 64);
        for (const int error : {got.r / 8 - wanted.r / 8, got.g / 8 - wanted.g / 8, got.b / 8 - wanted.b / 8}) {
            squared_error += error * error;
        }
    }
    // 1,024 colors share 256 entries. An even grid of 2 x 2 colors to an entry would have a mean squared error of 1.
    CHECK(squared_error <= 64 * 64 * 5 / 4);
}

TEST_CASE("a picture that an editor saved with other low bits is unchanged") {
    MemoryProject project = demo_project();
    for (const char* name :
         {"textures/land-01.png", "textures/world-16.png", "textures/road-00.png", "models/model-74.png"}) {
        paint(project, name, [](int, int, Rgba old) {
            return old.a == 0 ? Rgba{255, 255, 255, 3}
                              : Rgba{static_cast<std::uint8_t>(old.r & 0xF8), static_cast<std::uint8_t>(old.g | 7),
                                     old.b, 250};
        });
    }
    CHECK(changed_names(project.build()).empty());
}

TEST_CASE("repainted water keeps its new color in every frame of its palette animation") {
    MemoryProject project = demo_project();
    paint(project, "textures/world-16.png", [](int, int, Rgba) { return Rgba{200, 0, 0}; });
    const BuildResult result = project.build();
    const game::Game game = game_of(result);
    const world::Tim& water = game.data().world_pictures[16];
    const std::size_t index = result.world()[GameFile::kWmset][water.image.offset];
    int frames = 0;
    for (const world::TextureAnimation& animation : game.data().palette_animations) {
        for (int i = 0; animation.y == water.palette.y && i < animation.frame_count; ++i, ++frames) {
            const Rgba color = assets::widen_color(world::read_u16(animation.frame(i).pixels, 2 * index));
            CHECK(color.r > 150 + color.b);
        }
    }
    CHECK(frames > 1);
}

TEST_CASE("a picture of the wrong size or kind is refused") {
    MemoryProject project = level_project();
    project.set("textures/land-00.png", golden::encode_png(Picture::filled(512, 512)));
    CHECK(refusal_of(project) == "textures/land-00.png: is 512 x 512 pixels, and must stay 256 x 256");
    project.set_text("textures/land-00.png", "GIF89a and so on");
    CHECK_SAYS(refusal_of(project), "textures/land-00.png: ");
}

}  // namespace psx::kit
