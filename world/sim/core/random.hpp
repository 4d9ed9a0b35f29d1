// The game's random numbers. Every user draws from a shared generator, so the order of all draws is part of the rules.
#pragma once

#include <cstdint>

#include "world/data/random_table.hpp"

namespace psx::world {

/// How far a generator has come.
struct Random {
    std::uint8_t index = 0;
    std::uint8_t offset = 0;

    /// Both bytes start as the seed. [decomp: func_8009CCC8]
    static constexpr Random seeded(std::uint8_t seed) { return {seed, seed}; }

    static constexpr void visit(auto& self, auto&& field) {
        field("index", self.index);
        field("offset", self.offset);
    }
};

/// A generator together with the table that it reads. A function that takes a Generator advances the generator.
struct Generator {
    Random& position;
    const RandomTable& table;

    /// [decomp: func_8009CC3C, func_8009C870]
    constexpr std::uint8_t next() const {
        constexpr std::uint8_t kOffsetPerLap = 13;
        if (++position.index == 0) {
            position.offset = static_cast<std::uint8_t>(position.offset + kOffsetPerLap);
        }
        return static_cast<std::uint8_t>(table[position.index] - position.offset);
    }
};

}  // namespace psx::world
