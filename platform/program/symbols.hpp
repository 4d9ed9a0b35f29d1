// The names of a program's functions.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace psx::program {

struct Function {
    std::uint32_t address = 0, bytes = 0;
    /// As in the ELF file, and so mangled if it is C++.
    std::string name;
};

class Symbols {
public:
    Symbols() = default;
    explicit Symbols(std::vector<Function> functions);

    std::size_t size() const { return functions_.size(); }
    /// Such as "draw_cube+0x4c (80010a4c)", or the address alone if it is in no known function.
    std::string describe(std::uint32_t address) const;

private:
    /// By address.
    std::vector<Function> functions_;
};

}  // namespace psx::program
