#include "platform/display/bindings.hpp"

#include "world/sim/core/pad.hpp"

namespace psx::display {

KeyBindings default_bindings() {
    namespace button = world::button;
    using enum Hotkey;
    using key::letter;
    return {
        {"up", button::kUp, kNone, {key::kUp}},
        {"down", button::kDown, kNone, {key::kDown}},
        {"left", button::kLeft, kNone, {key::kLeft}},
        {"right", button::kRight, kNone, {key::kRight}},
        {"cross", button::kCross, kNone, {key::kSpace, letter('x')}},
        {"circle", button::kCircle, kNone, {letter('c')}},
        {"square", button::kSquare, kNone, {letter('w')}},
        {"triangle", button::kTriangle, kNone, {letter('s')}},
        {"l1", button::kL1, kNone, {letter('q')}},
        {"r1", button::kR1, kNone, {letter('e')}},
        {"l2", button::kL2, kNone, {letter('f')}},
        {"r2", button::kR2, kNone, {letter('r')}},
        {"select", button::kSelect, kNone, {letter('m'), key::kTab}},
        {"start", button::kStart, kNone, {key::kEnter, key::kPadEnter}},
        {"quit", 0, kQuit, {key::kEscape}},
        {"help", 0, kHelp, {letter('h'), key::kF1}},
        {"screenshot", 0, kScreenshot, {letter('i'), key::kF12}},
        {"save", 0, kSave, {letter('k')}},
        {"pause", 0, kPause, {letter('p')}},
        {"step", 0, kStep, {letter('n')}},
        {"rewind", 0, kRewind, {key::kBackspace}},
        {"view", 0, kNextView, {letter('v')}},
        {"next-page", 0, kNextPage, {key::kPageDown}},
        {"previous-page", 0, kPreviousPage, {key::kPageUp}},
        {"inspector", 0, kInspector, {letter('o')}},
        {"teleport", 0, kTeleport, {letter('t')}},
    };
}

}  // namespace psx::display
