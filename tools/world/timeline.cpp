#include "tools/world/timeline.hpp"

namespace psx::cli {

void Timeline::advance(world::Pad pad) {
    if (past_.size() == kRewindFrames) {
        past_.pop_front();
    }
    past_.push_back(session_.state());
    pads_.record(++frame_, pad);
    session_.step(pad);
}

void Timeline::rewind() {
    // Frame 1 stays: a scenario is at least that long.
    if (past_.empty() || frame_ == 1) {
        return;
    }
    session_.restore(past_.back());
    past_.pop_back();
    pads_.record(frame_, {});
    std::erase(shots_, frame_--);
}

void Timeline::mark_shot() {
    if (frame_ != 0 && (shots_.empty() || shots_.back() != frame_)) {
        shots_.push_back(frame_);
    }
}

runtime::Scenario Timeline::recording() const {
    runtime::Scenario scenario = {.start = start_, .frames = std::max(frame_, 1U), .pads = pads_, .shots = shots_};
    if (shots_.empty() || shots_.back() != scenario.frames) {
        scenario.shots.push_back(scenario.frames);
    }
    return scenario;
}

}  // namespace psx::cli
