#pragma once

#include "platform/game/game.hpp"

namespace psx::game {

/// Goes through a game's terrain one segment at a time.
class SegmentReader {
public:
    explicit SegmentReader(const Game& game) : storage_(game.storage()), reported_at_load_(game.files().names()) {}

    /// Valid until the next call. `index` is below GameData::segment_count.
    const world::Segment& read(int index) {
        storage_.read(world::GameFile::kWmx, index * world::kSegmentBytes, bytes_);
        world::read_segment(bytes_, segment_, {reported_at_load_, world::GameFile::kWmx, index});
        return segment_;
    }

    /// The offset, within the segment that was read last, of one of its triangles.
    std::size_t offset_of(const world::Triangle& triangle) const {
        return reinterpret_cast<const std::uint8_t*>(&triangle) - bytes_.data();
    }

private:
    world::Storage& storage_;
    Findings reported_at_load_;
    files::Bytes bytes_ = files::Bytes(world::kSegmentBytes);
    world::Segment segment_;
};

}  // namespace psx::game
