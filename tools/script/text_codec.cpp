#include "tools/script/text_codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "platform/files/little_endian.hpp"
#include "tools/script/spelling.hpp"
#include "world/data/text_encoding.hpp"

namespace psx::script {
namespace {

namespace text = world::text;

constexpr std::array<std::string_view, 8> kColorNames = {"dark grey", "grey", "yellow", "red",
                                                         "green",     "blue", "purple", "white"};

std::string to_utf8(char16_t character) {
    const auto follower = [character](int shift) { return static_cast<char>(0x80 | (character >> shift & 0x3F)); };
    if (character < 0x80) {
        return {static_cast<char>(character)};
    }
    if (character < 0x800) {
        return {static_cast<char>(0xC0 | character >> 6), follower(0)};
    }
    return {static_cast<char>(0xE0 | character >> 12), follower(6), follower(0)};
}

/// Empty if a code with this argument has no name.
std::string name_of_code(std::uint8_t code, std::uint8_t argument) {
    const std::size_t index = argument - std::size_t{text::kArgumentBase};
    if (code == text::kColor && index < 2 * kColorNames.size()) {
        return fmt::format("{{{}{}}}", index >= text::kBlinks ? "blinking " : "", kColorNames[index % text::kBlinks]);
    }
    if (code == text::kIcon && index < text::kButtonNames.size()) {
        return fmt::format("{{button {}}}", lower_case(text::kButtonNames[index]));
    }
    return code == text::kWait && argument >= text::kArgumentBase ? fmt::format("{{wait {}}}", index) : "";
}

using Spellings = std::map<std::string, std::vector<std::uint8_t>, std::less<>>;

Spellings all_spellings() {
    Spellings all = {{"\n", {text::kNewLine}},
                     {"{page}", {text::kNewPage}},
                     {"\"", {text::byte_of(U'”')}},
                     {"’", {text::byte_of(U'\'')}}};
    for (int value = 0; value < 256; ++value) {
        const auto byte = static_cast<std::uint8_t>(value);
        all[fmt::format("{{x{:02x}}}", value)] = {byte};
        if (const char16_t character = text::character_of(byte)) {
            all[to_utf8(character)] = {byte};
        }
        for (const std::uint8_t code : {text::kColor, text::kIcon, text::kWait}) {
            if (const std::string name = name_of_code(code, byte); !name.empty()) {
                all[name] = {code, byte};
            }
        }
    }
    return all;
}

/// The first character, or the first pair of braces.
std::string_view first_piece(std::string_view utf8) {
    if (const std::size_t close = utf8[0] == '{' ? utf8.find('}') : std::string_view::npos;
        close != std::string_view::npos) {
        return utf8.substr(0, close + 1);
    }
    std::size_t length = 1;
    while (length < utf8.size() && (utf8[length] & 0xC0) == 0x80) {
        ++length;
    }
    return utf8.substr(0, length);
}

}  // namespace

std::vector<std::uint8_t> encode_text(std::string_view utf8) {
    static const Spellings kSpellings = all_spellings();
    std::vector<std::uint8_t> bytes;
    while (!utf8.empty()) {
        const std::string_view piece = first_piece(utf8);
        const auto found = kSpellings.find(piece[0] == '{' ? lower_case(piece) : std::string(piece));
        if (found == kSpellings.end()) {
            throw std::invalid_argument(fmt::format("the game's text has no '{}'", piece.substr(0, 40)));
        }
        bytes.insert(bytes.end(), found->second.begin(), found->second.end());
        utf8.remove_prefix(piece.size());
    }
    return bytes;
}

world::Bytes text_bytes(world::Bytes text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] != text::kEnd) {
        length += text::takes_argument(text[length]) ? 2 : 1;
    }
    return text.first(std::min(length, text.size()));
}

std::string decode_text(world::Bytes text) {
    text = text_bytes(text);
    std::string utf8;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::uint8_t byte = text[i];
        if (text::takes_argument(byte) && i + 1 < text.size()) {
            const std::uint8_t argument = text[++i];
            const std::string name = name_of_code(byte, argument);
            utf8 += name.empty() ? fmt::format("{{x{:02X}}}{{x{:02X}}}", byte, argument) : name;
        } else if (byte == text::kNewLine || byte == text::kNewPage) {
            utf8 += byte == text::kNewLine ? "\n" : "{page}";
        } else if (byte >= text::kFirstPair) {
            utf8 += text::kPairs.substr(2 * (byte - text::kFirstPair), 2);
        } else {
            const char16_t character = text::character_of(byte);
            utf8 += character != 0 ? to_utf8(character) : fmt::format("{{x{:02X}}}", byte);
        }
    }
    return utf8;
}

std::vector<std::uint8_t> text_section(const std::map<int, std::vector<std::uint8_t>>& texts) {
    const int count = texts.empty() ? 0 : texts.rbegin()->first + 1;
    std::vector<std::uint8_t> section(4 * (count + 1));
    for (int id = 0; id < count; ++id) {
        files::store_little_endian(section, 4 * id, section.size());
        if (const auto found = texts.find(id); found != texts.end()) {
            section.insert(section.end(), found->second.begin(), found->second.end());
        }
        section.resize(section.size() / 4 * 4 + 4);
    }
    section.resize(section.size() + 4);
    return section;
}

}  // namespace psx::script
