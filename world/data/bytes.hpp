// Little-endian reads from game data that can never leave the bytes they are given.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace psx::world {

static_assert(std::endian::native == std::endian::little, "records are read in place");

using Bytes = std::span<const std::uint8_t>;

/// Whether `size` bytes at `offset` lie inside `bytes`.
constexpr bool holds(Bytes bytes, std::size_t offset, std::size_t size) {
    return offset <= bytes.size() && size <= bytes.size() - offset;
}

/// Everything from `offset` on; empty if `offset` is past the end.
constexpr Bytes tail(Bytes bytes, std::size_t offset) {
    return offset <= bytes.size() ? bytes.subspan(offset) : Bytes();
}

/// Each of these four reads gives 0 if its number is not wholly inside the bytes.
constexpr std::uint8_t read_u8(Bytes bytes, std::size_t offset) { return offset < bytes.size() ? bytes[offset] : 0; }
constexpr std::uint16_t read_u16(Bytes bytes, std::size_t offset) {
    return holds(bytes, offset, 2) ? static_cast<std::uint16_t>(bytes[offset] | bytes[offset + 1] << 8) : 0;
}
constexpr std::int16_t read_s16(Bytes bytes, std::size_t offset) {
    return static_cast<std::int16_t>(read_u16(bytes, offset));
}
constexpr std::uint32_t read_u32(Bytes bytes, std::size_t offset) {
    return holds(bytes, offset, 4) ? read_u16(bytes, offset) | std::uint32_t{read_u16(bytes, offset + 2)} << 16 : 0;
}

/// Views the bytes as an array of records, without copying. Empty if the bytes are not aligned for `Record`.
template <class Record>
std::span<const Record> records(Bytes bytes) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(Record) != 0) {
        return {};
    }
    return {reinterpret_cast<const Record*>(bytes.data()), bytes.size() / sizeof(Record)};
}

/// Takes arrays of records one after another, and remembers whether they all fitted.
class RecordReader {
public:
    explicit RecordReader(Bytes bytes, std::size_t offset = 0) : bytes_(bytes), offset_(offset) {}

    template <class Record>
    std::span<const Record> take(std::size_t count) {
        const std::span<const Record> all = records<Record>(tail(bytes_, offset_));
        if (all.size() < count) {
            complete_ = false;
            return {};
        }
        offset_ += count * sizeof(Record);
        return all.first(count);
    }

    void seek(std::size_t offset) { offset_ = offset; }
    std::size_t offset() const { return offset_; }
    bool complete() const { return complete_; }

private:
    Bytes bytes_;
    std::size_t offset_;
    bool complete_ = true;
};

/// A run of 32-bit offsets, closed by a zero, that count from the start of their section.
class OffsetList {
public:
    constexpr OffsetList() = default;
    /// The list that starts at `start`. A list that lacks its zero ends where its first entry begins.
    constexpr explicit OffsetList(Bytes section, std::size_t start = 0) : section_(section), start_(start) {
        std::size_t end = section.size();
        for (std::size_t at = start; at < end && read_u32(section, at) != 0; at += 4) {
            const std::size_t entry = read_u32(section, at);
            end = entry > at && entry < end ? entry : end;
            ++size_;
        }
    }

    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr std::uint32_t offset(std::size_t index) const {
        return index < size_ ? read_u32(section_, start_ + 4 * index) : 0;
    }
    /// From an entry to the end of the section; empty if there is no such entry.
    constexpr Bytes operator[](std::size_t index) const {
        return index < size_ ? tail(section_, offset(index)) : Bytes();
    }

private:
    Bytes section_;
    std::size_t start_ = 0;
    std::size_t size_ = 0;
};

}  // namespace psx::world
