#include "world/sim/windows/dismissal.hpp"

#include "world/sim/windows/windows.hpp"

namespace psx::world {

void dismiss_script_windows(WindowsState& windows, Input& input, TravelState context, bool moved) {
    if (context != TravelState::kFree || input.consumed || !(moved || input.pressed(button::kCross))) {
        return;
    }
    for (int id = window::kFirstForScripts; id < kWindowSlots; ++id) {
        close_window(windows, id);
    }
    input.consumed = true;
}

}  // namespace psx::world
