#include "tests/world/routines/checker/routine.hpp"

namespace psx::routines {
namespace {

std::vector<Routine>& registered() {
    static std::vector<Routine> routines;
    return routines;
}

}  // namespace

Registration::Registration(std::initializer_list<Routine> routines) {
    registered().insert(registered().end(), routines);
}

std::span<const Routine> all_routines() { return registered(); }

}  // namespace psx::routines
