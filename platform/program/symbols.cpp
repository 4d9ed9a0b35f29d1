#include "platform/program/symbols.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "platform/files/text.hpp"

namespace psx::program {
namespace {

/// KUSEG, KSEG0 and KSEG1 reach the same code.
constexpr std::uint32_t kPhysicalBits = 0x1FFFFFFF;

std::string demangled(const std::string& name) {
    constexpr std::size_t kLongestMangledName = 512;
    if (!name.starts_with("_Z") || name.size() > kLongestMangledName) {
        return name;
    }
    const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                      std::free);
    return text != nullptr ? text.get() : name;
}

}  // namespace

Symbols::Symbols(std::vector<Function> functions) : functions_(std::move(functions)) {
    for (Function& function : functions_) {
        function.address &= kPhysicalBits;
    }
    std::ranges::stable_sort(functions_, {}, &Function::address);
}

std::string Symbols::describe(std::uint32_t address) const {
    const std::uint32_t physical = address & kPhysicalBits;
    const auto after = std::ranges::upper_bound(functions_, physical, {}, &Function::address);
    if (after == functions_.begin() || physical - std::prev(after)->address >= std::prev(after)->bytes) {
        return fmt::format("{:08x}", address);
    }
    const Function& function = *std::prev(after);
    return fmt::format("{}+0x{:x} ({:08x})", files::printable(demangled(function.name)), physical - function.address,
                       address);
}

}  // namespace psx::program
