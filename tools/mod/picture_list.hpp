// Which PNG file of a project shows which texels and palettes of the game's files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/mod/draft.hpp"

namespace psx::mod {

/// Rows of 4-bit or 8-bit indices in a game file.
struct TexelPlane {
    /// Of the PNG file.
    std::string name;
    std::uint32_t offset = 0;
    int width = 0, height = 0;
};

/// Texels that share a set of palettes: a TIM, and the frames of the animations that are drawn over it.
struct PictureGroup {
    enum class Kind {
        kPlain,
        /// A plain picture that may change its size, because its model's UVs follow.
        kRigidModel,
        /// Each cell has a palette of its own.
        kNearPage,
        kFarPages,
    };

    Kind kind = Kind::kPlain;
    world::Tim tim;
    /// The first is the TIM's own image.
    std::vector<TexelPlane> planes;
    /// Where each palette starts in the file. A plain picture is shown in the first, and the others follow its changes.
    std::vector<std::uint32_t> palettes;
    checks::Subject subject;
};

/// The pictures of the world that have a palette, which all of the game's have. `world` holds the files of `data`.
std::vector<PictureGroup> picture_groups(const world::GameData& data, const WorldFiles& world);

/// The brightest of a TIM's palettes, so that every other palette can be derived from it without clipping.
int shown_palette(const world::Tim& tim, world::Bytes file);

std::string near_page_name(std::uint32_t slot);
std::string model_name(int model);
std::string model_picture_name(int model);
std::string character_picture_name(int model, std::size_t texture);

}  // namespace psx::mod
