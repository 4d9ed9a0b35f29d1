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
    overlay.put(0x800C53C4, {1800, 2000, 2200, 2400, 2600, 0, 3000, 3100, 3200, 3300, 3400});
    overlay.put(0x800C5400, {0, 0, 0, 0, 100, -4000, 200});
    for (std::uint32_t kind = 0; kind < 22; ++kind) {
        overlay.put(0x800C5480 + 40 * kind, {896, 0, 832, 230, 0x2020, 1, 0x8080, 0x0180, 4096, 0x0110, 2, 300});
    }
    for (std::uint32_t rail = 0; rail < 14; ++rail) {
        overlay.put(0x800C5984 + 2 * rail, {69 << 8 | 68});
    }
    CHECK(overlay.take().size() == 9);
    CHECK(overlay.findings.all().empty());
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

TEST_CASE("a table that is not plausible is left out, with a warning") {
    Overlay overlay;
    overlay.put(0x800C53B4, {600, 1200});
    overlay.put(0x800C53C4, {1800, 2000, 1900, 2400, 2600, 0, 3000, 3100, 3200, 3300, 3400});
    CHECK(overlay.take() == std::vector<std::string>{"fog weights"});
    CHECK(overlay.findings.all().size() == 8);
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
