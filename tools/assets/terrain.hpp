// A game's whole terrain in memory, for the tools that look at many segments together.
#pragma once

#include <vector>

#include "platform/game/game.hpp"

namespace psx::assets {

class Terrain {
public:
    /// `game` has loaded without errors.
    explicit Terrain(const game::Game& game);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;

    int size() const { return static_cast<int>(segments_.size()); }
    const world::Segment& operator[](int index) const { return segments_[index]; }

    /// From the block's first byte to the end of its segment.
    world::Bytes block_bytes(int index, int block) const;
    /// The segment that the story can put in the place of a map segment, or the map segment itself if there is none.
    int replacement_of(int map_segment) const;

private:
    files::Bytes bytes_;
    std::vector<world::Segment> segments_;
};

/// Where on the map a segment of the file stands. Only the story's replacements have another number there.
int map_segment_of(int file_segment);

/// Whether the segment is one of those that the game draws with texl slots 16 to 19 in place of 4 to 7.
bool uses_variant_pages(int file_segment);

}  // namespace psx::assets
