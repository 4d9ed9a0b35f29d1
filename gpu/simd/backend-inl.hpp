// The SIMD rasterizer's front: passes each command to its stage, and first draws whatever queued work it depends on.
#if defined(PSXWORLD_SIMD_BACKEND) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_BACKEND
#undef PSXWORLD_SIMD_BACKEND
#else
#define PSXWORLD_SIMD_BACKEND
#endif

#include <memory>

#include <psxworld/gpu/gpu.hpp>
#include "gpu/detail/backend.hpp"
#include "gpu/simd/lines-inl.hpp"
#include "gpu/simd/rectangles-inl.hpp"
#include "gpu/simd/transfers-inl.hpp"
#include "gpu/simd/triangles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

class SimdBackend final : public Backend {
public:
    SimdBackend(State& state, bool gather)
        : state_(state),
          raster_(RasterState::of(state)),
          palette_(state),
          texture_cache_(state),
          through_cache_(state, raster_, texture_cache_),
          triangles_(state, raster_, palette_, texture_cache_, through_cache_, gather) {}

    std::size_t draw_polygons(std::span<const std::uint32_t> words) override { return triangles_.add(words); }

    std::size_t draw_rectangles(std::span<const std::uint32_t> words) override {
        triangles_.finish();
        texture_cache_.select(state_.draw.mode);
        Rectangles rectangles(state_, raster_, palette_, texture_cache_, through_cache_);
        return rectangles.draw_all(words);
    }

    void draw_line(const Line& line) override {
        triangles_.finish();
        if (texture_cache_.threatened_by(raster_.writable) && texture_cache_.threatened_by(bounds_of(line, raster_))) {
            texture_cache_.prepare_for_write();
        }
        HWY_NAMESPACE::draw_line(state_.vram, raster_, state_.draw.mode, line);
    }

    void fill(const Fill& fill) override {
        finish();
        const Transfer& area = fill.area;
        const bool wraps = area.x + area.width > kVramWidth;
        const Box target{wraps ? 0 : area.x, area.y, wraps ? kVramWidth : area.x + area.width, area.y + area.height};
        if (texture_cache_.threatened_by(target.in_vram())) {
            texture_cache_.prepare_for_write();
        }
        fill_pixels(state_.vram, raster_, fill);
    }

    void copy(const Copy& copy) override {
        finish();
        copy_pixels(state_.vram, raster_, copy);
    }

    void upload(const TransferProgress& progress, const std::uint32_t* words, int count) override {
        finish();
        upload_pixels(state_.vram, raster_, progress, words, count);
    }

    void empty_texture_cache() override { triangles_.empty_texture_cache(); }

    void settings_changed() override {
        const RasterState wanted = RasterState::of(state_);
        if (wanted != raster_) {
            triangles_.finish();
            if (wanted.area != raster_.area) {
                palette_.settle();
            }
            raster_ = wanted;
            texture_cache_.use_settings(DrawSettings::of(state_));
        }
    }

    void finish() override {
        triangles_.finish();
        palette_.settle();
    }

    void finish_texture_cache() override { texture_cache_.settle(); }

    void state_replaced(bool use_texture_cache) override {
        raster_ = RasterState::of(state_);
        texture_cache_.adopt(use_texture_cache);
    }

private:
    State& state_;
    RasterState raster_;
    LazyPaletteCache palette_;
    LazyTextureCache texture_cache_;
    ThroughCache through_cache_;
    Triangles triangles_;
};

inline std::unique_ptr<Backend> make_backend(State& state, TexelFetch fetch) {
    bool gather = false;
    if constexpr (kHasGathers) {
        static const bool kGathersQuicker = measure_gathers_quicker();
        gather = fetch == TexelFetch::kMeasured ? kGathersQuicker : fetch == TexelFetch::kGathers;
    }
    return std::make_unique<SimdBackend>(state, gather);
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
