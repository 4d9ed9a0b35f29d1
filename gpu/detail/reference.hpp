// The pixel rules, written plainly, one pixel at a time. The SIMD rasterizer is tested against this one.
#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gpu/observer.hpp>
#include "gpu/detail/backend.hpp"

namespace psx::gpu::detail {

class Reference final : public Backend {
public:
    explicit Reference(State& state) : state_(state) {}

    /// Null, or who is told of each pixel.
    void report_pixels_to(Observer* observer) { observer_ = observer; }

    std::size_t draw_polygons(std::span<const std::uint32_t> words) override;
    std::size_t draw_rectangles(std::span<const std::uint32_t> words) override;
    void draw_line(const Line& line) override;
    void fill(const Fill& fill) override;
    void copy(const Copy& copy) override;
    void upload(const TransferProgress& progress, const std::uint32_t* words, int count) override;

    void settings_changed() override {}
    void finish() override {}
    void state_replaced() override {}

private:
    void draw_triangle(Opcode opcode, std::array<Vertex, 3> vertices);
    bool may_draw_at(int x, int y) const;
    std::uint16_t texel_at(int u, int v) const;
    void draw_pixel(Opcode opcode, bool dither, const Vertex& at);
    void store_masked(int x, int y, std::uint16_t pixel);
    void store(int x, int y, std::uint16_t pixel);

    State& state_;
    Observer* observer_ = nullptr;
};

}  // namespace psx::gpu::detail
