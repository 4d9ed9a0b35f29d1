// Packs files as the game's releases do, for tests and as the fuzzers' first inputs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files/file_io.hpp"

namespace psx::kit {

using files::Bytes;

struct NamedBytes {
    std::string name;
    Bytes bytes;
};
using FileSet = std::vector<NamedBytes>;

/// From such as "03 41 EE".
Bytes from_hex(std::string_view hex);
Bytes from_text(std::string_view text);
/// Overwrites, growing `bytes` if need be.
void place(Bytes& bytes, std::size_t at, const Bytes& part);
void place_u32(Bytes& bytes, std::size_t at, std::size_t value);

/// The file whose name ends so.
Bytes& file_in(FileSet& set, std::string_view ending);
void write_files(const std::filesystem::path& folder, const FileSet& set);

/// A length word and an LZS stream.
Bytes lzs_file(const Bytes& bytes);

enum class Method : std::uint32_t { kStored, kLzs, kLz4 };
/// STEM.fs, STEM.fi and STEM.fl. The members lie in the .fs in reverse order, with gaps.
FileSet pack_fs(const std::string& stem, const FileSet& members, Method method);
Bytes pack_zzz(const FileSet& members);

enum class IrojMethod : std::uint32_t { kStored, kLzs, kLzma };
/// A Junction VIII archive.
Bytes pack_iroj(const FileSet& members, IrojMethod method);

struct DiscOptions {
    bool pal = false;
    /// The world's table is written into a copy of this.
    Bytes overlay = Bytes(0x30635);
    std::size_t table_at = 0x2CCA4;
    /// Whether the table has 0 for the sizes that the game never reads.
    bool no_sizes = false;
};
inline constexpr std::size_t kImgSector = 18;
/// An image of 2048-byte sectors, whose FF8DISC1.IMG runs from kImgSector to the end. `world` is as small_world()
/// gives.
Bytes pack_disc(FileSet world, DiscOptions options = {});
Bytes with_sector_layout(const Bytes& cooked, std::size_t sector_bytes, std::size_t data_at);

/// A valid block in which every other byte is noise.
Bytes noisy_save_block(unsigned seed);
/// Puts right both checksums of a block.
void seal_save_block(Bytes& block);
/// A raw card with these files in blocks 1 on. One with no bytes leaves its block free.
Bytes pack_card(const FileSet& blocks);

}  // namespace psx::kit
