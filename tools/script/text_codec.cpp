#include "tools/script/text_codec.hpp"

#include <fmt/format.h>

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

/// The characters that code 03 names. Their arguments are 0x30 and up, and then the next multiples of 0x10.
constexpr std::array<std::string_view, 14> kCharacterNames = {"Squall",  "Zell",   "Irvine",  "Quistis", "Rinoa",
                                                              "Selphie", "Seifer", "Edea",    "Laguna",  "Kiros",
                                                              "Ward",    "Angelo", "Griever", "Boko"};

constexpr std::size_t argument_of_character(std::size_t index) {
    constexpr std::size_t kFirstArgument = 0x30, kLastInParty = 10;
    return kFirstArgument + (index <= kLastInParty ? index : 0x10 * (index - kLastInParty));
}

/// Codes that insert a name from the game's other files. 0C names the spells and then the GFs.
constexpr std::uint8_t kSpellCode = 0x0C, kItemCode = 0x0D, kLaterWordCode = 0x0F;
constexpr std::size_t kSpells = 64, kWordsPerCode = 224;

/// How we write a code, without the braces. Empty if the code has no name with this argument.
std::string name_of_code(std::uint8_t code, std::uint8_t argument) {
    if (argument < text::kArgumentBase) {
        return "";
    }
    const std::size_t index = argument - std::size_t{text::kArgumentBase};
    switch (code) {
        case text::kColor:
            return index < 2 * kColorNames.size() ? fmt::format("{}{}", index >= text::kBlinks ? "blinking " : "",
                                                                kColorNames[index % text::kBlinks])
                                                  : "";
        case text::kIcon:
            return index < text::kButtonNames.size() ? "button " + lower_case(text::kButtonNames[index]) : "";
        case text::kWait:
            return fmt::format("wait {}", index);
        case kSpellCode:
            return index < kSpells ? fmt::format("spell {}", index) : fmt::format("GF {}", index - kSpells);
        case kItemCode:
            return fmt::format("item {}", index);
        case text::kWord:
        case kLaterWordCode:
            return fmt::format("word {}", index + (code == kLaterWordCode ? kWordsPerCode : 0));
        default:
            break;
    }
    for (std::size_t i = 0; code == text::kName && i < kCharacterNames.size(); ++i) {
        if (argument_of_character(i) == argument) {
            return std::string(kCharacterNames[i]);
        }
    }
    return "";
}

/// From a character, or a code in lower case and in braces, to its bytes.
using Spellings = std::map<std::string, std::vector<std::uint8_t>, std::less<>>;

void add_code(Spellings& all, std::string_view name, std::initializer_list<std::size_t> bytes) {
    all["{" + lower_case(name) + "}"].assign(bytes.begin(), bytes.end());
}

/// The codes as the field editor deling writes them, so that text can be pasted from it. [deling]
void add_deling_spellings(Spellings& all) {
    constexpr std::size_t kBase = text::kArgumentBase, kJapanesePage = 0x1C;
    constexpr std::array<std::string_view, 8> kWords = {"Galbadia", "Esthar", "Balamb", "Dollet",
                                                        "Timber",   "Trabia", "Centra", "Horizon"};
    add_code(all, "NewPage", {text::kNewPage});
    for (std::size_t i = 0; i < kWords.size(); ++i) {
        const std::string color = i == 0 ? "darkgrey" : std::string(kColorNames[i]);
        add_code(all, color, {text::kColor, kBase + i});
        add_code(all, color + "Blink", {text::kColor, kBase + text::kBlinks + i});
        add_code(all, kWords[i], {text::kWord, kBase + i});
        add_code(all, fmt::format("Var{}", i), {text::kNumber, kBase + i});
        add_code(all, fmt::format("Var0{}", i), {text::kNumber, kBase + 0x10 + i});
        add_code(all, fmt::format("Varb{}", i), {text::kNumber, kBase + 0x20 + i});
    }
    for (std::size_t argument = kBase; argument <= UINT8_MAX; ++argument) {
        add_code(all, fmt::format("Wait{:03}", argument - kBase), {text::kWait, argument});
        add_code(all, fmt::format("Jp{:03}", argument - kBase), {kJapanesePage, argument});
    }
    for (std::size_t byte = text::kFirstPair; byte <= UINT8_MAX; ++byte) {
        add_code(all, text::kPairs.substr(2 * (byte - text::kFirstPair), 2), {byte});
    }
}

Spellings all_spellings() {
    Spellings all = {{"\n", {text::kNewLine}}, {"\"", {text::byte_of(U'”')}}, {"’", {text::byte_of(U'\'')}}};
    add_code(all, "", {});
    add_code(all, "page", {text::kNewPage});
    for (int value = 0; value < 256; ++value) {
        const auto byte = static_cast<std::uint8_t>(value);
        if (const char16_t character = text::character_of(byte)) {
            all[to_utf8(character)] = {byte};
        }
        for (std::uint8_t code = text::kName; code <= kLaterWordCode; ++code) {
            if (std::string name = name_of_code(code, byte); !name.empty()) {
                add_code(all, name, {code, byte});
                if (const std::size_t grey = name.find("grey"); grey != std::string::npos) {
                    add_code(all, name.replace(grey, 4, "gray"), {code, byte});
                }
            }
        }
    }
    add_deling_spellings(all);
    return all;
}

/// The bytes of {x1a} or {x0e2f}. Empty for any other piece.
std::vector<std::uint8_t> raw_bytes_of(std::string_view piece) {
    const bool shaped = piece.starts_with("{x") && (piece.size() == 5 || piece.size() == 7);
    const auto value = files::parse_number<std::uint16_t>(shaped ? piece.substr(2, piece.size() - 3) : "", 16);
    if (!value) {
        return {};
    }
    const auto low = static_cast<std::uint8_t>(*value);
    return piece.size() == 5 ? std::vector{low} : std::vector{static_cast<std::uint8_t>(*value >> 8), low};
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
    for (std::string previous; !utf8.empty();) {
        const std::string_view written = first_piece(utf8);
        const std::string piece = written[0] == '{' ? lower_case(written) : std::string(written);
        const auto found = kSpellings.find(piece);
        const std::vector<std::uint8_t> meant = found != kSpellings.end() ? found->second : raw_bytes_of(piece);
        if (found == kSpellings.end() && meant.empty()) {
            throw std::invalid_argument(fmt::format("the game's text has no '{}'", written.substr(0, 40)));
        }
        utf8.remove_prefix(written.size());
        // deling writes {NewPage} on a line of its own, and the line breaks on both sides belong to the code.
        if (piece == "{newpage}") {
            bytes.resize(bytes.size() - (previous == "\n" ? 1 : 0));
            utf8.remove_prefix(utf8.starts_with('\n') ? 1 : 0);
        }
        bytes.insert(bytes.end(), meant.begin(), meant.end());
        previous = piece;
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
            utf8 += name.empty() ? fmt::format("{{x{:02X}}}{{x{:02X}}}", byte, argument) : "{" + name + "}";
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
