#include "tools/assets/terrain.hpp"

namespace psx::assets {
namespace {

constexpr std::uint16_t kEveryVariant = 0xFFFF;

}  // namespace

Terrain::Terrain(const game::Game& game)
    : bytes_(game.files()[world::GameFile::kWmx].read(0, game.data().segment_count * world::kSegmentBytes)),
      segments_(game.data().segment_count) {
    game::Findings reported_at_load(game.files().names());
    for (int index = 0; index < size(); ++index) {
        world::read_segment(world::Bytes(bytes_).subspan(index * world::kSegmentBytes, world::kSegmentBytes),
                            segments_[index], {reported_at_load, world::GameFile::kWmx, index});
    }
}

world::Bytes Terrain::block_bytes(int index, int block) const {
    const world::Bytes segment = world::Bytes(bytes_).subspan(index * world::kSegmentBytes, world::kSegmentBytes);
    return world::tail(segment, world::read_u32(segment, 4 + 4 * block) & ~3U);
}

int Terrain::replacement_of(int map_segment) const {
    const int replacement = world::replace_segment(map_segment, kEveryVariant);
    return replacement < size() ? replacement : map_segment;
}

int map_segment_of(int file_segment) {
    for (int place = 0; file_segment >= world::kMapSegments && place < world::kMapSegments; ++place) {
        if (world::replace_segment(place, kEveryVariant) == file_segment) {
            return place;
        }
    }
    return file_segment;
}

bool uses_variant_pages(int file_segment) {
    return file_segment >= world::kMapSegments &&
           world::replace_segment(map_segment_of(file_segment), 1) == file_segment;
}

}  // namespace psx::assets
