// Plays the demo world from a test.
#pragma once

#include "platform/runtime/session.hpp"
#include "tests/tools/demo/demo_mesh.hpp"
#include "tools/demo/demo.hpp"

namespace psx::test {

/// A start without random battles, or the notices that explain each vehicle the first time.
inline world::Start quiet_start(const demo::Place& place) {
    world::Start start = demo::start_at(place);
    start.encounters = false;
    start.save.world.bits[0] = 0x1D;  // the knows_* bits of events.wms
    return start;
}

inline world::Start quiet_start(std::string_view place) { return quiet_start(*demo::find_place(place)); }

class DemoPlayer {
public:
    /// Waits until the picture has faded in, and the pad is read.
    explicit DemoPlayer(const world::Start& start) : session_(demo_world(), start) { wait(30); }

    void hold(std::uint16_t buttons, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            session_.step({buttons});
        }
    }
    void wait(int frames) { hold(0, frames); }
    void press(std::uint16_t buttons) {
        hold(buttons, 1);
        wait(1);
    }

    const world::State& state() const { return session_.state(); }
    runtime::Session& session() { return session_; }

private:
    runtime::Session session_;
};

}  // namespace psx::test
