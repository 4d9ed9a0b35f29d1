#include "platform/runtime/state_fields.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "world/sim/director/serialize.hpp"

namespace psx::runtime {

std::string field_name(const world::FieldPath* path) {
    if (path == nullptr) {
        return {};
    }
    const std::string outer = field_name(path->parent);
    if (path->name == nullptr) {
        return fmt::format("{}[{}]", outer, path->index);
    }
    return outer.empty() ? path->name : outer + '.' + path->name;
}

const std::vector<std::string>& state_field_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        const world::State state;
        world::for_each_field(state, [&all](const world::FieldPath* path, auto) { all.push_back(field_name(path)); });
        return all;
    }();
    return names;
}

void state_field_values(const world::State& state, std::vector<std::int64_t>& values) {
    values.resize(state_field_names().size());
    std::int64_t* next = values.data();
    world::for_each_field(state, [&next](const world::FieldPath*, auto field) { *next++ = world::field_value(field); });
}

std::uint64_t state_hash(const world::State& state) {
    std::array<std::uint8_t, world::kMaxStateBytes> buffer;
    const std::span<const std::uint8_t> bytes = world::serialize(state, buffer);
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace psx::runtime
