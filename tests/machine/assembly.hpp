// Enough of an assembler for programs of a few instructions, which need no cross compiler.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "machine/kernel/assembler.hpp"

namespace psx::test {

class Assembly {
public:
    using Primary = machine::detail::Primary;
    using Special = machine::detail::Special;

    Assembly& word(std::uint32_t value) {
        code.push_back(value);
        return *this;
    }
    Assembly& op(Primary primary, std::uint32_t rt, std::uint32_t rs, std::uint32_t immediate) {
        return word(machine::detail::kernel::encode(primary, rs, rt, immediate));
    }
    Assembly& op(Special function, std::uint32_t rd, std::uint32_t rs = 0, std::uint32_t rt = 0) {
        return op(Primary::kSpecial, rt, rs, rd << 11 | static_cast<std::uint32_t>(function));
    }
    Assembly& set(std::uint32_t rt, std::uint32_t value) {
        return op(Primary::kLui, rt, 0, value >> 16).op(Primary::kOri, rt, rt, value);
    }
    /// Uses $24 and $25.
    Assembly& store(std::uint32_t address, std::uint32_t value, Primary kind = Primary::kSw) {
        return set(24, address).set(25, value).op(kind, 25, 24, 0);
    }
    /// A branch to the instruction with this index. The next instruction is its delay slot.
    Assembly& branch(Primary kind, std::uint32_t rs, std::uint32_t rt, std::size_t target) {
        return op(kind, rt, rs, static_cast<std::uint32_t>(target - code.size() - 1));
    }
    Assembly& call_kernel(std::uint32_t vector, std::uint32_t number,
                          std::initializer_list<std::uint32_t> arguments = {}) {
        std::uint32_t next = machine::detail::kA0;
        for (const std::uint32_t argument : arguments) {
            set(next++, argument);
        }
        return set(machine::detail::kT1, number).set(24, vector).op(Special::kJalr, machine::detail::kRa, 24).word(0);
    }
    Assembly& spin() { return branch(Primary::kBeq, 0, 0, code.size()).word(0); }

    std::vector<std::uint32_t> code;
};

}  // namespace psx::test
