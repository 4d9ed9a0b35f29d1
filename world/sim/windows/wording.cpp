#include "world/sim/windows/wording.hpp"

#include <algorithm>

namespace psx::world {
namespace {

/// Empty for a string that the engine does not need.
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

constexpr bool is_blank(Bytes string) { return read_u8(string, 0) == text::kEnd; }

}  // namespace

Wording::Wording(const GameData& data, Message message, bool question) {
    switch (message.kind) {
        case Message::Kind::kText:
            add_text(data, message.id);
            break;
        case Message::Kind::kPlaceName:
            add_place_name(data, message.id);
            break;
        case Message::Kind::kFlyTo:
            add_place_name(data, message.id);
            add_text(data, text_id::kFlyTo);
            break;
        case Message::Kind::kFuel:
            add_fuel(data, message.number);
            break;
        case Message::Kind::kDrawOffer:
            add("Spell ").add_number(message.id).add(" can be drawn here. Draw it?");
            break;
        case Message::Kind::kDrawn:
            add("Drew ").add_number(message.number).add(" of spell ").add_number(message.id).add(".");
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
        const std::uint8_t byte = text::kAscii[character & 0x7F];
        symbols_.push_back({byte != text::kEnd ? byte : text::kAscii['?']});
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

Wording& Wording::add_encoded(Bytes string, std::uint32_t number) {
    const std::size_t end = std::min(string.size(), 2 * kCapacity);
    for (std::size_t i = 0; i < end && string[i] != text::kEnd && symbols_.size() < kCapacity; ++i) {
        const std::uint8_t byte = string[i];
        if (byte >= text::kFirstPair) {
            add({&text::kPairs[2 * (byte - text::kFirstPair)], 2});
        } else if (text::takes_argument(byte)) {
            add_code(byte, static_cast<std::uint8_t>(read_u8(string, ++i) - text::kArgumentBase), number);
        } else if (byte != text::kNewPage && byte != text::kOtherNewPage) {
            symbols_.push_back({byte});
        } else if (last_page_ < UINT8_MAX) {
            symbols_.push_back({text::kNewPage});
            ++last_page_;
        }
    }
    return *this;
}

void Wording::add_code(std::uint8_t code, std::uint8_t argument, std::uint32_t number) {
    switch (code) {
        case text::kColor:
        case text::kWait:
            symbols_.push_back({code, argument});
            break;
        case text::kNumber:
        case text::kValue:
            add_number(number);
            break;
        case text::kIcon:
            add("[").add(argument < 32 ? text::kButtonNames[argument % 16] : "*").add("]");
            break;
        // These name things that are in the game's other files.
        case text::kName:
        case text::kCreature:
            add("(name)");
            break;
        case text::kWord:
            add("(word ").add_number(argument).add(")");
            break;
        default:
            add(code >= text::kFirstWideGlyph ? "?" : "");
            break;
    }
}

void Wording::add_text(const GameData& data, std::uint8_t id) {
    if (!is_blank(data.texts[id])) {
        add_encoded(data.texts[id]);
    } else if (!built_in_text(id).empty()) {
        add(built_in_text(id));
    } else if (id >= data.texts.size()) {
        add("(text ").add_number(id).add(")");
    }
}

void Wording::add_place_name(const GameData& data, std::uint8_t entrance) {
    if (is_blank(data.place_names[entrance])) {
        add("Field ").add_number(entrance);
    } else {
        add_encoded(data.place_names[entrance]);
    }
}

/// A template is a run of string numbers, with 0A 20 for the item's name, 0A 21 for its count and 0A FF at the end.
void Wording::add_fuel(const GameData& data, std::uint8_t count) {
    constexpr std::uint8_t kEndOfTemplate = 0xFF;
    constexpr std::size_t kLongest = 32;
    const Bytes pieces = data.templates[0];
    if (pieces.empty()) {
        add("Fuel: ").add_number(count);
    }
    for (std::size_t i = 0; i < std::min(pieces.size(), kLongest); ++i) {
        if (pieces[i] != text::kValue) {
            add_encoded(data.texts[pieces[i]]);
            continue;
        }
        const std::uint8_t argument = read_u8(pieces, ++i);
        if (argument == kEndOfTemplate) {
            break;
        }
        argument == text::kArgumentBase ? add("Fuel") : add_number(count);
    }
}

std::span<const Symbol> Wording::page(std::uint8_t index) const {
    const auto is_break = [](Symbol symbol) { return symbol.code == text::kNewPage; };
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
