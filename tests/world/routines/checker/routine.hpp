// Holds our code to the results of the game's decompiled routines. A file of cases is named after its routine, and has
// one case a line: the inputs, and then the results.
//
// An adapter takes a case's inputs in order, builds the world's own types from them, calls the function that step() or
// drawing calls, and returns the results as numbers. It holds no rule of the game itself. Every number that is left on
// the line is then compared with what the adapter returned.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace psx::routines {

using Numbers = std::vector<std::int64_t>;

/// A line that cannot be a case of its routine.
struct BadCase : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The numbers of one line. A compiler may evaluate a call's arguments in any order, so take at most one input in a
/// call. Between braces the order is always left to right.
class Inputs {
public:
    explicit Inputs(std::span<const std::int64_t> numbers) : rest_(numbers) {}

    /// The next number, cut to the size of the type.
    template <class Number = std::int32_t>
    Number next() {
        if (rest_.empty()) {
            throw BadCase("the line has too few numbers");
        }
        const std::int64_t number = rest_.front();
        rest_ = rest_.subspan(1);
        return static_cast<Number>(number);
    }

    /// The next number, which must be from `least` to `most`. For an input that indexes or sizes something.
    std::int32_t next_between(std::int32_t least, std::int32_t most) {
        const auto number = next<std::int64_t>();
        if (number < least || number > most) {
            throw BadCase("an input is outside the range that the routine takes");
        }
        return static_cast<std::int32_t>(number);
    }

    std::span<const std::int64_t> rest() const { return rest_; }

private:
    std::span<const std::int64_t> rest_;
};

/// Results of any integer or enumeration types, in order.
template <class... Number>
Numbers results(Number... numbers) {
    return {static_cast<std::int64_t>(numbers)...};
}

struct Routine {
    /// The name of its file, without ".txt".
    std::string_view name;
    Numbers (*run)(Inputs& in) = nullptr;
};

/// Adds routines to those that can be checked. Each file of adapters defines one constant of this type.
struct Registration {
    Registration(std::initializer_list<Routine> routines);
};

std::span<const Routine> all_routines();

}  // namespace psx::routines
