// A world running on the software GTE and GPU.
//
//     Session session(game, scenario.start);
//     for (std::uint32_t frame = 1; frame <= scenario.frames; ++frame) {
//         session.step(scenario.pads.at(frame));
//         session.draw(scenario.view);
//         use(golden::display_picture(session.gpu()), session.state());
//     }
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <psxworld/gpu/gpu.hpp>
#include "platform/game/game.hpp"
#include "world/draw/renderer.hpp"
#include "world/sim/director/start.hpp"

namespace psx::runtime {

struct SessionOptions {
    gpu::Options gpu;
    /// Told once of each fault that the running world finds in its files, and of anything odd in the start.
    std::function<void(const game::Finding&)> on_finding = game::print_finding;
    /// What a warning about the start calls it.
    std::string start_name = "the start";
};

class Session {
public:
    /// The game must outlive the session. The GPU is sent nothing until the first draw(), so an observer misses
    /// nothing.
    Session(const game::Game& game, const world::Start& start, const SessionOptions& options = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Throws files::InputError if the world meets a damaged part of its files.
    void step(world::Pad pad);
    /// Draws the present state, shows it, and ends the video field. Frames need not be drawn.
    void draw(const world::DrawOptions& options = {});

    /// Changes how messages spell the pad's buttons. The strings must last until the next call.
    void label_buttons(const world::ButtonLabels& labels);

    const world::State& state() const;
    /// Goes to any state of a session on the same game.
    void restore(const world::State& snapshot);
    /// What the menu would save now. Nothing unless the player can move freely. The state is not changed.
    std::optional<world::SaveData> save_as_from_menu();
    /// Of the last step.
    const world::Events& events() const;

    gpu::Gpu& gpu();
    const gpu::Gpu& gpu() const;
    const world::Renderer& renderer() const;
    world::Runtime& runtime();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace psx::runtime
