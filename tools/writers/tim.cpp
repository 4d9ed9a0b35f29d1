#include "tools/writers/tim.hpp"

#include "world/data/texl.hpp"

namespace psx::writers {
namespace {

void put_vram_block(Bytes& bytes, const VramBlock& block) {
    if (block.halfwords.size() != std::size_t{block.width} * block.height) {
        throw std::invalid_argument("a picture's halfwords do not fill its rectangle");
    }
    put_u32(bytes, world::kTimBlockHeaderBytes + 2 * block.halfwords.size());
    put_all(bytes, std::array{block.x, block.y, block.width, block.height});
    put_all(bytes, block.halfwords);
}

}  // namespace

VramBlock pack_indices(std::span<const std::uint8_t> indices, int texels_across, world::TimDepth depth, int x, int y) {
    const int bits = depth == world::TimDepth::k4Bit ? 4 : 8;
    const int per_halfword = 16 / bits;
    if (texels_across <= 0 || texels_across % per_halfword != 0 || indices.size() % texels_across != 0) {
        throw std::invalid_argument("a picture's rows are not whole halfwords");
    }
    VramBlock block = {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y),
                       counted<std::uint16_t>(texels_across / per_halfword, "columns", 1024),
                       counted<std::uint16_t>(indices.size() / texels_across, "rows", 512),
                       std::vector<std::uint16_t>(indices.size() / per_halfword)};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const unsigned index = counted<std::uint8_t>(indices[i], "palette entries after the first", (1U << bits) - 1);
        block.halfwords[i / per_halfword] |= static_cast<std::uint16_t>(index << (i % per_halfword * bits));
    }
    return block;
}

Bytes write_tim(const TimPicture& picture) {
    const bool has_palette = !picture.palette.halfwords.empty();
    Bytes bytes;
    put_u32(bytes, world::kTimTag);
    put_u32(bytes, static_cast<std::uint32_t>(picture.depth) | (has_palette ? world::kTimHasPalette : 0));
    if (has_palette) {
        // The game steps over a palette by whole words.
        if (picture.palette.halfwords.size() % 2 != 0) {
            throw std::invalid_argument("a palette has an odd number of colors");
        }
        put_vram_block(bytes, picture.palette);
    }
    put_vram_block(bytes, picture.image);
    return bytes;
}

Bytes write_tim_frame(std::uint32_t tag, const VramBlock& block) {
    Bytes bytes;
    put_u32(bytes, tag);
    put_u32(bytes, 0);
    put_vram_block(bytes, block);
    return bytes;
}

Bytes write_texl(std::span<const TexlPage> pages) {
    counted<std::uint32_t>(pages.size(), "texture pages", world::kTexlSlots);
    Bytes bytes;
    for (const TexlPage& page : pages) {
        if (page.texels.size() != 256 * 256) {
            throw std::invalid_argument("a texture page is not 256 x 256");
        }
        const std::size_t start = bytes.size();
        TimPicture picture = {world::TimDepth::k8Bit};
        picture.palette = {0, 0, 256, 16, page.palettes};
        picture.image = pack_indices(page.texels, 256, picture.depth, 0, 0);
        put_all(bytes, write_tim(picture));
        bytes.resize(start + world::kTexlSlotBytes);
    }
    return bytes;
}

}  // namespace psx::writers
