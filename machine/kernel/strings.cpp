// psx-spx: BIOS String Functions. Null pointers are refused as Sony's kernel refuses them. Otherwise these do what C
// says, without Sony's bugs in strpbrk and strstr.
#include <bitset>

#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

constexpr std::uint32_t kNoLimit = ~0U;

/// Empty for a null pointer.
std::string string_argument(Call& call, std::uint32_t index, std::uint32_t most = kNoLimit) {
    return call.argument(index) != 0 ? call.text(call.argument(index), most) : "";
}

bool has_two_strings(Call& call) { return call.argument(0) != 0 && call.argument(1) != 0; }
std::uint32_t count_argument(Call& call) { return call.argument(2) >> 31 == 0 ? call.argument(2) : 0; }
std::uint32_t length_of(std::string_view text) { return static_cast<std::uint32_t>(text.size()); }

/// The address of a position in the first argument, or 0 for npos.
std::uint32_t address_in_first(Call& call, std::size_t position) {
    const bool found = position != std::string::npos && call.argument(0) != 0;
    return found ? call.argument(0) + static_cast<std::uint32_t>(position) : 0;
}

std::uint32_t append_string(Call& call, std::uint32_t most) {
    if (!has_two_strings(call)) {
        return 0;
    }
    const std::uint32_t end = call.argument(0) + length_of(string_argument(call, 0));
    call.set_text(end, string_argument(call, 1, most));
    return call.argument(0);
}

std::uint32_t compare_strings(Call& call, std::uint32_t most) {
    if (!has_two_strings(call)) {
        return (call.argument(0) != 0 ? 1U : 0U) - (call.argument(1) != 0 ? 1U : 0U);
    }
    for (std::uint32_t i = 0; i < most; ++i) {
        const auto left = static_cast<std::int8_t>(call.byte(call.argument(0) + i));
        const auto right = static_cast<std::int8_t>(call.byte(call.argument(1) + i));
        if (left != right || left == 0) {
            return static_cast<std::uint32_t>(left - right);
        }
    }
    return 0;
}

std::uint32_t copy_string(Call& call) {
    if (!has_two_strings(call)) {
        return 0;
    }
    call.set_text(call.argument(0), string_argument(call, 1));
    return call.argument(0);
}

std::uint32_t copy_string_padded(Call& call) {
    if (!has_two_strings(call)) {
        return 0;
    }
    const std::uint32_t length = length_of(string_argument(call, 1, count_argument(call)));
    call.copy(call.argument(0), call.argument(1), length);
    call.fill(call.argument(0) + length, 0, count_argument(call) - length);
    return call.argument(0);
}

template <bool Last>
std::uint32_t find_character(Call& call) {
    const std::string text = string_argument(call, 0) + '\0';
    const auto wanted = static_cast<char>(call.argument(1));
    return address_in_first(call, Last ? text.rfind(wanted) : text.find(wanted));
}

/// How many characters from `address` on are all in the second argument, or all not in it.
std::uint32_t span_of(Call& call, std::uint32_t address, bool in_list) {
    std::bitset<256> listed;
    for (const char c : string_argument(call, 1)) {
        listed.set(static_cast<std::uint8_t>(c));
    }
    std::uint32_t length = 0;
    while (call.byte(address + length) != 0 && listed[call.byte(address + length)] == in_list) {
        ++length;
    }
    return length;
}

std::uint32_t find_listed_character(Call& call) {
    const std::uint32_t found = call.argument(0) + span_of(call, call.argument(0), false);
    return call.byte(found) != 0 ? found : 0;
}

std::uint32_t find_substring(Call& call) {
    const std::string text = string_argument(call, 0);
    const std::string wanted = string_argument(call, 1);
    for (std::size_t start = 0; start + wanted.size() <= text.size(); ++start) {
        const auto differs = std::ranges::mismatch(wanted, std::string_view(text).substr(start)).in1;
        if (differs == wanted.end()) {
            return address_in_first(call, start);
        }
        call.spend(static_cast<std::uint64_t>(differs - wanted.begin()));
    }
    return 0;
}

/// As in Sony's kernel, the tokens are cut from a copy, and the first is empty if the text begins with a separator.
std::uint32_t next_token(Call& call) {
    if (call.argument(0) != 0) {
        call.set_text(kTokenBuffer, string_argument(call, 0, kTextBufferBytes - 1));
        call.set_word(kTokenPosition, kTokenBuffer);
    }
    const std::uint32_t token = call.word(kTokenPosition);
    if (token == 0 || call.byte(token) == 0) {
        return 0;
    }
    const std::uint32_t end = token + span_of(call, token, false);
    call.set_word(kTokenPosition, end + span_of(call, end, true));
    call.set_byte(end, 0);
    return token;
}

}  // namespace

Routines string_routines() {
    return {
        {kA + 0x15, "strcat", [](Call& call) { return append_string(call, kNoLimit); }},
        {kA + 0x16, "strncat", [](Call& call) { return append_string(call, count_argument(call)); }},
        {kA + 0x17, "strcmp", [](Call& call) { return compare_strings(call, kNoLimit); }},
        {kA + 0x18, "strncmp", [](Call& call) { return compare_strings(call, count_argument(call)); }},
        {kA + 0x19, "strcpy", copy_string},
        {kA + 0x1A, "strncpy", copy_string_padded},
        {kA + 0x1B, "strlen", [](Call& call) { return length_of(string_argument(call, 0)); }},
        {kA + 0x1C, "index", find_character<false>},
        {kA + 0x1D, "rindex", find_character<true>},
        {kA + 0x1E, "strchr", find_character<false>},
        {kA + 0x1F, "strrchr", find_character<true>},
        {kA + 0x20, "strpbrk", find_listed_character},
        {kA + 0x21, "strspn", [](Call& call) { return span_of(call, call.argument(0), true); }},
        {kA + 0x22, "strcspn", [](Call& call) { return span_of(call, call.argument(0), false); }},
        {kA + 0x23, "strtok", next_token},
        {kA + 0x24, "strstr", find_substring},
    };
}

}  // namespace psx::machine::detail::kernel
