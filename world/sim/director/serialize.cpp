#include "world/sim/director/serialize.hpp"

#include "world/data/bytes.hpp"

namespace psx::world {

std::span<std::uint8_t> serialize(const State& state, std::span<std::uint8_t, kMaxStateBytes> out) {
    std::uint8_t* next = out.data();
    for_each_field(state, [&next](const FieldPath*, const auto& field) {
        static_assert(sizeof field <= 4);
        const auto value = static_cast<std::uint32_t>(field_value(field));
        std::uint8_t* const at = next;
        next += sizeof field;
        for (std::size_t i = 0; i < sizeof field; ++i) {
            at[i] = static_cast<std::uint8_t>(value >> 8 * i);
        }
    });
    return {out.data(), next};
}

bool deserialize(std::span<const std::uint8_t> bytes, State& state) {
    std::size_t at = 0;
    for_each_field(state, [&]<class Field>(const FieldPath*, Field& field) {
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < sizeof field; ++i) {
            value |= std::uint32_t{read_u8(bytes, at++)} << 8 * i;
        }
        field = static_cast<Field>(static_cast<std::int32_t>(value));
    });
    return at == bytes.size();
}

}  // namespace psx::world
