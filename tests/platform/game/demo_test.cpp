#include "tools/demo/demo.hpp"
#include "platform/runtime/session.hpp"

#include "tests/platform/game/installs.hpp"

namespace psx::kit {

TEST_CASE("the demo is built anew to the same bytes", "[unsanitized]") {
    const test::TempDir folder;
    REQUIRE(test::psxworld({"demo", "build", "--out", folder.path()}).status == 0);
    for (const NamedBytes& file : demo_world()) {
        CAPTURE(file.name);
        CHECK((files::read_file(folder / file.name, 64 << 20) == file.bytes));
    }
}

TEST_CASE("no two of the demo's pictures share a place in VRAM") {
    const game::Game game({.path = demo::cached_world()});
    const world::GameData& data = game.data();
    std::vector<bool> taken(1024 * 512);
    const auto take = [&taken](int left, int top, int width, int height) {
        int shared = 0;
        for (int i = 0; i < width * height; ++i) {
            const int at = (top + i / width) * 1024 + left + i % width;
            shared += taken[at] ? 1 : 0;
            taken[at] = true;
        }
        CAPTURE(left, top);
        CHECK(shared == 0);
    };
    // The two frames, each with a store of fogged palettes beside it.
    take(0, 0, 768, 224);
    for (const world::Pictures* list : {&data.world_pictures, &data.road_pictures, &data.model_pictures}) {
        for (const world::Tim& tim : *list) {
            take(tim.image.x, tim.image.y, tim.image.width, tim.image.height);
            take(tim.palette.x, tim.palette.y, tim.palette.width, tim.palette.height);
        }
    }
    for (const world::TextureAnimation& animation : data.palette_animations) {
        take(animation.store_x, animation.store_y, 256, animation.frame_count);
    }
}

TEST_CASE("at each of the demo's places the player can move, and nothing is reported") {
    const game::Game game({.path = demo::cached_world()});
    for (const demo::Place& place : demo::places()) {
        CAPTURE(place.name);
        runtime::Session session(game, demo::start_at(place),
                                 {.on_finding = [](const game::Finding& finding) { FAIL_CHECK(finding.text()); }});
        const world::Position from = session.state().player.position;
        for (int frame = 0; frame < 70; ++frame) {
            session.step({world::button::kDown | world::button::kSquare});
        }
        session.draw();
        CHECK(world::length(world::level(session.state().player.position - from)) > 100);
    }
}

TEST_CASE("every vehicle is within a minute's walk of the start") {
    constexpr int kStride = 31, kFramesAMinute = 30 * 60;
    for (const char* name : {"beside-car", "beside-garden", "beside-ragnarok", "stable", "station", "pier"}) {
        CAPTURE(name);
        const gte::Vector way = demo::find_place(name)->position - demo::find_place("start")->position;
        // Twice the way round two sides leaves room for any detour.
        CHECK(2 * (std::abs(way.x) + std::abs(way.z)) < kStride * kFramesAMinute);
    }
}

}  // namespace psx::kit
