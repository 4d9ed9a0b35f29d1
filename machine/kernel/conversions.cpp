// psx-spx: BIOS Number/String/Character Conversion, and the random numbers of BIOS Misc Functions.
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

constexpr std::uint32_t to_lower(std::uint32_t c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
constexpr std::uint32_t to_upper(std::uint32_t c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; }

constexpr std::uint32_t digit_value(std::uint32_t c) {
    constexpr std::uint32_t kNoDigit = 9'999'999;
    if (c >= '0' && c <= '9') {
        return c - '0';
    }
    return to_lower(c) >= 'a' && to_lower(c) <= 'z' ? to_lower(c) - 'a' + 10 : kNoDigit;
}

struct ParsedNumber {
    std::uint32_t value = 0, end = 0;
};

/// As in Sony's kernel, "0x" and "0b" override the base, "+" is no sign, and octal has a prefix of its own: "0" for
/// atoi and "o" for strtol.
ParsedNumber parse_number(Call& call, std::uint32_t base, bool is_signed, char octal_prefix) {
    std::uint32_t at = call.argument(0);
    if (at == 0) {
        return {};
    }
    const auto peek = [&](std::uint32_t ahead = 0) { return to_lower(call.byte(at + ahead)); };
    while (peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) {
        ++at;
    }
    const bool negative = is_signed && peek() == '-';
    at += negative ? 1 : 0;
    base = base >= 2 && base <= 36 ? base : 10;
    if (peek() == '0' && (peek(1) == 'x' || peek(1) == 'b')) {
        base = peek(1) == 'x' ? 16 : 2;
        at += 2;
    } else if (peek() == static_cast<std::uint32_t>(octal_prefix)) {
        base = 8;
        ++at;
    }
    std::uint32_t value = 0;
    for (; digit_value(peek()) < base; ++at) {
        value = value * base + digit_value(peek());
    }
    return {negative ? 0 - value : value, at};
}

template <bool IsSigned>
std::uint32_t string_to_long(Call& call) {
    const ParsedNumber number = parse_number(call, call.argument(2), IsSigned, 'o');
    if (call.argument(0) != 0 && call.argument(1) != 0) {
        call.set_word(call.argument(1), number.end);
    }
    return number.value;
}

std::uint32_t string_to_int(Call& call) { return parse_number(call, 10, true, '0').value; }

std::uint32_t string_to_word(Call& call) {
    const ParsedNumber number = parse_number(call, 10, true, 'o');
    call.set_word(call.argument(1), number.value);
    return number.end;
}

std::uint32_t absolute_value(Call& call) {
    return call.argument(0) >> 31 != 0 ? 0 - call.argument(0) : call.argument(0);
}

std::uint32_t next_random(Call& call) {
    const std::uint32_t seed = call.word(kRandomSeed) * 0x41C64E6D + 12345;
    call.set_word(kRandomSeed, seed);
    return seed >> 16 & 0x7FFF;
}

}  // namespace

Routines conversion_routines() {
    return {
        {kA + 0x0A, "todigit", [](Call& call) { return digit_value(call.argument(0) & 0xFF); }},
        {kA + 0x0C, "strtoul", string_to_long<false>},
        {kA + 0x0D, "strtol", string_to_long<true>},
        {kA + 0x0E, "abs", absolute_value},
        {kA + 0x0F, "labs", absolute_value},
        {kA + 0x10, "atoi", string_to_int},
        {kA + 0x11, "atol", string_to_int},
        {kA + 0x12, "atob", string_to_word},
        {kA + 0x25, "toupper", [](Call& call) { return to_upper(call.argument(0) & 0xFF); }},
        {kA + 0x26, "tolower", [](Call& call) { return to_lower(call.argument(0) & 0xFF); }},
        {kA + 0x2F, "rand", next_random},
        {kA + 0x30, "srand",
         [](Call& call) {
             call.set_word(kRandomSeed, call.argument(0));
             return call.no_result();
         }},
    };
}

}  // namespace psx::machine::detail::kernel
