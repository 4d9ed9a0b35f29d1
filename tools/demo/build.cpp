#include "tools/demo/demo.hpp"

#include "platform/files/file_io.hpp"
#include "tools/demo/art/pictures.hpp"
#include "tools/demo/land/mesher.hpp"
#include "tools/demo/models/models.hpp"
#include "tools/demo/rides.hpp"
#include "tools/demo/story.hpp"
#include "tools/demo/tables.hpp"

namespace psx::demo {

std::filesystem::path path_of(world::GameFile file) {
    return std::filesystem::path("world") / (file == world::GameFile::kChara ? "esk" : "dat") / world::file_name(file);
}

void build(const std::filesystem::path& folder) {
    const auto write = [&](world::GameFile file, const writers::Bytes& bytes) {
        files::write_file(folder / path_of(file), bytes);
    };
    // The quickest file goes first, so that a folder that cannot be written is found before the long work.
    write(world::GameFile::kChara, write_cast());
    const Geography geography;
    write(world::GameFile::kWmx, write_terrain(geography));
    write(world::GameFile::kRail, write_rails(geography));

    writers::Wmset wmset;
    WorldPictures pictures;
    write(world::GameFile::kTexl, paint_land(pictures));
    paint_water(pictures, wmset);
    paint_ways(wmset);
    paint_sky(pictures);
    paint_effects(pictures);
    paint_map(geography, pictures);
    std::vector<writers::Bytes> tims(pictures.size());
    std::transform(pictures.begin(), pictures.end(), tims.begin(), writers::write_tim);
    wmset[world::Section::kWorldPictures] = writers::list_section(tims);
    // While the story replaces the near pages of texture set 2, this picture replaces its far pages. No climate uses
    // that set, so the two are alike.
    constexpr std::size_t kReplacedSet = 2;
    wmset[world::Section::kVariantPictures] = writers::list_section({tims[kReplacedSet]});
    // Nothing but sea lies around the map's south-west corner.
    wmset[world::Section::kSeaBlock] = writers::write_block(mesh_square(geography, {8, 88}));
    wmset[world::Section::kRideCameras] = ride_cameras();
    write_rigid_models(wmset);
    write_positions(geography, wmset);
    write_encounters(geography, wmset);
    write_skies(wmset);
    write_story(wmset);
    write(world::GameFile::kWmset, writers::write_wmset(wmset));
}

}  // namespace psx::demo
