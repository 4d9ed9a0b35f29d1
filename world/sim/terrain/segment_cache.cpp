#include "world/sim/terrain/segment_cache.hpp"

namespace psx::world {

SegmentCache::SegmentCache(const GameData& data, Storage& storage, Reporter& reporter)
    : data_(data), storage_(storage), reporter_(reporter) {}

bool SegmentCache::touch(int file_segment) {
    if (slots_[latest_].file_segment == file_segment) {
        return true;
    }
    for (std::size_t i = 0; i < kSlots; ++i) {
        if (slots_[i].file_segment == file_segment) {
            latest_ = i;
            slots_[i].last_use = ++uses_;
            return true;
        }
    }
    return false;
}

void SegmentCache::prefetch(int file_segment) { claim(file_segment); }

const Segment& SegmentCache::get(int file_segment) {
    if (const Slot& latest = slots_[latest_]; latest.file_segment == file_segment && latest.arrived) {
        return latest.segment;
    }
    const std::size_t slot = claim(file_segment);
    await(slot);
    return slots_[slot].segment;
}

std::size_t SegmentCache::claim(int file_segment) {
    if (touch(file_segment)) {
        return latest_;
    }
    latest_ = 0;
    for (std::size_t i = 1; i < kSlots; ++i) {
        // Ages, unlike the counts themselves, are right across the counter's wrap.
        latest_ = uses_ - slots_[i].last_use > uses_ - slots_[latest_].last_use ? i : latest_;
    }
    Slot& slot = slots_[latest_];
    if (!slot.arrived) {
        storage_.wait(bytes_[latest_].data());
    }
    const bool in_file = static_cast<std::uint32_t>(file_segment) < data_.segment_count;
    slot.file_segment = file_segment;
    slot.arrived = !in_file;
    slot.last_use = ++uses_;
    if (in_file) {
        storage_.request(GameFile::kWmx, file_segment * kSegmentBytes, bytes_[latest_]);
    } else {
        slot.segment.texture_set = kNoTextureSet;
        slot.segment.blocks.fill(data_.sea_block);
    }
    return latest_;
}

void SegmentCache::await(std::size_t slot) {
    if (!slots_[slot].arrived) {
        storage_.wait(bytes_[slot].data());
        slots_[slot].arrived = true;
        read_segment(bytes_[slot], slots_[slot].segment, {reporter_, GameFile::kWmx, slots_[slot].file_segment});
    }
}

}  // namespace psx::world
