#include <psxworld/golden/session.hpp>

#include <stdexcept>

#include <psxworld/gpu/scan_out.hpp>
#include <psxworld/world/director/director.hpp>

namespace psx::golden {

struct Session::Parts final : world::GpuPort {
    Parts(const game::Game& game, const SessionOptions& options)
        : findings(game.files().names(),
                   [tell = options.on_finding](const game::Finding& finding) {
                       if (tell && finding.severity == world::Severity::kWarning) {
                           tell(finding);
                       }
                   }),
          gpu(options.gpu),
          stage(game.data(), game.storage(), findings),
          renderer(stage, *this) {}

    void write_gp0(std::span<const std::uint32_t> words) override { gpu.write_gp0(words); }
    void write_gp1(std::uint32_t word) override { gpu.write_gp1(word); }
    void submit(const gpu::packets::DrawList& list) override {
        if (!gpu.submit(list).ok()) {
            throw std::logic_error("the world's ordering table is broken");
        }
    }

    game::Findings findings;
    gpu::Gpu gpu;
    world::Stage stage;
    world::Renderer renderer;
    world::State state;
};

Session::Session(const game::Game& game, const world::Start& start, const SessionOptions& options)
    : parts_(std::make_unique<Parts>(game, options)) {
    world::begin(parts_->state, parts_->stage, start);
    parts_->findings.raise_error();
}

Session::~Session() = default;

void Session::step(world::Pad pad) {
    world::step(parts_->state, parts_->stage, pad);
    parts_->findings.raise_error();
}

void Session::draw(const world::DrawOptions& options) {
    parts_->renderer.draw(parts_->state, options);
    parts_->renderer.present();
    parts_->gpu.vblank();
    parts_->findings.raise_error();
}

Picture Session::picture() const {
    const gpu::DisplayArea area = gpu::display_area(parts_->gpu);
    const gpu::Vram& vram = parts_->gpu.vram();
    Picture picture = {area.width, area.height};
    picture.pixels.reserve(static_cast<std::size_t>(area.width) * area.height);
    for (int y = area.y; y < area.y + area.height; ++y) {
        const auto row = vram.row(y).subspan(area.x, area.width);
        picture.pixels.insert(picture.pixels.end(), row.begin(), row.end());
    }
    return picture;
}

const world::State& Session::state() const { return parts_->state; }
void Session::restore(const world::State& snapshot) { parts_->state = snapshot; }
const world::Events& Session::events() const { return parts_->stage.events; }
gpu::Gpu& Session::gpu() { return parts_->gpu; }
const world::Renderer& Session::renderer() const { return parts_->renderer; }
world::Stage& Session::stage() { return parts_->stage; }

}  // namespace psx::golden
