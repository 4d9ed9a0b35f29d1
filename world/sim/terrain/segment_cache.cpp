#include "world/sim/terrain/segment_cache.hpp"

namespace psx::world {

SegmentCache::SegmentCache(const GameData& data, Storage& storage, Reporter& reporter)
    : data_(data), storage_(storage), reporter_(reporter) {}

bool SegmentCache::touch(int file_segment) {
    if (entries_[latest_].file_segment == file_segment) {
        return true;
    }
    for (std::size_t i = 0; i < kCapacity; ++i) {
        if (entries_[i].file_segment == file_segment) {
            latest_ = i;
            entries_[i].last_use = ++uses_;
            return true;
        }
    }
    return false;
}

void SegmentCache::prefetch(int file_segment) { claim(file_segment); }

const Segment& SegmentCache::get(int file_segment) {
    if (const Entry& latest = entries_[latest_]; latest.file_segment == file_segment && latest.arrived) {
        return latest.segment;
    }
    const std::size_t entry = claim(file_segment);
    await(entry);
    return entries_[entry].segment;
}

std::size_t SegmentCache::claim(int file_segment) {
    if (touch(file_segment)) {
        return latest_;
    }
    latest_ = 0;
    for (std::size_t i = 1; i < kCapacity; ++i) {
        // Ages, unlike the counts themselves, are right across the counter's wrap.
        latest_ = uses_ - entries_[i].last_use > uses_ - entries_[latest_].last_use ? i : latest_;
    }
    Entry& entry = entries_[latest_];
    if (!entry.arrived) {
        storage_.wait(bytes_[latest_].data());
    }
    const bool in_file = static_cast<std::uint32_t>(file_segment) < data_.segment_count;
    entry.file_segment = file_segment;
    entry.arrived = !in_file;
    entry.last_use = ++uses_;
    if (in_file) {
        storage_.request(GameFile::kWmx, file_segment * kSegmentBytes, bytes_[latest_]);
    } else {
        entry.segment.texture_set = kNoTextureSet;
        entry.segment.blocks.fill(data_.sea_block);
    }
    return latest_;
}

void SegmentCache::await(std::size_t entry) {
    if (!entries_[entry].arrived) {
        storage_.wait(bytes_[entry].data());
        entries_[entry].arrived = true;
        read_segment(bytes_[entry], entries_[entry].segment, {reporter_, GameFile::kWmx, entries_[entry].file_segment});
    }
}

}  // namespace psx::world
