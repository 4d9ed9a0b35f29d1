// Every picture in the files as a PNG.
#include <fmt/core.h>
#include <cstring>

#include <psxworld/golden/pictures/png.hpp>
#include "tools/export/export.hpp"
#include "tools/export/texels.hpp"
#include "world/data/texl.hpp"

namespace psx::exports {
namespace {

struct PictureJob {
    std::string name;
    std::function<golden::Picture()> decode;
};

class PictureJobs {
public:
    explicit PictureJobs(const game::Game& game) : data_(game.data()), storage_(game.storage()) {
        for (std::uint32_t slot = 0; slot < data_.texl_slot_count; ++slot) {
            add(fmt::format("texl-{:02}", slot), world::texl_page(slot), tile_palette);
        }
        for (std::size_t i = 0; i < data_.world_pictures.size(); ++i) {
            add_world_picture(fmt::format("world-{:02}", i), data_.world_pictures[i], i < kLandPictures);
        }
        add_all("road", data_.road_pictures);
        add_all("variant", data_.variant_pictures);
        add_all("model", data_.model_pictures, world::kFirstRigidModel);
        for (std::size_t i = 0; i < data_.characters.size(); ++i) {
            add_all(fmt::format("character-{:02}", i), data_.characters[i].textures);
        }
        for (std::size_t i = 0; i < data_.pixel_animations.size(); ++i) {
            add_frames(i, data_.pixel_animations[i]);
        }
    }

    const std::vector<PictureJob>& all() const { return jobs_; }

private:
    static constexpr std::size_t kLandPictures = 8;
    static constexpr int kMaxPalettes = 16;

    void add(const std::string& name, const world::Tim& tim, const PaletteStart& palette) {
        jobs_.push_back({name, [this, tim, palette] { return decode_tim(storage_, tim, palette); }});
    }

    void add_each_palette(const std::string& name, const world::Tim& tim) {
        for (int palette = 0; !tim.image.empty() && palette < std::min(palette_count(tim), kMaxPalettes); ++palette) {
            add(palette == 0 ? name : fmt::format("{}-palette-{:02}", name, palette), tim,
                [palette](int, int) { return palette; });
        }
    }

    void add_world_picture(const std::string& name, const world::Tim& tim, bool is_land) {
        if (is_land && palette_count(tim) == 32) {
            add(name, tim, [](int u, int v) { return u / 128 * 16 + tile_palette(u % 128 * 2, v * 2); });
        } else {
            add_each_palette(name, tim);
        }
    }

    void add_all(const std::string& prefix, std::span<const world::Tim> pictures, std::size_t first_number = 0) {
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            add_each_palette(fmt::format("{}-{:02}", prefix, first_number + i), pictures[i]);
        }
    }

    /// A frame has the depth and palette of the picture that it is drawn over.
    void add_frames(std::size_t number, const world::TextureAnimation& animation) {
        const auto* const over =
            std::find_if(data_.world_pictures.begin(), data_.world_pictures.end(), [&](const world::Tim& tim) {
                return animation.x >= tim.image.x && animation.x < tim.image.x + tim.image.width &&
                       animation.y >= tim.image.y && animation.y < tim.image.y + tim.image.height;
            });
        for (std::size_t i = 0; over != data_.world_pictures.end() && i < animation.frame_count; ++i) {
            const auto decode = [this, over, frame = animation.frame(i)] {
                Halfwords image = {frame.width, frame.height, std::vector<std::uint16_t>(frame.pixels.size() / 2)};
                std::memcpy(image.values.data(), frame.pixels.data(), frame.pixels.size());
                // No more than the picture shows.
                const TexelArea area = {over->depth, 0, 0,
                                        texels_across(std::min(frame.width, over->image.width), over->depth),
                                        std::min(frame.height, over->image.height)};
                return decode_texels(image, area, Halfwords::of(storage_, over->file, over->palette).values,
                                     [](int, int) { return 0; });
            };
            jobs_.push_back({fmt::format("animation-{:02}-frame-{:02}", number, i), decode});
        }
    }

    const world::GameData& data_;
    world::Storage& storage_;
    std::vector<PictureJob> jobs_;
};

}  // namespace

void export_textures(const game::Game& game, const std::filesystem::path& folder, const Progress& progress) {
    const PictureJobs jobs(game);
    int done = 0;
    for (const PictureJob& job : jobs.all()) {
        golden::write_png(folder / (job.name + ".png"), job.decode());
        progress(++done, static_cast<int>(jobs.all().size()));
    }
}

}  // namespace psx::exports
