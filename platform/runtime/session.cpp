#include "platform/runtime/session.hpp"

#include <stdexcept>

#include "platform/runtime/start_warnings.hpp"
#include "world/sim/director/director.hpp"
#include "world/sim/director/transitions.hpp"

namespace psx::runtime {

namespace {

/// Whether the scripts send a player who does nothing to a field or a battle, as soon as the world has faded in.
bool leaves_at_once(const game::Game& game, const world::Start& start) {
    constexpr int kFrames = 40;
    SessionOptions silent;
    silent.on_finding = nullptr;
    Session trial(game, start, silent);
    for (int frame = 0; frame < kFrames && trial.state().director.phase == world::Phase::kWorld; ++frame) {
        trial.step({});
    }
    return trial.state().director.phase != world::Phase::kWorld;
}

/// Scripts that were written for the retail rules lose their guards under the reference rules, and all fire at once.
bool misreads_scripts(const game::Game& game, world::Start start) {
    if (start.rules != world::RuleSet::kReference || !leaves_at_once(game, start)) {
        return false;
    }
    start.rules = world::RuleSet::kRetail;
    return !leaves_at_once(game, start);
}

}  // namespace

struct Session::Parts final : world::GpuPort {
    Parts(const game::Game& game, const SessionOptions& options)
        : findings(game.files().names(),
                   [tell = options.on_finding](const game::Finding& finding) {
                       if (tell && finding.severity == world::Severity::kWarning) {
                           tell(finding);
                       }
                   }),
          gpu(options.gpu),
          runtime(game.data(), game.storage(), findings),
          renderer(runtime, *this) {}

    void write_gp0(std::span<const std::uint32_t> words) override { gpu.write_gp0(words); }
    void write_gp1(std::uint32_t word) override { gpu.write_gp1(word); }
    void submit(const gpu::packets::DrawList& list) override {
        if (!gpu.submit(list).ok()) {
            throw std::logic_error("the world's ordering table is broken");
        }
    }

    game::Findings findings;
    gpu::Gpu gpu;
    world::Runtime runtime;
    world::Renderer renderer;
    world::State state;
};

Session::Session(const game::Game& game, const world::Start& start, const SessionOptions& options)
    : parts_(std::make_unique<Parts>(game, options)) {
    world::begin(parts_->state, parts_->runtime, start);
    parts_->findings.raise_error();
    if (options.on_finding) {
        std::vector<std::string> warnings = start_warnings(start, parts_->state);
        if (misreads_scripts(game, start)) {
            warnings.emplace_back(
                "under the reference rules these scripts leave the world at once; they seem to be written for the "
                "retail rules, as the demo's are");
        }
        for (const std::string& warning : warnings) {
            options.on_finding({world::Severity::kWarning, options.start_name, "", warning});
        }
    }
}

Session::~Session() = default;

void Session::step(world::Pad pad) {
    world::step(parts_->state, parts_->runtime, pad);
    parts_->findings.raise_error();
}

void Session::draw(const world::DrawOptions& options) {
    parts_->renderer.draw(parts_->state, options);
    parts_->renderer.present();
    parts_->gpu.vblank();
    parts_->findings.raise_error();
}

void Session::label_buttons(const world::ButtonLabels& labels) { parts_->renderer.label_buttons(labels); }

std::optional<world::SaveData> Session::save_as_from_menu() {
    world::State copy = parts_->state;
    if (!copy.director.shows_world() || copy.context != world::TravelState::kFree) {
        return std::nullopt;
    }
    world::leave_for_menu(copy, parts_->runtime);
    return copy.save;
}

const world::State& Session::state() const { return parts_->state; }
void Session::restore(const world::State& snapshot) { parts_->state = snapshot; }
const world::Events& Session::events() const { return parts_->runtime.events; }
gpu::Gpu& Session::gpu() { return parts_->gpu; }
const gpu::Gpu& Session::gpu() const { return parts_->gpu; }
const world::Renderer& Session::renderer() const { return parts_->renderer; }
world::Runtime& Session::runtime() { return parts_->runtime; }

}  // namespace psx::runtime
