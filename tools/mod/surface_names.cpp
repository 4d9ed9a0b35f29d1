#include "tools/mod/surface_names.hpp"

#include <fmt/format.h>
#include <stdexcept>

#include "platform/files/words.hpp"
#include "tools/assets/texels.hpp"

namespace psx::mod {
namespace {

/// By assets::Sheet.
constexpr std::array<std::string_view, 3> kSheetNames = {"land", "water", "road"};

}  // namespace

std::string surface_name(const world::Triangle& triangle) {
    const assets::Sheet sheet = assets::sheet_of(triangle);
    std::string texture = fmt::format("t{:02x}", triangle.texture);
    if (sheet == assets::Sheet::kLand) {
        const int palette = triangle.texture & 15;
        texture = fmt::format("p{:02}{}", triangle.texture >> 4,
                              palette == assets::cell_under(triangle) ? "" : fmt::format("-c{:02}", palette));
    }
    return fmt::format("{}-{}-g{:02}-f{:02x}-w{:02x}", kSheetNames[static_cast<std::size_t>(sheet)], texture,
                       triangle.ground, triangle.flags, triangle.walk_mask);
}

Surface parse_surface_name(std::string_view name) {
    const std::vector<std::string_view> parts = files::split_words(name.substr(0, name.find('.')), "-_ ");
    std::size_t next = 1;
    const auto has = [&](char letter) { return next < parts.size() && parts[next][0] == letter; };
    const auto take = [&](char letter, int base, int most = UINT8_MAX) {
        const auto value = files::parse_number<std::uint8_t>(has(letter) ? parts[next++].substr(1) : "", base);
        if (!value || *value > most) {
            throw std::invalid_argument(
                "a terrain material is named like land-p02-g06-f80-wf7, road-t00-g28-f60-wf7 or water-t00-g34-f40-w20");
        }
        return *value;
    };
    Surface surface;
    if (!parts.empty() && parts[0] == kSheetNames[0]) {
        const int page = take('p', 10, 15);
        surface.palette_by_cell = !has('c');
        surface.like.texture = static_cast<std::uint8_t>(page << 4 | (surface.palette_by_cell ? 0 : take('c', 10, 15)));
    } else {
        surface.like.texture = take('t', 16);
    }
    surface.like.ground = take('g', 10);
    surface.like.flags = take('f', 16);
    surface.like.walk_mask = take('w', 16);
    if (const std::string_view sheet = kSheetNames[static_cast<std::size_t>(assets::sheet_of(surface.like))];
        sheet != parts[0]) {
        throw std::invalid_argument(fmt::format(
            "the flags f{:02x} make it {}: flag 20 is road, flag 40 without it is water, and land has neither",
            surface.like.flags, sheet));
    }
    return surface;
}

assets::UvFrame sheet_frame(const world::Triangle& triangle) {
    constexpr std::array<assets::UvFrame, 3> kFrames = {{{256, 256}, {256, 128}, {192, 64}}};
    return kFrames[static_cast<std::size_t>(assets::sheet_of(triangle))];
}

}  // namespace psx::mod
