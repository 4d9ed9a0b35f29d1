#include "golden/sets/stored_state.hpp"

#include <string_view>
#include <unordered_map>

#include "platform/runtime/state_fields.hpp"

namespace psx::golden {

StoredFields::StoredFields(const std::vector<std::string>& stored_names) : ordered_(stored_names.size()) {
    std::unordered_map<std::string_view, std::size_t> unclaimed;
    for (const std::string& name : runtime::state_field_names()) {
        unclaimed.emplace(name, unclaimed.size());
    }
    for (const std::string& name : stored_names) {
        const auto found = unclaimed.extract(name);
        places_.push_back(found ? std::optional(found.mapped()) : std::nullopt);
        if (!found) {
            lost_.push_back(name);
        }
    }
    gained_ = unclaimed.size();
    // The state gained this field together with the corrections.
    predates_corrections_ = unclaimed.contains("director.encounters.cactus_phase");
}

std::span<const std::int64_t> StoredFields::values_of(const world::State& state, std::span<const std::int64_t> stored) {
    runtime::state_field_values(state, present_);
    for (std::size_t i = 0; i < places_.size(); ++i) {
        const std::optional<std::size_t> place = places_[i];
        ordered_[i] = place ? present_[*place] : stored[i];
    }
    return ordered_;
}

world::State StoredFields::overlaid(world::State state, std::span<const std::int64_t> stored) const {
    std::vector<std::int64_t> values;
    runtime::state_field_values(state, values);
    for (std::size_t i = 0; i < places_.size(); ++i) {
        if (const std::optional<std::size_t> place = places_[i]) {
            values[*place] = stored[i];
        }
    }
    auto next = values.begin();
    world::for_each_field(state, [&next]<class Field>(const world::FieldPath*, Field& field) {
        field = static_cast<Field>(static_cast<std::int32_t>(*next++));
    });
    return state;
}

}  // namespace psx::golden
