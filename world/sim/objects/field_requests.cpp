#include "world/sim/objects/field_requests.hpp"

#include "world/sim/core/reporting.hpp"
#include "world/sim/objects/spawning.hpp"

namespace psx::world {
namespace {

void move_first_of_model(Objects& objects, std::optional<std::uint8_t> model, const ObjectMove& move) {
    if (Instance* object = objects.at(model ? objects.find_model(*model) : kNoObject)) {
        object->move_to(Position::of({move.x, move.altitude, move.z}));
        object->face(Angle(move.heading));
    }
}

}  // namespace

void add_party_car(Objects& objects, WorldBlock& block, std::optional<std::uint8_t> brought, const GameData& data,
                   Reporter& reporter) {
    if (objects.find_model(model::kPortal) != kNoObject) {
        block.car_model = kNone;
    } else if (brought && class_of(*brought) == VehicleClass::kCar) {
        block.car_model = model_of_vehicle(*brought).value_or(kNone);
    }
    if (!is_model_of(VehicleClass::kCar, block.car_model)) {
        return;
    }
    objects.index_of(Role::kCar) = add_object(objects, data, reporter, block.car_model);
    if (Instance* car = objects.in(Role::kCar)) {
        park(*car, block.car);
    }
}

void move_requested_objects(Objects& objects, SaveData& save, const GameData& data, Reporter& reporter) {
    const std::span<const ObjectMove> moves = section_records<ObjectMove>(data.section(Section::kObjectMoves));
    for (std::uint8_t& request : save.object_moves) {
        const std::size_t record = request;
        request = 0;
        if (record == 0) {
            continue;
        }
        if (record >= moves.size()) {
            section_reporter(reporter, Section::kObjectMoves)
                .warn(record * sizeof(ObjectMove), "the save asks to move an object to a place that is missing");
            continue;
        }
        move_first_of_model(objects, model_of_vehicle(moves[record].code), moves[record]);
        if (moves[record].code == vehicle::kGarden) {
            move_first_of_model(objects, model::kGardenRing, moves[record]);
        }
    }
}

}  // namespace psx::world
