#include "platform/game/overlay.hpp"

#include "tests/platform/game/installs.hpp"

namespace psx::kit {
namespace {

struct Overlay {
    Bytes bytes = Bytes(0x30635);
    world::Tuning tuning;
    game::Findings findings{{}};

    void put(std::uint32_t address, std::initializer_list<int> halfwords) {
        for (const int value : halfwords) {
            place(bytes, address - 0x80098000,
                  {static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8)});
            address += 2;
        }
    }

    /// As if it were the known program.
    std::vector<std::string> take() {
        const test::TempDir folder;
        files::write_file(folder / "world.bin", bytes);
        return game::take_overlay_constants(game::Source::of_bytes("world.bin", bytes), tuning, findings,
                                            test::run({"sha1sum", folder / "world.bin"}).out.substr(0, 40));
    }
};

}  // namespace

TEST_CASE("the known world program's plausible tables replace our stand-ins") {
    Overlay overlay;
    overlay.put(0x800980DC, {0, 0, 0, 0, -6000, -1});
    overlay.put(0x8009811C, {0xA090, 0xB0});
    overlay.put(0x800C5344, {-500, 0, 0, 0, 4096 - 100, 0, 0, 0});
    overlay.put(0x800C5354, {0, -300, -7000, 0, 0, -310, -14000, 0, 0, -320, -8000, 0});
    overlay.put(0x800C53B4, {600, 1200});
    overlay.put(0x800C53C4, {3000, 3100, 3200, 3300, 3400, 0, 1800, 2000, 2200, 2400, 2600});
    overlay.put(0x800C5400, {0, 0, 0, 0, 100, -4000, 200});
    for (std::uint32_t kind = 0; kind < 22; ++kind) {
        overlay.put(0x800C5480 + 40 * kind, {896, 0, 832, 230, 0x2020, 1, 0x8080, 0x0180, 4096, 0x0110, 2, 300});
    }
    for (std::uint32_t rail = 0; rail < 14; ++rail) {
        overlay.put(0x800C5984 + 2 * rail, {69 << 8 | 68});
    }
    // The clear color and the animations' counters are plausible as zeros.
    CHECK(overlay.take().size() == 9 + 2);
    const world::MotionTuning& motion = overlay.tuning.motion;
    const world::RenderTuning& render = overlay.tuning.render;
    CHECK(motion.look_ahead.z == -6000);
    CHECK((motion.camera_pitch == -100 && motion.overhead_camera_pitch == -500));
    CHECK((motion.camera_offset.z == -7000 && motion.ragnarok_camera_offset.z == -14000 &&
           motion.garden_camera_offset.z == -8000));
    CHECK((motion.train_models[0].end == 68 && motion.train_models[13].middle == 69));
    CHECK((render.fog_color.r == 0x90 && render.fog_color.b == 0xB0 && render.fog_weights[1] == 1200));
    CHECK((render.fog_slots[4] == 2600 && render.airborne_fog_slots[0] == 3000));
    CHECK(render.lights.rows[0] == std::array<std::int16_t, 3>{100, -4000, 200});
    CHECK((render.particle_kinds[21].size == 300 && render.particle_kinds[21].lifetime == 16));
}

TEST_CASE("the picture's and the logic's further tables are read") {
    Overlay overlay;
    overlay.put(0x800980EC + 5 * 8, {100, -200, -300});
    for (std::uint32_t i = 0; i < 11; ++i) {
        overlay.put(0x80098120 + 4 * i, {16, 230 + static_cast<int>(i)});
    }
    for (std::uint32_t i = 0; i < 256; i += 2) {
        overlay.put(0x800C4DCC + i, {static_cast<int>(i | (i + 1) << 8)});
    }
    overlay.put(0x800C526C + 16 * 9, {0x02FF, 0x0103, 150, 40});
    overlay.put(0x800C5378, {640, 256, 512, 256, 384, 256, 256, 256, 576, 240, 576, 224, 320, 240, 320, 224});
    overlay.put(0x800C53F4, {0x2010, 0x30});
    overlay.put(0x800C5478, {5, 0, 383, 0});
    for (std::uint32_t i = 0; i < 37; ++i) {
        overlay.put(0x800C57F0 + 4 * i, {0x0100, i < 25 ? 0x2702 : 0xFF02});
    }
    overlay.put(0x800C5884 + 2 * 39, {0xFE07});
    overlay.put(0x800C58D4 + 2 * 39, {0x03FC});
    overlay.put(0x800C5C08, {1000, 0, -20, -1, 3000, 0});
    overlay.put(0x800C5C44 + 8 * 33, {90, 91, 170, 1});
    overlay.put(0x800C5D70 + 4 * 4, {0x0002, 0xFFFF});
    CHECK(overlay.take().size() == 11);

    const world::RenderTuning& render = overlay.tuning.render;
    CHECK(render.cull_points[5] == gte::ShortVector{100, -200, -300});
    CHECK(render.transparent_entries[10].y == 240);
    CHECK((render.detail_images[0].x == 640 && render.detail_palettes[3].y == 224));
    CHECK((render.clear_color.r == 0x10 && render.clear_color.b == 0x30));
    CHECK((render.first_picture_counter == 5 && render.first_palette_counter == 383));
    CHECK((render.globe.polygons[24][3] == 39 && render.globe.screen[39].y == -2 &&
           render.globe.half_texels[39].x == -4));
    const world::WindowLayout& layout = overlay.tuning.windows.layouts[9];
    CHECK((layout.alignment == world::Alignment::kTopCenter && layout.channel == 3 && layout.layer == 1 &&
           layout.anchor.x == 150 && layout.anchor.y == 40));
    const world::DirectorTuning& director = overlay.tuning.director;
    CHECK(director.random_table[200] == 200);
    CHECK(director.cactuar_home == gte::Vector{1000, -20, 3000});
    CHECK(director.draw_point_ranges[4] == world::DrawPointRanges{2, 0, -1, -1, -1});
    CHECK(world::footprint_of(overlay.tuning.motion.footprints, 0).height == 170);
}

TEST_CASE("the typing speeds are read from the main program, wherever its header loads it") {
    Bytes program(0x50000);
    place_u32(program, 0x18, 0x80010000);
    place(program, 0x800 + 0x462C8, {0, 0x20, 0, 0x10, 0, 8, 0, 4, 0, 2});
    world::Tuning tuning;
    game::Findings findings({});
    CHECK(game::take_main_program_constants(game::Source::of_bytes("slus", program), tuning, findings).size() == 1);
    CHECK(tuning.windows.typing_speeds == std::array<std::uint16_t, 5>{8192, 4096, 2048, 1024, 512});
}

TEST_CASE("a table that is not plausible is left out, with a warning") {
    Overlay overlay;
    overlay.put(0x800C53B4, {600, 1200});
    overlay.put(0x800C53C4, {1800, 2000, 1900, 2400, 2600, 0, 3000, 3100, 3200, 3300, 3400});
    CHECK(overlay.take() == std::vector<std::string>{"fog weights", "clear color", "animation counters"});
    CHECK(overlay.findings.all().size() == 17);
    CHECK(overlay.tuning.render.fog_slots == world::Tuning().render.fog_slots);
}

TEST_CASE("another program gives nothing, and the flag keeps it from being looked at") {
    const test::TempDir folder;
    files::write_file(folder / "disc.iso", pack_disc(whole_small_world()));
    const test::Outcome looked = test::psxworld({"inspect", folder / "disc.iso"});
    CHECK_THAT(looked.out, Catch::Matchers::ContainsSubstring("disc constants: none") &&
                               Catch::Matchers::ContainsSubstring("is not the USA release's program"));
    CHECK_THAT(test::psxworld({"inspect", folder / "disc.iso", "--no-disc-constants"}).out,
               !Catch::Matchers::ContainsSubstring("USA release"));
}

}  // namespace psx::kit
