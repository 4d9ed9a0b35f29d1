#include "world/sim/objects/spawning.hpp"

#include "world/sim/core/reporting.hpp"

namespace psx::world {
namespace {

std::int8_t append_instance(std::span<Instance> table, std::uint8_t& count, const GameData& data, Reporter& reporter,
                            std::uint8_t model) {
    if (count >= table.size()) {
        section_reporter(reporter, Section::kSpawnScripts)
            .warn(0, "the world has room for 64 objects; the rest are left out");
        return kNoObject;
    }
    const bool skeletal = model < kFirstRigidModel;
    if (skeletal && data.character(model) == nullptr) {
        PartReporter{reporter, GameFile::kChara, model}.warn(0, "an object needs this model, which is missing");
    } else if (!skeletal && data.rigid_model(model) == nullptr) {
        section_reporter(reporter, Section::kRigidModels)
            .warn(4 * (model - kFirstRigidModel), "an object needs a model that is missing");
    }
    table[count] = {.model = model,
                    .anim_mode = model == model::kGardenRing ? AnimMode::kSetY : AnimMode::kStill,
                    .character = static_cast<std::int8_t>(skeletal ? model : -1)};
    return static_cast<std::int8_t>(count++);
}

std::optional<Role> role_of_model(std::uint8_t model) {
    switch (model) {
        case model::kRagnarok:
            return Role::kRagnarok;
        case model::kChocobo:
            return Role::kChocobo;
        case model::kChicobo:
            return Role::kChicobo;
        case model::kGarden:
            return Role::kGarden;
        case model::kGardenRing:
            return Role::kGardenRing;
        default:
            break;
    }
    const std::optional<std::uint8_t> code = vehicle_of_model(model);
    return code && class_of(*code) == VehicleClass::kFoot ? std::optional(Role::kLeader) : std::nullopt;
}

}  // namespace

std::int8_t add_object(Objects& objects, const GameData& data, Reporter& reporter, std::uint8_t model) {
    return append_instance(objects.table, objects.count, data, reporter, model);
}

std::int8_t add_extra_object(Objects& objects, const GameData& data, Reporter& reporter, std::uint8_t model) {
    return append_instance(objects.extra, objects.extra_count, data, reporter, model);
}

void park(Instance& instance, const SavedPose& pose) {
    instance.move_to(Position::at(pose.x, pose.y, pose.altitude));
    instance.face(Angle(pose.heading));
}

void spawn_object(Objects& objects, const SaveData& save, const GameData& data, Reporter& reporter, Spawn spawn) {
    const auto [model, place] = spawn;
    // The chicobo is there only while it is not away in Chocobo World. [decomp: func_800BEFC4]
    constexpr std::uint8_t kChicoboBits = 0x03, kChicoboAtHome = 0x01, kFirstNoPlace = 128;
    if (model == model::kChicobo && (save.chocobo_world & kChicoboBits) != kChicoboAtHome) {
        return;
    }
    const std::int8_t index = add_object(objects, data, reporter, model);
    Instance* instance = objects.at(index);
    if (instance == nullptr) {
        return;
    }
    if (model == model::kRagnarok) {
        park(*instance, save.world.ragnarok);
    } else if (model == model::kGarden || model == model::kGardenRing) {
        park(*instance, save.world.garden);
    } else if (place < data.spawn_places.size() && place < kFirstNoPlace) {
        const SpawnPlace& record = data.spawn_places[place];
        instance->move_to(Position::of(record.at));
        instance->rotation = {Angle(), Angle(record.yaw), Angle(record.roll)};
        instance->spawn_angles = record.yaw | record.roll << 16;
        instance->anim_mode = model == model::kRivalGardenRing ? AnimMode::kPitchedSpinZ : AnimMode::kStill;
    } else if (place < kFirstNoPlace) {
        section_reporter(reporter, Section::kSpawnPlaces)
            .warn(place * sizeof(SpawnPlace), "a spawn script names a place that is missing");
    }
    // The first object of a kind takes the role, and a later one stays where the script put it. [inferred]
    const std::optional<Role> role = role_of_model(model);
    if (role && objects.index_of(*role) == kNoObject) {
        objects.index_of(*role) = index;
    }
}

}  // namespace psx::world
