// hashes.txt: a line for each frame, with a hash of its picture and one of its state. Failures throw files::InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include <psxworld/gpu/vram.hpp>
#include "golden/recordings/text.hpp"
#include "platform/files/file_io.hpp"

namespace psx::golden {

inline constexpr std::string_view kHashListName = "hashes.txt";

struct FrameHashes {
    std::int64_t frame = 0;
    std::uint64_t picture = 0, state = 0;

    bool operator==(const FrameHashes&) const = default;
};

/// The state of a recording or a program is its VRAM.
std::uint64_t hash_vram(const gpu::Vram& vram, std::uint64_t seed = 0);

class HashListWriter {
public:
    explicit HashListWriter(const std::filesystem::path& folder);

    void add(const FrameHashes& hashes);
    void commit();

private:
    files::AtomicFile file_;
};

class HashListReader {
public:
    /// With no `first_frame`, the list may start at any.
    HashListReader(const std::filesystem::path& folder, std::optional<std::int64_t> first_frame);

    /// Nothing after the last frame.
    std::optional<FrameHashes> next();

private:
    WordReader lines_;
    std::optional<std::int64_t> frame_;
    bool ended_ = false;
};

/// Throws files::NewerFormat if the folder has a list that a later release wrote. Any other fault is left for later.
void refuse_newer_hash_list(const std::filesystem::path& folder);

}  // namespace psx::golden
