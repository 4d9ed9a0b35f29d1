#include "world/sim/windows/wording.hpp"

#include <algorithm>

#include "world/data/save_data.hpp"

namespace psx::world {
namespace {

/// Our words for a string of section 13 that the files lack. Empty for a string that the engine does not need. [ours]
constexpr std::string_view built_in_text(std::uint8_t id) {
    if (id <= text_id::kLastStationName) {
        return "Station";
    }
    if (id < text_id::kBoardBackward) {
        return "Get off here?";
    }
    if (id <= text_id::kBoardAtStation2) {
        return "Ride the train for 3000 gil?";
    }
    switch (id) {
        case text_id::kTooPoor:
            return "You cannot pay the fare.";
        case text_id::kNothingToDraw:
            return "There is nothing left here.";
        case text_id::kOutOfFuel:
            return "The tank is empty.";
        case text_id::kFlyTo:
            return ": fly there?";
        default:
            return {};
    }
}

constexpr std::uint8_t glyph_of(char character) {
    const std::uint8_t byte = text::kAscii[character & 0x7F];
    return byte != text::kEnd ? byte : text::kAscii['?'];
}

constexpr bool is_blank(Bytes string) { return read_u8(string, 0) == text::kEnd; }

/// The spellings that the game's modding tools give to codes 03 and 0E, for a world with no names of its own. [wiki]
constexpr std::array<std::string_view, 11> kUsualCharacters = {
    "Squall", "Zell", "Irvine", "Quistis", "Rinoa", "Selphie", "Seifer", "Edea", "Laguna", "Kiros", "Ward"};
constexpr std::array<std::string_view, 8> kUsualWords = {"Galbadia", "Esthar", "Balamb", "Dollet",
                                                         "Timber",   "Trabia", "Centra", "Horizon"};

/// Counts the time that symbols take to type. A wait is given in frames of two ticks.
class Typist {
public:
    void type(Symbol symbol) {
        glyphs_ += symbol.is_glyph() && symbol.argument != Symbol::kJoined ? 1 : 0;
        waited_ += symbol.code == text::kWait ? 2U * symbol.argument : 0;
    }
    std::uint32_t ticks(std::uint32_t speed) const { return waited_ + (glyphs_ * gte::kOne + speed - 1) / speed; }
    /// The same as ticks(speed) <= limit, without a division.
    bool done_within(std::uint32_t limit, std::uint32_t speed) const {
        return waited_ <= limit && glyphs_ * gte::kOne <= (limit - waited_) * speed;
    }

private:
    std::uint32_t glyphs_ = 0, waited_ = 0;
};

}  // namespace

std::uint16_t typing_speed(const GameData& data, const SavedText& saved) {
    const auto& speeds = data.tuning.windows.typing_speeds;
    return std::max<std::uint16_t>(speeds[std::min<std::size_t>(saved.message_speed, speeds.size() - 1)], 1);
}

std::uint32_t ticks_to_type(std::span<const Symbol> symbols, std::uint16_t speed) {
    Typist typist;
    for (const Symbol symbol : symbols) {
        typist.type(symbol);
    }
    return typist.ticks(speed);
}

std::size_t symbols_typed(std::span<const Symbol> symbols, std::uint32_t ticks, std::uint16_t speed) {
    Typist typist;
    for (std::size_t i = 0; i < symbols.size(); ++i) {
        typist.type(symbols[i]);
        if (!typist.done_within(std::min<std::uint32_t>(ticks, UINT16_MAX), speed)) {
            return i;
        }
    }
    return symbols.size();
}

Wording::Wording(const GameData& data, Message message, bool question, const SavedText& saved,
                 const ButtonLabels& labels) {
    const Sources sources = {data, saved, labels};
    switch (message.kind) {
        case Message::Kind::kText:
            add_text(sources, message.id);
            break;
        case Message::Kind::kPlaceName:
            add_place_name(sources, message.id);
            break;
        case Message::Kind::kFlyTo:
            add_place_name(sources, message.id);
            add_text(sources, text_id::kFlyTo);
            break;
        case Message::Kind::kFuel:
            add_fuel(sources, message.number);
            break;
        case Message::Kind::kDrawOffer:
            add_spell(data.tuning.names, message.id);
            add(" can be drawn here. Draw it?");
            break;
        case Message::Kind::kDrawn:
            add("Drew ").add_number(message.number).add(" of ");
            add_spell(data.tuning.names, message.id);
            add(".");
            break;
    }
    if (question) {
        const std::span<const Symbol> last = page(last_page_);
        const auto breaks = std::count_if(last.begin(), last.end(), [](Symbol s) { return s.code == text::kNewLine; });
        add(breaks == 0 ? "\nYes\nNo" : breaks == 1 ? "\nNo" : "");
    }
}

Wording& Wording::add(std::string_view ascii) {
    for (const char character : ascii) {
        symbols_.push_back({glyph_of(character)});
    }
    return *this;
}

Wording& Wording::add_number(std::uint32_t number) {
    if (number >= 10) {
        add_number(number / 10);
    }
    symbols_.push_back({text::kAscii['0' + number % 10]});
    return *this;
}

void Wording::add_letters(std::uint8_t byte) {
    if (byte >= text::kFirstPair) {
        add({&text::kPairs[2 * (byte - text::kFirstPair)], 2});
    } else {
        symbols_.push_back({byte});
    }
}

void Wording::add_encoded(const Sources& sources, Bytes string) {
    const std::size_t end = std::min(string.size(), 2 * kCapacity);
    for (std::size_t i = 0; i < end && string[i] != text::kEnd && symbols_.size() < kCapacity; ++i) {
        const std::uint8_t byte = string[i];
        if (text::takes_argument(byte)) {
            add_code(sources, byte, static_cast<std::uint8_t>(read_u8(string, ++i) - text::kArgumentBase));
        } else if (!Symbol{byte}.ends_page()) {
            add_letters(byte);
        } else if (last_page_ < UINT8_MAX) {
            symbols_.push_back({byte});
            ++last_page_;
        }
    }
}

/// The game's decoder is not decompiled, but its notes and the look-ups that it calls are.
/// [decomp: getCharName, getMagicNamePtr]
void Wording::add_code(const Sources& sources, std::uint8_t code, std::uint8_t argument) {
    constexpr std::uint32_t kFirstLaterWord = 224;
    const NameTable& names = sources.data.tuning.names;
    switch (code) {
        case text::kColor:
        case text::kWait:
            symbols_.push_back({code, argument});
            break;
        case text::kNumber:
        case text::kValue:
            // The world map never sets a window's numbers.
            add_number(0);
            break;
        case text::kIcon:
            add_button(sources.labels, argument);
            break;
        case text::kName:
            add_character(sources, argument);
            break;
        case text::kSpellOrGuardian:
            add_spell_or_guardian(sources, argument);
            break;
        case text::kItem:
            add_item(names, argument);
            break;
        case text::kWord:
        case text::kLaterWord:
            add_word(names, argument + (code == text::kLaterWord ? kFirstLaterWord : 0));
            break;
        default:
            add(code >= text::kFirstWideGlyph ? "?" : "");
            break;
    }
}

/// Codes inside a name are left out, so that a name cannot contain itself or break a page.
bool Wording::add_name(Bytes name) {
    for (std::size_t i = 0; i < name.size() && name[i] != text::kEnd; ++i) {
        if (name[i] >= text::kFirstGlyph) {
            add_letters(name[i]);
        } else if (text::takes_argument(name[i])) {
            ++i;
        }
    }
    return !is_blank(name);
}

void Wording::add_character(const Sources& sources, std::uint8_t argument) {
    // The arguments below kFirstCharacter name a place in the party. [inferred]
    constexpr std::uint8_t kFirstCharacter = 0x10, kAngelo = 0x20, kGriever = 0x30, kBoko = 0x40;
    constexpr std::size_t kSquall = 0, kRinoa = 4;
    const SavedText& saved = sources.saved;
    const auto add_or = [this](Bytes name, std::string_view usual) {
        if (!add_name(name)) {
            add(usual);
        }
    };
    const std::size_t character =
        argument < saved.party.size() ? saved.party[argument] : argument - std::size_t{kFirstCharacter};
    if (argument == kAngelo) {
        add_or(saved.angelo, "Angelo");
    } else if (argument == kGriever) {
        add_or(saved.griever, "Griever");
    } else if (argument == kBoko) {
        add_or(saved.boko, "Boko");
    } else if (character < kUsualCharacters.size()) {
        const Bytes renamed = character == kSquall ? saved.squall : character == kRinoa ? saved.rinoa : Bytes();
        add_or(is_blank(renamed) ? sources.data.tuning.names.find(NameKind::kCharacter, character) : renamed,
               kUsualCharacters[character]);
    }
}

void Wording::add_spell_or_guardian(const Sources& sources, std::uint8_t number) {
    constexpr std::uint8_t kFirstGuardian = 0x40;
    const auto& guardians = sources.saved.guardian_forces;
    if (number < kFirstGuardian) {
        add_spell(sources.data.tuning.names, number);
    } else if (const std::uint32_t index = number - kFirstGuardian;
               index >= guardians.size() || !add_name(guardians[index])) {
        add("GF ").add_number(index);
    }
}

void Wording::add_spell(const NameTable& names, std::uint8_t spell) {
    if (!add_name(names.find(NameKind::kSpell, spell))) {
        add("Spell ").add_number(spell);
    }
}

void Wording::add_item(const NameTable& names, std::uint8_t item) {
    if (!add_name(names.find(NameKind::kItem, item))) {
        item == kFuelItem ? add("Fuel") : add("Item ").add_number(item);
    }
}

/// As in the game, a word past the end of namedic.bin inserts nothing.
void Wording::add_word(const NameTable& names, std::uint32_t word) {
    if (names.has(NameKind::kWord)) {
        add_name(names.find(NameKind::kWord, word));
    } else {
        word < kUsualWords.size() ? add(kUsualWords[word]) : add("Word ").add_number(word);
    }
}

/// The game draws an icon from its system's sheet. We spell the button's name in brackets. [ours]
void Wording::add_button(const ButtonLabels& labels, std::uint8_t icon) {
    // Icons 0 to 15 follow the player's configuration, and 16 to 31 are the same buttons as they are on the pad.
    const std::size_t button = icon % labels.size();
    const std::string_view label = icon >= 2 * labels.size() ? "*"
                                   : labels[button].empty()  ? text::kButtonNames[button]
                                                             : labels[button];
    add("[");
    for (const std::string_view part : {label, std::string_view("]")}) {
        for (const char character : part) {
            symbols_.push_back({glyph_of(character), Symbol::kJoined});
        }
    }
}

void Wording::add_text(const Sources& sources, std::uint8_t id) {
    const OffsetList& texts = sources.data.texts;
    if (!is_blank(texts[id])) {
        add_encoded(sources, texts[id]);
    } else if (!built_in_text(id).empty()) {
        add(built_in_text(id));
    } else if (id >= texts.size()) {
        add("(text ").add_number(id).add(")");
    }
}

void Wording::add_place_name(const Sources& sources, std::uint8_t entrance) {
    if (is_blank(sources.data.place_names[entrance])) {
        add("Field ").add_number(entrance);
    } else {
        add_encoded(sources, sources.data.place_names[entrance]);
    }
}

/// A template is a run of string numbers, with 0A 20 for the item's name, 0A 21 for its count and 0A FF at the end.
/// [decomp: func_800BB150]
void Wording::add_fuel(const Sources& sources, std::uint8_t count) {
    constexpr std::uint8_t kEndOfTemplate = 0xFF;
    constexpr std::size_t kLongest = 32;
    const GameData& data = sources.data;
    const Bytes pieces = data.templates[0];
    if (pieces.empty()) {
        add_item(data.tuning.names, kFuelItem);
        add(": ").add_number(count);
    }
    for (std::size_t i = 0; i < std::min(pieces.size(), kLongest); ++i) {
        if (pieces[i] != text::kValue) {
            add_encoded(sources, data.texts[pieces[i]]);
            continue;
        }
        const std::uint8_t argument = read_u8(pieces, ++i);
        if (argument == kEndOfTemplate) {
            break;
        }
        if (argument == text::kArgumentBase) {
            add_item(data.tuning.names, kFuelItem);
        } else {
            add_number(count);
        }
    }
}

bool Wording::page_is_marked(std::uint8_t index) const {
    const std::span<const Symbol> symbols = page(index);
    return index < last_page_ && symbols.data()[symbols.size()].code == text::kMarkedNewPage;
}

std::span<const Symbol> Wording::page(std::uint8_t index) const {
    const auto is_break = [](Symbol symbol) { return symbol.ends_page(); };
    if (last_page_ == 0) {
        return symbols();
    }
    const Symbol* first = symbols_.begin();
    for (std::uint8_t i = 0; i < std::min(index, last_page_); ++i) {
        first = std::find_if(first, symbols_.end(), is_break) + 1;
    }
    return {first, std::find_if(first, symbols_.end(), is_break)};
}

}  // namespace psx::world
