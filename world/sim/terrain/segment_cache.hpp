#pragma once

#include <array>
#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/data/storage.hpp"
#include "world/data/wmx.hpp"

namespace psx::world {

/// The 16 terrain segments used last. It is invisible to the world: asking for one that is not here waits for it.
class SegmentCache {
public:
    static constexpr std::size_t kSlots = 16;

    SegmentCache(const GameData& data, Storage& storage, Reporter& reporter);
    SegmentCache(const SegmentCache&) = delete;
    SegmentCache& operator=(const SegmentCache&) = delete;
    ~SegmentCache() = default;

    /// Counts as a use if the segment is here or on its way, and says whether it is.
    bool touch(int file_segment);
    /// Starts to read the segment if it is not here.
    void prefetch(int file_segment);
    /// Valid until 16 other segments have been used. One that the file lacks is open sea.
    const Segment& get(int file_segment);

private:
    struct Slot {
        int file_segment = -1;
        bool arrived = true;
        std::uint32_t last_use = 0;
        Segment segment;
    };

    std::size_t claim(int file_segment);
    void await(std::size_t slot);

    const GameData& data_;
    Storage& storage_;
    Reporter& reporter_;
    std::uint32_t uses_ = 0;
    std::size_t latest_ = 0;
    std::array<Slot, kSlots> slots_{};
    alignas(4) std::array<std::array<std::uint8_t, kSegmentBytes>, kSlots> bytes_;
};

}  // namespace psx::world
