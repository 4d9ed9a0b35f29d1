#include "world/sim/vehicles/vehicle_code.hpp"

#include <array>

namespace psx::world {
namespace {

struct CodeAndModel {
    std::uint8_t code, model;
};

/// Each direction takes the first row that matches.
constexpr std::array<CodeAndModel, 28> kVehicleModels = {{
    {0, 0},   {1, 4},   {2, 5},   {6, 6},   {3, 0},   {4, 0},   {5, 0},   {7, 0},    {8, 0},   {9, 0},
    {32, 74}, {32, 75}, {33, 73}, {34, 81}, {35, 82}, {36, 83}, {37, 84}, {38, 85},  {39, 86}, {40, 87},
    {48, 64}, {48, 65}, {49, 2},  {49, 3},  {50, 1},  {65, 77}, {66, 78}, {131, 70},
}};

}  // namespace

std::optional<std::uint8_t> model_of_vehicle(std::uint8_t code) {
    for (const CodeAndModel& row : kVehicleModels) {
        if (row.code == code) {
            return row.model;
        }
    }
    return std::nullopt;
}

std::optional<std::uint8_t> vehicle_of_model(std::uint8_t model) {
    for (const CodeAndModel& row : kVehicleModels) {
        if (row.model == model) {
            return row.code;
        }
    }
    return std::nullopt;
}

bool is_car_model(std::uint8_t model) {
    const std::optional<std::uint8_t> code = vehicle_of_model(model);
    return code && class_of(*code) == VehicleClass::kCar;
}

}  // namespace psx::world
