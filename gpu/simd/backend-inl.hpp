// The SIMD rasterizer's front: keeps the stages in order, so that nothing queued or cached can be seen.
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
        : state_(state), canvas_(Canvas::of(state)), palette_(state), triangles_(state, canvas_, palette_, gather) {}

    std::size_t draw_polygons(std::span<const std::uint32_t> words) override { return triangles_.add(words); }

    std::size_t draw_rectangles(std::span<const std::uint32_t> words) override {
        triangles_.finish();
        Rectangles rectangles(state_, canvas_, palette_);
        std::span<const std::uint32_t> rest = words;
        do {
            rectangles.draw(rest);
            rest = rest.subspan(length_of(rest[0]));
        } while (!rest.empty() && rest[0] >> 29 == 3 && length_of(rest[0]) <= rest.size());
        return words.size() - rest.size();
    }

    void draw_line(const Line& line) override {
        triangles_.finish();
        HWY_NAMESPACE::draw_line(state_.vram, canvas_, state_.draw.mode, line);
    }

    void fill(const Fill& fill) override {
        finish();
        fill_pixels(state_.vram, canvas_, fill);
    }

    void copy(const Copy& copy) override {
        finish();
        copy_pixels(state_.vram, canvas_, copy);
    }

    void upload(const TransferProgress& progress, const std::uint32_t* words, int count) override {
        finish();
        upload_pixels(state_.vram, canvas_, progress, words, count);
    }

    void settings_changed() override {
        const Canvas wanted = Canvas::of(state_);
        if (wanted != canvas_) {
            triangles_.finish();
            if (wanted.area != canvas_.area) {
                palette_.settle();
            }
            canvas_ = wanted;
        }
    }

    void finish() override {
        triangles_.finish();
        palette_.settle();
    }

    void state_replaced() override { canvas_ = Canvas::of(state_); }

private:
    State& state_;
    Canvas canvas_;
    PaletteView palette_;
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
