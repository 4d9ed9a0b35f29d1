// The picture that a terrain triangle's UVs address.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "tools/assets/texels.hpp"

namespace psx::assets {

struct Texture {
    /// Such as "land-03".
    std::string name;
    golden::Picture picture;
};

class TerrainTextures {
public:
    TerrainTextures(const world::GameData& data, world::Storage& storage);

    /// The texture spans 256 x 256 in UV whatever its size, and lasts as long as this object. `variant` is bit 0 of the
    /// story's variant mask.
    const Texture& of(const world::Triangle& triangle, bool variant);

private:
    /// As a palette: each cell of the page has its own.
    static constexpr int kByCell = -1;

    const Texture& land(int page, int palette);
    const Texture& sheet(Sheet kind, std::span<const world::Tim> pictures, int u, int v);
    const Texture& road(std::size_t index);

    const world::GameData& data_;
    world::Storage& storage_;
    Halfwords vram_;
    std::map<std::tuple<Sheet, int, int>, Texture> made_;
};

}  // namespace psx::assets
