// The pixel rules, written plainly, one pixel at a time. The SIMD rasterizer is tested against this rasterizer.
#pragma once

#include <cstdint>

#include <psxworld/gpu/observer.hpp>
#include "gpu/detail/backend.hpp"
#include "gpu/detail/shapes.hpp"

namespace psx::gpu::detail {

class Reference final : public Backend {
public:
    explicit Reference(State& state) : state_(state) {}

    /// The observer is told of each texel and pixel. It may be null.
    void report_pixels_to(Observer* observer) { observer_ = observer; }

    std::size_t draw_polygons(std::span<const std::uint32_t> words) override;
    std::size_t draw_rectangles(std::span<const std::uint32_t> words) override;
    void draw_line(const Line& line) override;
    void fill(const Fill& fill) override;
    void copy(const Copy& copy) override;
    void upload(const TransferProgress& progress, const std::uint32_t* words, int count) override;

    void empty_texture_cache() override { state_.texture_cache = {}; }
    void settings_changed() override {}
    void finish() override {}
    void finish_texture_cache() override {}
    void state_replaced(bool use_texture_cache) override { use_texture_cache_ = use_texture_cache; }

    // For the SIMD rasterizer, which hands over the primitives that may read stale texels or their own pixels. The
    // palette must be in the palette cache already.
    void draw_triangle(const DrawSettings& settings, Opcode opcode, const Corners& corners);
    void draw_rectangle(const DrawSettings& settings, const Rectangle& rectangle);

private:
    template <class Shape>
    void draw_shape(const DrawSettings& settings, Opcode opcode, bool dither, const Shape& shape);
    void draw_pixel(const DrawRegisters& draw, Opcode opcode, bool dither, const Vertex& at);
    std::uint16_t read_texel(const DrawRegisters& draw, const Vertex& at);
    void load_palette(PaletteAddress address);
    void store_masked(MaskSetting mask, int x, int y, std::uint16_t pixel);
    void store(int x, int y, std::uint16_t pixel);

    State& state_;
    Observer* observer_ = nullptr;
    bool use_texture_cache_ = true;
};

}  // namespace psx::gpu::detail
