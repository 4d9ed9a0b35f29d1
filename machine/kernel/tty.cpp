// psx-spx: BIOS TTY Console, and BIOS Character Sets. Unlike Sony's kernel, this one leaves tabs and line feeds alone.
#include <charconv>

#include "machine/disc_files.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

/// What stands between a percent sign and its letter.
struct Conversion {
    bool left = false, zeros = false, alternate = false, halfword = false;
    std::string positive_sign;
    std::uint32_t width = 0;
    std::optional<std::uint32_t> precision;
};

class Printer {
public:
    explicit Printer(Call& call) : call_(call), format_(call.text(call.argument(0))) {}

    /// Returns the number of characters.
    std::uint32_t run() {
        while (position_ < format_.size()) {
            if (accept('%')) {
                const Conversion conversion = read_conversion();
                convert(conversion, position_ < format_.size() ? format_[position_++] : '%');
            } else {
                print(format_.substr(position_++, 1));
            }
        }
        return printed_;
    }

private:
    static constexpr std::uint32_t kWidestField = 4096;

    bool accept(char c) {
        const bool found = position_ < format_.size() && format_[position_] == c;
        position_ += found ? 1 : 0;
        return found;
    }

    std::uint32_t next_argument() { return call_.argument(++arguments_); }

    void print(const std::string& text) {
        call_.print(text);
        printed_ += static_cast<std::uint32_t>(text.size());
    }

    std::int32_t read_number() {
        if (accept('*')) {
            return std::clamp<std::int32_t>(static_cast<std::int32_t>(next_argument()), -std::int32_t{kWidestField},
                                            kWidestField);
        }
        std::int32_t number = 0;
        for (; position_ < format_.size() && format_[position_] >= '0' && format_[position_] <= '9'; ++position_) {
            number = std::min<std::int32_t>(10 * number + format_[position_] - '0', kWidestField);
        }
        return number;
    }

    Conversion read_conversion() {
        Conversion conversion;
        const std::size_t start = position_;
        position_ = std::min(format_.find_first_not_of("-0#+ ", start), format_.size());
        const auto has_flag = [&](char flag) {
            return format_.substr(start, position_ - start).find(flag) != std::string::npos;
        };
        conversion.zeros = has_flag('0');
        conversion.alternate = has_flag('#');
        conversion.positive_sign = has_flag('+') ? "+" : std::string(has_flag(' ') ? 1 : 0, ' ');
        conversion.left = has_flag('-');
        const std::int32_t width = read_number();
        conversion.left = conversion.left || width < 0;
        conversion.width = static_cast<std::uint32_t>(std::abs(width));
        if (const std::int32_t precision = accept('.') ? read_number() : -1; precision >= 0) {
            conversion.precision = precision;
        }
        conversion.halfword = accept('h');
        position_ = std::min(format_.find_first_not_of("hlLz", position_), format_.size());
        return conversion;
    }

    void print_field(const Conversion& conversion, const std::string& prefix, const std::string& body, bool zeros) {
        const std::size_t padding =
            conversion.width - std::min<std::size_t>(conversion.width, prefix.size() + body.size());
        if (conversion.left) {
            print(prefix + body + std::string(padding, ' '));
        } else {
            print(zeros ? prefix + std::string(padding, '0') + body : std::string(padding, ' ') + prefix + body);
        }
    }

    void print_number(const Conversion& conversion, const std::string& prefix, std::uint32_t value, int base,
                      bool capitals) {
        std::array<char, 16> buffer{};
        std::string digits(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, base).ptr);
        const std::size_t least = conversion.precision.value_or(1);
        digits = value == 0 ? "" : digits;
        digits.insert(0, least - std::min(least, digits.size()), '0');
        print_field(conversion, prefix, capitals ? upper_case(digits) : digits,
                    conversion.zeros && !conversion.precision);
    }

    void convert_integer(const Conversion& conversion, char letter) {
        std::uint32_t value = next_argument();
        if (letter == 'd' || letter == 'i' || letter == 'D') {
            value = conversion.halfword ? static_cast<std::uint32_t>(static_cast<std::int16_t>(value)) : value;
            const bool negative = value >> 31 != 0;
            print_number(conversion, negative ? "-" : conversion.positive_sign, negative ? 0 - value : value, 10,
                         false);
            return;
        }
        value &= conversion.halfword ? 0xFFFF : ~0U;
        const bool marked = conversion.alternate && value != 0;
        if (letter == 'u' || letter == 'U') {
            print_number(conversion, "", value, 10, false);
        } else if (letter == 'o' || letter == 'O') {
            print_number(conversion, marked ? "0" : "", value, 8, false);
        } else {
            print_number(conversion, marked ? std::string{'0', letter == 'X' ? 'X' : 'x'} : "", value, 16,
                         letter == 'X');
        }
    }

    void convert(const Conversion& conversion, char letter) {
        if (std::string_view("diDuUoOpxX").find(letter) != std::string_view::npos) {
            convert_integer(conversion, letter);
        } else if (letter == 'c') {
            print_field(conversion, "", std::string(1, static_cast<char>(next_argument())), false);
        } else if (letter == 's') {
            const std::uint32_t text = next_argument();
            print_field(conversion, "", text != 0 ? call_.text(text, conversion.precision.value_or(~0U)) : "(null)",
                        false);
        } else if (letter == 'n') {
            const std::uint32_t address = next_argument();
            for (std::uint32_t i = 0; i < (conversion.halfword ? 2U : 4U); ++i) {
                call_.set_byte(address + i, printed_ >> 8 * i);
            }
        } else {
            print(std::string(1, letter));
        }
    }

    Call& call_;
    std::string format_;
    std::size_t position_ = 0;
    std::uint32_t arguments_ = 0, printed_ = 0;
};

std::uint32_t put_character(Call& call) {
    call.print(std::string(1, static_cast<char>(call.argument(0))));
    return call.argument(0);
}

std::uint32_t put_string(Call& call) {
    call.print(call.argument(0) != 0 ? call.text(call.argument(0)) : "<NULL>");
    return 1;
}

/// The ROM's font is Sony's, so every character is the same box.
std::uint32_t glyph_address(Call& call) {
    call.console.output.warn("the program asks for the BIOS's font (Krom2RawAdd), and gets a box for each character");
    return kGlyph;
}

}  // namespace

std::uint32_t wait_for_input(Call& call) {
    call.console.output.warn("the program waits for a key on the TTY, which has no input");
    call.jump(kEndlessLoop);
    return 0;
}

Routines tty_routines() {
    return {
        {kB + 0x3C, "getchar", wait_for_input},
        {kB + 0x3D, "putchar", put_character},
        {kB + 0x3E, "gets", wait_for_input},
        {kB + 0x3F, "puts", put_string},
        {kA + 0x3F, "printf", [](Call& call) { return Printer(call).run(); }},
        {kB + 0x51, "Krom2RawAdd", glyph_address},
    };
}

}  // namespace psx::machine::detail::kernel
