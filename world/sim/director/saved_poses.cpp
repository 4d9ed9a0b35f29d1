#include "world/sim/director/saved_poses.hpp"

namespace psx::world {
namespace {

void write_pose(SavedPose* pose, const Position& position, Angle heading) {
    if (pose != nullptr) {
        *pose = {position.x, position.y, static_cast<std::int16_t>(position.altitude),
                 static_cast<std::uint16_t>(heading.units())};
    }
}

}  // namespace

void save_world_block(WorldBlock& block, const Player& player, const Objects& objects, const Camera& camera,
                      ExitMode exit) {
    // Every object that shows a vehicle writes the pose of its class, and the last one wins. Of the cars, only the
    // party's own counts. Even a person who just stands about writes the party's pose.
    for (int i = 0; i < objects.count; ++i) {
        const Instance& object = objects.table[i];
        const std::optional<std::uint8_t> code = vehicle_of_model(object.model);
        if (code && (class_of(*code) != VehicleClass::kCar || i == objects.index_of(Role::kCar))) {
            write_pose(pose_of_class(block, class_of(*code)), object.position(), object.heading());
        }
    }
    const VehicleClass riding = player.vehicle_class();
    write_pose(pose_of_class(block, riding), player.position, player.heading);

    block.camera_yaw = static_cast<std::uint16_t>(camera.yaw.units());
    block.camera_mode = riding != VehicleClass::kOther ? camera.mode : block.camera_mode;
    block.map_mode = block.map_mode == map_mode::kFull ? map_mode::kHidden : block.map_mode;
    block.transfer.vehicle = player.vehicle;
    block.transfer.arguments = {kNone, kNone};
    if (exit == ExitMode::kToField && riding == VehicleClass::kCar) {
        block.car_model = kNone;
    }
}

}  // namespace psx::world
