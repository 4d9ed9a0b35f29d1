// Adapters for entering and leaving the world, and for what the save decides.
#include "tests/world/routines/checker/logic/case_world.hpp"
#include "world/sim/core/music.hpp"
#include "world/sim/director/arrival.hpp"
#include "world/sim/director/saved_poses.hpp"
#include "world/sim/director/transitions.hpp"
#include "world/sim/draw_points/draw_points.hpp"
#include "world/sim/vehicles/following.hpp"

namespace psx::routines {
namespace {

using namespace world;

Numbers run_variants(Inputs& in) {
    SaveData save;
    save.stage = in.next<std::uint8_t>();
    save.world_flags = in.next<std::uint8_t>();
    return results(variants_of(save));
}

Numbers run_music(Inputs& in) {
    const VehicleClass riding = class_of(in.next<std::uint8_t>());
    const auto request = in.next<std::uint8_t>();
    // The file names what is playing by its song, and says which track each song is.
    const std::map<std::int32_t, std::uint8_t> track_of_song = {{41, 0}, {35, 3}, {59, 4}, {89, 5}};
    const auto song = track_of_song.find(in.next());
    std::uint8_t playing = song != track_of_song.end() ? song->second : kNone;
    Events events;
    update_music(playing, events, riding, request);
    return results(events.empty() ? -1 : events[0].value);
}

/// A field names the vehicle in its packet. Any other entry finds the vehicle in the save.
void set_vehicle(Start& start, std::uint8_t code) {
    (start.mode == EntryMode::kFromField ? start.vehicle : start.save.world.transfer.vehicle) = code;
}

Numbers run_entry_pose(Inputs& in) {
    CaseWorld world;
    Start start = {.mode = in.next<EntryMode>(), .landing = in.next<std::uint8_t>()};
    set_vehicle(start, in.next<std::uint8_t>());
    const std::vector<LandingPoint> points(256, LandingPoint{in.next(), in.next(), in.next<std::int16_t>(),
                                                             in.next<std::uint8_t>(), in.next<std::uint8_t>()});
    world.data.landing_points = points;
    WorldBlock& block = start.save.world;
    const SavedPose saved = {in.next(), in.next(), in.next<std::int16_t>(), in.next<std::uint16_t>()};
    const std::uint8_t code = start.vehicle != kNone ? start.vehicle : block.transfer.vehicle;
    if (SavedPose* pose = pose_of_class(block, class_of(code))) {
        *pose = saved;
    }
    block.camera_yaw = in.next<std::uint16_t>();
    block.camera_mode = in.next<std::uint8_t>();
    const Arrival arrival = arrival_of(start, world.data, world.runtime().reporter);
    return results(arrival.position.x, arrival.position.y, arrival.position.altitude, arrival.heading.units(),
                   arrival.camera_yaw.units(), arrival.camera_mode);
}

Numbers run_entry_objects(Inputs& in) {
    CaseWorld world;
    State& state = world.state;
    Start start = {.mode = in.next<EntryMode>()};
    set_vehicle(start, in.next<std::uint8_t>());
    start.save.world.car_model = in.next<std::uint8_t>();
    start.save.world.second_car_model = in.next<std::uint8_t>();
    if (in.next<bool>()) {
        world.put(model::kPortal, {});
    }
    if (in.next<bool>()) {
        world.put(start.save.world.car_model, {});
    }
    start.save.owns_cactuar = in.next<bool>();
    state.save = start.save;

    const std::size_t scripted = state.objects.count;
    add_unscripted_objects(state, world.runtime(), arrival_of(start, world.data, world.runtime().reporter));
    const std::span<const Instance> added = state.objects.all().subspan(scripted);
    const auto cactuars = std::ranges::count(added, model::kJumboCactuar, &Instance::model);
    return results(state.save.world.car_model, std::ssize(added) - cactuars, cactuars);
}

Numbers run_save_block(Inputs& in) {
    CaseWorld world;
    State& state = world.state;
    WorldBlock& block = state.save.world;
    const auto mode = in.next<ExitMode>();
    const auto argument = in.next<std::uint16_t>();
    state.player.vehicle = in.next<std::uint8_t>();
    world.stand_at(next_position(in));
    state.player.heading = next_angle(in);
    state.camera.yaw = next_angle(in);
    state.camera.mode = in.next<std::uint8_t>();
    block.map_mode = in.next<std::uint8_t>();
    block.car_model = in.next<std::uint8_t>();
    const Position car = next_position(in);
    const Angle car_heading = next_angle(in);
    const std::int32_t bystander = in.next();
    const Position bystander_place = Position::at(in.next(), 0);
    block.transfer.mode = in.next<std::uint8_t>();

    world.put(model::kLeader, {});
    world.put(model::kRagnarok, {1000, 0});
    world.put(model::kGarden, {2000, 0});
    world.put(model::kGardenRing, {2000, 0});
    if (bystander >= 0) {
        // It only stands about, so it takes no role, whatever its model.
        const auto roles = state.objects.roles;
        world.put(static_cast<std::uint8_t>(bystander), bystander_place);
        state.objects.roles = roles;
    }
    state.objects.index_of(Role::kCar) = static_cast<std::int8_t>(state.objects.count);
    world.put(block.car_model, car, car_heading);
    pose_party_objects(state.objects, state.player, state.context, state.chocobo);

    if (mode == ExitMode::kToMenu) {
        leave_for_menu(state, world.runtime());
    } else {
        (mode == ExitMode::kToField ? leave_for_field : leave_for_battle)(state, world.runtime(), argument);
    }
    return results(block.party.x, block.party.heading, block.ragnarok.x, block.garden.x, block.car.x, block.car.y,
                   block.car.altitude, block.car.heading, block.car_model, block.camera_yaw, block.transfer.mode,
                   block.transfer.vehicle, block.transfer.arguments[0], block.transfer.arguments[1], block.camera_mode,
                   block.map_mode);
}

Numbers run_draw_point_lookup(Inputs& in) {
    constexpr std::uint32_t kRanges = 5, kFirstRecord = 0x2C;
    CaseWorld world;
    world.data.tuning.director.draw_point_ranges[0] = {in.next<std::int8_t>(), in.next<std::int8_t>(),
                                                       in.next<std::int8_t>(), in.next<std::int8_t>(), -1};
    std::vector<std::uint32_t> section;
    for (std::uint32_t range = 0; range < kRanges; ++range) {
        section.insert(section.end(), {kFirstRecord + 4 * range, kFirstRecord + 4 * (range + 1)});
    }
    section.push_back(kFirstRecord);
    for (std::uint32_t range = 0; range < kRanges; ++range) {
        const auto square = in.next<std::uint32_t>();
        section.push_back(square | in.next<std::uint32_t>() << 16);
    }
    world.load(Section::kDrawPoints, section);
    return results(or_none(draw_point_on(world.data, 0, TriangleId{next_square(in), in.next<std::uint8_t>()})));
}

Numbers run_draw_point_refill(Inputs& in) {
    constexpr int kEmpty = 2;
    DrawPointVisit visit = {.steps = in.next<std::uint16_t>()};
    const Player player = {.moved = in.next()};
    visit.field_seed = in.next<std::uint32_t>();
    SaveData save;
    for (int point = in.next_between(0, 128) - 1; point >= 0; --point) {
        save.field_draw_points[point / 4] |= static_cast<std::uint8_t>(kEmpty << 2 * (point % 4));
    }
    const auto states = in.next<std::uint32_t>();
    for (std::size_t i = 0; i < sizeof states; ++i) {
        save.draw_points[i] = static_cast<std::uint8_t>(states >> 8 * i);
    }
    count_steps(visit, save, player);
    return results(visit.steps, visit.field_seed, read_u32(save.draw_points, 0));
}

const Registration kSaveRoutines = {{"variants", run_variants},
                                    {"music", run_music},
                                    {"entry_pose", run_entry_pose},
                                    {"entry_objects", run_entry_objects},
                                    {"save_block", run_save_block},
                                    {"draw_point_lookup", run_draw_point_lookup},
                                    {"draw_point_refill", run_draw_point_refill}};

}  // namespace
}  // namespace psx::routines
