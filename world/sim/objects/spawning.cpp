#include "world/sim/objects/objects.hpp"

namespace psx::world {
namespace {

std::int8_t append_instance(std::span<Instance> table, std::uint8_t& count, Runtime& runtime, std::uint8_t model) {
    if (count >= table.size()) {
        runtime.on(Section::kSpawnScripts).warn(0, "the world has room for 64 objects; the rest are left out");
        return kNoObject;
    }
    const bool skeletal = model < kFirstRigidModel;
    if (skeletal && runtime.data.character(model) == nullptr) {
        PartReporter{runtime.reporter, GameFile::kChara, model}.warn(0, "an object needs this model, which is missing");
    } else if (!skeletal && runtime.data.rigid_model(model) == nullptr) {
        runtime.on(Section::kRigidModels)
            .warn(4 * (model - kFirstRigidModel), "an object needs a model that is missing");
    }
    const AnimMode mode = model == model::kGardenRing        ? AnimMode::kSetY
                          : model == model::kRivalGardenRing ? AnimMode::kPitchedSpinZ
                                                             : AnimMode::kStill;
    table[count] = {.model = model, .anim_mode = mode, .character = static_cast<std::int8_t>(skeletal ? model : -1)};
    return static_cast<std::int8_t>(count++);
}

std::optional<Slot> slot_of_model(std::uint8_t model) {
    switch (model) {
        case model::kRagnarok:
            return Slot::kRagnarok;
        case model::kChocobo:
            return Slot::kChocobo;
        case model::kChicobo:
            return Slot::kChicobo;
        case model::kGarden:
            return Slot::kGarden;
        case model::kGardenRing:
            return Slot::kGardenRing;
        default:
            break;
    }
    const std::optional<std::uint8_t> code = vehicle_of_model(model);
    // People after the first stand about in the world, wherever the script puts them.
    return code && class_of(*code) == VehicleClass::kFoot ? std::optional(Slot::kLeader) : std::nullopt;
}

}  // namespace

std::int8_t add_object(Objects& objects, Runtime& runtime, std::uint8_t model) {
    return append_instance(objects.table, objects.count, runtime, model);
}

std::int8_t add_extra_object(Objects& objects, Runtime& runtime, std::uint8_t model) {
    return append_instance(objects.extra, objects.extra_count, runtime, model);
}

void park(Instance& instance, const SavedPose& pose) {
    instance.move_to(Position::at(pose.x, pose.y, pose.altitude));
    instance.face(Angle(pose.heading));
}

void spawn_object(State& state, Runtime& runtime, std::uint8_t model, std::uint8_t place) {
    constexpr std::uint8_t kChicoboBits = 0x03, kChicoboAtHome = 0x01, kFirstNoPlace = 128;
    if ((model == model::kChicobo && (state.save.chocobo_world & kChicoboBits) != kChicoboAtHome) ||
        (model == model::kJumboCactuar && state.save.owns_cactuar)) {
        return;
    }
    const std::int8_t index = add_object(state.objects, runtime, model);
    Instance* instance = state.objects.at(index);
    if (instance == nullptr) {
        return;
    }
    if (model == model::kRagnarok) {
        park(*instance, state.save.world.ragnarok);
    } else if (model == model::kGarden || model == model::kGardenRing) {
        park(*instance, state.save.world.garden);
    } else if (place < runtime.data.spawn_places.size() && place < kFirstNoPlace) {
        const SpawnPlace& record = runtime.data.spawn_places[place];
        instance->move_to(Position::of(record.at));
        instance->rotation = {Angle(), Angle(record.yaw), Angle(record.roll)};
        instance->spawn_angles = record.yaw | record.roll << 16;
    } else if (place < kFirstNoPlace) {
        runtime.on(Section::kSpawnPlaces)
            .warn(place * sizeof(SpawnPlace), "a spawn script names a place that is missing");
    }
    const std::optional<Slot> slot = slot_of_model(model);
    if (slot && state.objects.index_of(*slot) == kNoObject) {
        state.objects.index_of(*slot) = index;
    }
}

}  // namespace psx::world
