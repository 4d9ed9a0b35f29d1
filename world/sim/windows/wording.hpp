// Text with its names, numbers and pairs of letters spelled out, ready to be measured and drawn.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "world/data/game_data.hpp"
#include "world/data/text_encoding.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

/// Strings of section 13 that the engine shows by itself.
namespace text_id {
inline constexpr std::uint8_t kLastStationName = 3, kFirstGetOff = 4, kBoardBackward = 7, kBoardAtStation0 = 8,
                              kBoardAtStation2 = 9, kTooPoor = 10, kNothingToDraw = 19, kOutOfFuel = 43, kFlyTo = 46;
}

struct Symbol {
    /// A glyph, or kNewLine, kNewPage, kColor or kWait.
    std::uint8_t code = 0;
    /// The color, or the frames to wait.
    std::uint8_t argument = 0;

    constexpr bool is_glyph() const { return code >= text::kFirstGlyph; }
    /// How long it takes to print.
    constexpr std::uint32_t ticks(std::uint32_t per_glyph) const {
        return is_glyph() ? per_glyph : code == text::kWait ? 2U * argument : 0;
    }
};

class Wording {
public:
    /// What does not fit is left out.
    static constexpr std::size_t kCapacity = 1024;

    Wording() = default;
    /// A string that the files lack gets plain English words, and a question with no answers gets Yes and No.
    Wording(const GameData& data, Message message, bool question = false);

    Wording& add(std::string_view ascii);
    Wording& add_number(std::uint32_t number);
    /// In the game's encoding. Its number codes show `number`.
    Wording& add_encoded(Bytes string, std::uint32_t number = 0);

    std::span<const Symbol> symbols() const { return {symbols_.begin(), symbols_.size()}; }
    std::uint8_t last_page() const { return last_page_; }
    std::span<const Symbol> page(std::uint8_t index) const;

private:
    void add_code(std::uint8_t code, std::uint8_t argument, std::uint32_t number);
    void add_text(const GameData& data, std::uint8_t id);
    void add_place_name(const GameData& data, std::uint8_t entrance);
    void add_fuel(const GameData& data, std::uint8_t count);

    FixedList<Symbol, kCapacity> symbols_;
    std::uint8_t last_page_ = 0;
};

}  // namespace psx::world
