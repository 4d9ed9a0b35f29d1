#include "golden/sets/world_packets.hpp"

#include <fmt/format.h>

#include "golden/recordings/describe.hpp"

namespace psx::golden {
namespace {

std::string origin_text(const world::Renderer& renderer, std::optional<std::uint32_t> link) {
    using enum world::PacketOrigin::Kind;
    const std::optional<world::PacketOrigin> origin = link ? renderer.origin_of(*link) : std::nullopt;
    if (!origin) {
        return "the frame's set-up";
    }
    switch (origin->kind) {
        case kTerrain:
            return fmt::format("terrain square ({}, {}), triangle {}", origin->square.column, origin->square.row,
                               origin->index);
        case kShadow:
            return fmt::format("shadow of object {}", origin->index);
        case kBillboard:
        case kObject:
        case kParticle:
        case kDecal:
            return fmt::format("{} {}", origin->name(), origin->index);
        default:
            return origin->name();
    }
}

void draw_observed(runtime::Session& session, const world::DrawOptions& view, gpu::Observer& observer) {
    session.gpu().observe(&observer);
    try {
        session.draw(view);
    } catch (...) {
        session.gpu().observe(nullptr);
        throw;
    }
    session.gpu().observe(nullptr);
}

class PacketLister final : public gpu::Observer {
public:
    explicit PacketLister(const world::Renderer& renderer) : renderer_(renderer) {}

    std::vector<std::string> lines;

private:
    void on_command(const gpu::ObservedCommand& command) override {
        if (command.link) {
            lines.push_back(fmt::format("{:>6}  {:<40}  {}", lines.size(), origin_text(renderer_, command.link),
                                        describe_gp0(command.words)));
        }
    }

    const world::Renderer& renderer_;
};

}  // namespace

std::vector<PixelWrite> trace_world_pixel(runtime::Session& session, const world::DrawOptions& view, Point on_screen) {
    // Frames go to the two buffers in turn, so the first and the third of these share theirs.
    session.draw(view);
    PixelWatcher watcher(point_in_vram(gpu::display_area(session.gpu()), on_screen));
    session.draw(view);
    draw_observed(session, view, watcher);

    std::vector<PixelWrite> writes = watcher.take_writes();
    for (PixelWrite& write : writes) {
        write.source = origin_text(session.renderer(), write.link);
    }
    return writes;
}

std::vector<std::string> list_world_packets(runtime::Session& session, const world::DrawOptions& view) {
    PacketLister lister(session.renderer());
    draw_observed(session, view, lister);
    return std::move(lister.lines);
}

}  // namespace psx::golden
