#include <psxworld/world/render/renderer.hpp>

#include <psxworld/gpu/packets/transfers.hpp>

namespace psx::world {

Renderer::Renderer(Stage& stage, GpuPort& port, std::span<std::uint8_t> fast_memory)
    : stage_(stage),
      port_(port),
      fast_memory_(fast_memory),
      buffers_({{384, 0}, {kScreenWidth, kScreenHeight}}, {{0, 0}, {kScreenWidth, kScreenHeight}}) {}

Renderer::~Renderer() = default;

void Renderer::build(const State& /*state*/, const DrawOptions& /*options*/) { canvas_.begin(buffers_.scene()); }

void Renderer::submit() {
    port_.send(buffers_.draw_environment());
    port_.send(packets::Fill{{0, 0, 0}, buffers_.draw_area()});
    port_.submit(packets::draw_list(buffers_.scene()));
    buffers_.flip();
}

void Renderer::present() {
    for (const std::uint32_t word : buffers_.display_environment().words()) {
        port_.write_gp1(word);
    }
}

}  // namespace psx::world
