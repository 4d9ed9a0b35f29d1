#include "machine/halt.hpp"

#include <array>
#include <cstdio>
#include <utility>

namespace psx::machine::detail {

void halt_with_exit(std::int32_t code) { throw Halt{Stop::Kind::kExit, code}; }
void halt_with_crash(std::string cause) { throw Halt{Stop::Kind::kCrash, 0, std::move(cause)}; }
void halt_for_lack_of(std::string feature) { throw Halt{Stop::Kind::kUnsupported, 0, std::move(feature)}; }

std::string hex(std::uint32_t value, int digits) {
    std::array<char, 16> text{};
    std::snprintf(text.data(), text.size(), "%0*X", digits, unsigned{value});
    return text.data();
}

}  // namespace psx::machine::detail
