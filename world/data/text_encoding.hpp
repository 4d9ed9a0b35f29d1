// The text encoding of the game's western releases. Bytes from 0x20 are glyphs; those below are codes. [wiki]
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace psx::world::text {

inline constexpr std::uint8_t kEnd = 0x00, kNewPage = 0x01, kNewLine = 0x02, kName = 0x03, kNumber = 0x04, kIcon = 0x05,
                              kColor = 0x06, kMarkedNewPage = 0x07, kWait = 0x09, kValue = 0x0A,
                              kSpellOrGuardian = 0x0C, kItem = 0x0D, kWord = 0x0E, kLaterWord = 0x0F,
                              kFirstWideGlyph = 0x19;
inline constexpr std::uint8_t kFirstGlyph = 0x20, kFirstPair = 0xE8;
/// A code's argument byte is its value plus this.
inline constexpr std::uint8_t kArgumentBase = 0x20;

constexpr bool takes_argument(std::uint8_t code) {
    return code > kNewLine && code < kFirstGlyph && code != kMarkedNewPage;
}

enum class Color : std::uint8_t { kDarkGray, kGray, kYellow, kRed, kGreen, kBlue, kPurple, kWhite };
/// Added to a color, this makes the text blink.
inline constexpr std::uint8_t kBlinks = 8;

/// The icons of the pad's buttons, by their bit in Pad::buttons.
inline constexpr std::array<std::string_view, 16> kButtonNames = {
    "L2",     "R2", "L1", "R1",    "Triangle", "Circle", "Cross", "Square",
    "Select", "L3", "R3", "Start", "Up",       "Right",  "Down",  "Left"};

/// The character of each byte from kFirstGlyph up to kFirstPair. `@` marks a byte that stands for no character.
inline constexpr std::u16string_view kGlyphs =
    u" 0123456789%/:!?…+-=*&「」()·.,~”“‘#$'_"
    u"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    u"ÀÁÂÄÇÈÉÊËÌÍÎÏÑÒÓÔÖÙÚÛÜŒßàáâäçèéêëìíîïñòóôöùúûüœ"
    u"@[]■○♦【】□@『』@;@¯×@@↓°¡¿─«»±♫@↑@@@™<>@@@@@@@@@@@@@@@@@@@@@@®@@@@@";
static_assert(kGlyphs.size() == kFirstPair - kFirstGlyph);

/// Each byte from kFirstPair on stands for two letters of this string.
inline constexpr std::string_view kPairs = "ine netoreHPl llGFntilo efon w rwifiECs arFE Sag";
static_assert(kPairs.size() == 2 * (256 - kFirstPair));

/// 0 if the byte is no single glyph.
constexpr char16_t character_of(std::uint8_t byte) {
    const bool glyph = byte >= kFirstGlyph && byte < kFirstPair && kGlyphs[byte - kFirstGlyph] != u'@';
    return glyph ? kGlyphs[byte - kFirstGlyph] : u'\0';
}

/// kEnd if the encoding lacks the character.
constexpr std::uint8_t byte_of(char32_t character) {
    for (std::size_t i = 0; i < kGlyphs.size() && character != U'@'; ++i) {
        if (char32_t{kGlyphs[i]} == character) {
            return static_cast<std::uint8_t>(kFirstGlyph + i);
        }
    }
    return character == U'\n' ? kNewLine : kEnd;
}

/// byte_of(), as a table.
inline constexpr auto kAscii = [] {
    std::array<std::uint8_t, 128> bytes{};
    for (char32_t character = 0; character < bytes.size(); ++character) {
        bytes[character] = byte_of(character);
    }
    return bytes;
}();

}  // namespace psx::world::text
