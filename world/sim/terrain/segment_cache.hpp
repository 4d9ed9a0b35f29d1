#pragma once

#include <array>
#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/data/storage.hpp"
#include "world/data/wmx.hpp"

namespace psx::world {

/// The 16 terrain segments that were used last. What the cache holds never changes what happens in the world, because
/// asking for a segment that is not here waits until the segment has been read. [ours]
class SegmentCache {
public:
    static constexpr std::size_t kCapacity = 16;

    SegmentCache(const GameData& data, Storage& storage, Reporter& reporter);
    SegmentCache(const SegmentCache&) = delete;
    SegmentCache& operator=(const SegmentCache&) = delete;
    ~SegmentCache() = default;

    /// Says whether the segment is here or being read. If so, the call counts as a use of the segment.
    bool touch(int file_segment);
    /// Starts to read the segment if it is not here.
    void prefetch(int file_segment);
    /// The result is valid until 16 other segments have been used. A segment that the file lacks is open sea.
    const Segment& get(int file_segment);

private:
    struct Entry {
        int file_segment = -1;
        bool arrived = true;
        std::uint32_t last_use = 0;
        Segment segment;
    };

    std::size_t claim(int file_segment);
    void await(std::size_t entry);

    const GameData& data_;
    Storage& storage_;
    Reporter& reporter_;
    std::uint32_t uses_ = 0;
    std::size_t latest_ = 0;
    std::array<Entry, kCapacity> entries_{};
    alignas(4) std::array<std::array<std::uint8_t, kSegmentBytes>, kCapacity> bytes_;
};

}  // namespace psx::world
