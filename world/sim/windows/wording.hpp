// Text with its names, numbers and pairs of letters spelled out, ready to be measured and drawn.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "world/data/game_data.hpp"
#include "world/data/text_encoding.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

/// Strings of section 13 that the engine shows by itself. [decomp: func_800B1BCC], [klavierworks]
namespace text_id {
inline constexpr std::uint8_t kLastStationName = 3, kFirstGetOff = 4, kBoardBackward = 7, kBoardAtStation0 = 8,
                              kBoardAtStation2 = 9, kTooPoor = 10, kNothingToDraw = 19, kOutOfFuel = 43, kFlyTo = 46;
}

struct Symbol {
    /// The `argument` of a glyph that continues a button's label. It appears together with the glyph before it.
    static constexpr std::uint8_t kJoined = 1;

    /// A glyph, or kNewLine, kNewPage, kMarkedNewPage, kColor or kWait.
    std::uint8_t code = 0;
    /// The color, or the frames to wait; for a glyph, 0 or kJoined.
    std::uint8_t argument = 0;

    constexpr bool is_glyph() const { return code >= text::kFirstGlyph; }
    constexpr bool ends_page() const { return code == text::kNewPage || code == text::kMarkedNewPage; }
};

/// What a button's icon is spelled as, by the button's bit in Pad::buttons. An empty label gives the button's own name.
/// A label takes as long to type as one glyph, so it changes the picture and never the state.
using ButtonLabels = std::array<std::string_view, 16>;

/// The glyphs typed in one tick, in 4096ths, at the save's message speed. [decomp: getCurrentFieldMusic]
std::uint16_t typing_speed(const GameData& data, const SavedText& saved);
/// The ticks that typing all the symbols takes.
std::uint32_t ticks_to_type(std::span<const Symbol> symbols, std::uint16_t speed);
/// How many of the symbols have been typed after `ticks`.
std::size_t symbols_typed(std::span<const Symbol> symbols, std::uint32_t ticks, std::uint16_t speed);

class Wording {
public:
    /// The symbols beyond this many are left out.
    static constexpr std::size_t kCapacity = 1024;

    Wording() = default;
    /// A string that the files lack gets plain English words, and a question with no answers gets Yes and No. A name
    /// that neither the files nor the save have gets its usual English spelling, or its number.
    Wording(const GameData& data, Message message, bool question = false, const SavedText& saved = {},
            const ButtonLabels& labels = {});

    Wording& add(std::string_view ascii);
    Wording& add_number(std::uint32_t number);

    std::span<const Symbol> symbols() const { return {symbols_.begin(), symbols_.size()}; }
    std::uint8_t last_page() const { return last_page_; }
    /// The symbols of a page, without the code that ends it.
    std::span<const Symbol> page(std::uint8_t index) const;
    /// Whether the page ends in kMarkedNewPage, which asks for the next-page marker.
    bool page_is_marked(std::uint8_t index) const;

private:
    /// Where the words of a message come from.
    struct Sources {
        const GameData& data;
        const SavedText& saved;
        const ButtonLabels& labels;
    };

    void add_encoded(const Sources& sources, Bytes string);
    void add_code(const Sources& sources, std::uint8_t code, std::uint8_t argument);
    void add_letters(std::uint8_t byte);
    /// False if the name is empty.
    bool add_name(Bytes name);
    void add_character(const Sources& sources, std::uint8_t argument);
    void add_spell_or_guardian(const Sources& sources, std::uint8_t number);
    void add_spell(const NameTable& names, std::uint8_t spell);
    void add_item(const NameTable& names, std::uint8_t item);
    void add_word(const NameTable& names, std::uint32_t word);
    void add_button(const ButtonLabels& labels, std::uint8_t icon);
    void add_text(const Sources& sources, std::uint8_t id);
    void add_place_name(const Sources& sources, std::uint8_t entrance);
    void add_fuel(const Sources& sources, std::uint8_t count);

    FixedList<Symbol, kCapacity> symbols_;
    std::uint8_t last_page_ = 0;
};

}  // namespace psx::world
