#pragma once

#include "tests/support/harness.hpp"
#include "tools/console/emulator.hpp"

namespace psx::console {

[[nodiscard]] inline bool have_programs() {
    return test::have(std::filesystem::exists(programs_folder() / "world.exe"),
                      "the console's programs, which g++-mipsel-linux-gnu builds");
}

[[nodiscard]] inline bool have_console() {
    return have_programs() && test::have(find_mednafen().has_value(), "mednafen");
}

}  // namespace psx::console
