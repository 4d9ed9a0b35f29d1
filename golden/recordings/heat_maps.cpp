#include "golden/recordings/heat_maps.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "golden/recordings/command_observer.hpp"
#include "gpu/detail/rules.hpp"

namespace psx::golden {
namespace {

class VisitCounter final : public CommandObserver {
public:
    struct Counts {
        std::uint32_t visits = 0, misses = 0;
    };

    Counts& at(int x, int y) { return counts_[static_cast<std::size_t>(y) * gpu::kVramWidth + x]; }
    gpu::detail::Box bounds() const { return bounds_; }

private:
    bool watches_pixels() const override { return true; }
    bool needs_pixels_of(const gpu::ObservedCommand& command) override {
        const gpu::CommandKind kind = gpu::Opcode::of(command.words[0]).kind();
        return kind != gpu::CommandKind::kUpload && kind != gpu::CommandKind::kCopy;
    }
    void on_watched_command(const gpu::ObservedCommand& /*command*/) override {}
    void on_pixel(int x, int y, std::uint16_t /*before*/, std::uint16_t /*after*/) override { visit(x, y); }
    void on_masked_pixel(int x, int y) override { visit(x, y); }
    void on_texel_read(const gpu::ObservedTexel& texel) override {
        at(texel.x, texel.y).misses += texel.missed ? 1 : 0;
        if (texel.color == 0) {
            visit(texel.x, texel.y);
        }
    }

    void visit(int x, int y) {
        ++at(x, y).visits;
        bounds_ = bounds_.joined({x, y, x + 1, y + 1});
    }

    std::vector<Counts> counts_ = std::vector<Counts>(std::size_t{gpu::kVramWidth} * gpu::kVramHeight);
    gpu::detail::Box bounds_;
};

Rgba dark_gray_of(std::uint16_t pixel) {
    const auto level = static_cast<std::uint8_t>(2 * (pixel >> 5 & 31) + (pixel & 31) + (pixel >> 10 & 31));
    return {level, level, level};
}

}  // namespace

HeatMaps draw_heat_maps(FrameSource& source, std::int64_t frame) {
    constexpr std::array<Rgba, 7> kVisitColors{
        {{0, 0, 0}, {30, 60, 170}, {30, 160, 80}, {230, 220, 50}, {245, 140, 30}, {220, 30, 30}, {255, 255, 255}}};
    constexpr Rgba kOneMiss{255, 40, 40}, kSeveralMisses{255, 240, 60};
    VisitCounter counter;
    source.gpu().use_texture_cache(true);
    counter.watch(source, {frame, frame}, CommandObserver::SetUp::kSkipped);

    const gpu::detail::Box box = counter.bounds().empty() ? gpu::detail::Box{0, 0, 1, 1} : counter.bounds();
    const Picture black = Picture::filled(box.width(), box.height());
    HeatMaps maps{{box.left, box.top, box.width(), box.height()}, black, black};
    const gpu::Vram& vram = source.gpu().vram();
    for (int y = 0; y < box.height(); ++y) {
        for (int x = 0; x < box.width(); ++x) {
            const auto [visits, misses] = counter.at(box.left + x, box.top + y);
            maps.visits += visits;
            maps.pixels_visited += visits > 0 ? 1 : 0;
            maps.overdraw.at(x, y) = kVisitColors[std::min<std::size_t>(visits, kVisitColors.size() - 1)].word();
            const Rgba unmarked = dark_gray_of(vram.at(box.left + x, box.top + y));
            maps.misses.at(x, y) = (misses == 0 ? unmarked : misses == 1 ? kOneMiss : kSeveralMisses).word();
        }
    }
    return maps;
}

}  // namespace psx::golden
