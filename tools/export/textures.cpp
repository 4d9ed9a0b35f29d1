// Every picture in the files as a PNG.
#include <fmt/format.h>
#include <cstring>

#include <psxworld/golden/pictures/png.hpp>
#include "tools/assets/texels.hpp"
#include "tools/export/export.hpp"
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
            add(fmt::format("texl-{:02}", slot), world::texl_page(slot), assets::cell_at);
        }
        for (std::size_t i = 0; i < data_.world_pictures.size(); ++i) {
            add_world_picture(fmt::format("world-{:02}", i), data_.world_pictures[i], i < assets::kFarPictures);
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
    static constexpr int kMaxPalettes = 16;

    void add(const std::string& name, const world::Tim& tim, const assets::PaletteStart& palette) {
        jobs_.push_back({name, [this, tim, palette] { return assets::decode_tim(storage_, tim, palette); }});
    }

    void add_each_palette(const std::string& name, const world::Tim& tim) {
        for (int palette = 0; !tim.image.empty() && palette < std::min(assets::palette_count(tim), kMaxPalettes);
             ++palette) {
            add(palette == 0 ? name : fmt::format("{}-palette-{:02}", name, palette), tim,
                [palette](int, int) { return palette; });
        }
    }

    void add_world_picture(const std::string& name, const world::Tim& tim, bool is_land) {
        if (is_land && assets::is_far_picture(tim)) {
            add(name, tim, assets::far_palette_at);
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
        const std::optional<std::size_t> picture = assets::picture_under(animation, data_);
        if (!picture) {
            return;
        }
        const world::Tim* const over = &data_.world_pictures[*picture];
        for (std::size_t i = 0; i < animation.frame_count; ++i) {
            const auto decode = [this, over, frame = animation.frame(i)] {
                assets::Halfwords image = {frame.width, frame.height,
                                           std::vector<std::uint16_t>(frame.pixels.size() / 2)};
                std::memcpy(image.values.data(), frame.pixels.data(), frame.pixels.size());
                // No more than the picture shows.
                const assets::TexelArea area = {
                    over->depth, 0, 0, assets::texels_across(std::min(frame.width, over->image.width), over->depth),
                    std::min(frame.height, over->image.height)};
                return assets::decode_texels(image, area,
                                             assets::Halfwords::of(storage_, over->file, over->palette).values,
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
