// frames.zst: what it takes to say where a frame differs once a hash has said that it does. For each frame it holds
// every field of the state, and a small hash of each sixteenth of the picture. Failures throw files::InputError.
//
// Inside the compression are a line with the version, the fields' names, and then for each frame the sixteen bytes and
// the fields that changed. Numbers have seven bits a byte, lowest first.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include "golden/recordings/compression.hpp"

namespace psx::golden {

inline constexpr std::string_view kFrameLogName = "frames.zst";

inline constexpr int kTilesASide = 4;
/// Where the tile of that index starts, along a side of that length.
constexpr int tile_edge(int index, int length) { return (index * length + kTilesASide - 1) / kTilesASide; }
/// In reading order.
using TileHashes = std::array<std::uint8_t, kTilesASide * kTilesASide>;
TileHashes hash_tiles(const Picture& picture);

/// The hash of the state that goes in the list of hashes.
std::uint64_t hash_fields(std::span<const std::int64_t> values);

class FrameLogWriter {
public:
    FrameLogWriter(const std::filesystem::path& folder, std::span<const std::string> names);

    /// One value for each name.
    void add(std::span<const std::int64_t> values, const TileHashes& tiles);
    void commit() { sink_.commit(); }

private:
    ByteSink sink_;
    std::vector<std::int64_t> values_;
};

class FrameLogReader {
public:
    explicit FrameLogReader(const std::filesystem::path& folder);

    const std::vector<std::string>& names() const { return names_; }

    /// Goes to the next frame, which must be there.
    void next();
    /// Reads to the end, where the checksum is.
    void finish();
    std::span<const std::int64_t> values() const { return values_; }
    const TileHashes& tiles() const { return tiles_; }

private:
    void take(std::span<std::byte> bytes);
    std::uint64_t take_number(std::uint64_t most);
    [[noreturn]] void refuse(const std::string& cause) const;

    ByteSource source_;
    std::vector<std::string> names_;
    std::vector<std::int64_t> values_;
    TileHashes tiles_{};
};

}  // namespace psx::golden
