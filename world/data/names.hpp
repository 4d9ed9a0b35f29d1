// The names that a message's codes insert. Most are in the game's kernel.bin and namedic.bin, and those that the player
// can change are in the save. All are in the game's text encoding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "world/data/bytes.hpp"

namespace psx::world {

enum class NameKind : std::uint8_t { kCharacter, kSpell, kItem, kWord };

/// The names of kernel.bin and the words of namedic.bin. It is a plain value, so that the console can be given a copy.
class NameTable {
public:
    static constexpr std::size_t kTextBytes = 8192;

    /// How many names of that kind there is room for: all of kernel.bin's, and the words that codes 0E and 0F reach.
    static constexpr std::size_t capacity(NameKind kind) { return first_of(kind, 1) - first_of(kind); }

    /// Stores the name up to its first zero byte. False if `index` is past the capacity, or the table is full.
    bool add(NameKind kind, std::size_t index, Bytes name);
    /// Empty if the name was never added.
    Bytes find(NameKind kind, std::size_t index) const;
    /// Whether any name of that kind was added.
    bool has(NameKind kind) const { return (kinds_added_ >> static_cast<int>(kind) & 1) != 0; }

private:
    static constexpr std::array<std::size_t, 5> kFirstIndices = {0, 11, 11 + 57, 11 + 57 + 199, 11 + 57 + 199 + 449};

    static constexpr std::size_t first_of(NameKind kind, std::size_t kinds_later = 0) {
        return kFirstIndices[static_cast<std::size_t>(kind) + kinds_later];
    }

    /// Offsets into the text, whose byte 0 is the empty name.
    std::array<std::uint16_t, kFirstIndices.back()> offsets_{};
    std::uint16_t bytes_used_ = 1;
    std::uint16_t kinds_added_ = 0;
    std::array<std::uint8_t, kTextBytes> text_{};
};

/// A name in a save. It ends at its first zero byte, or after all 12.
using SavedName = std::array<std::uint8_t, 12>;

/// What a save says about text. The world map never changes it.
struct SavedText {
    SavedName squall{}, rinoa{}, angelo{}, boko{}, griever{};
    std::array<SavedName, 16> guardian_forces{};
    /// The characters in the party's three places; 255 for an empty place.
    std::array<std::uint8_t, 3> party{};
    /// The configuration's field message speed, 0 to 4.
    std::uint8_t message_speed = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("squall", self.squall);
        field("rinoa", self.rinoa);
        field("angelo", self.angelo);
        field("boko", self.boko);
        field("griever", self.griever);
        field("guardian_forces", self.guardian_forces);
        field("party", self.party);
        field("message_speed", self.message_speed);
    }
};

}  // namespace psx::world
