// FF8DISCn.IMG, the one file that holds a PlayStation disc's data. Its parts have numbers and no names.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "platform/game/findings.hpp"
#include "platform/game/listing.hpp"

namespace psx::game {

/// The world program has to fit the console's memory.
inline constexpr std::uint32_t kMaxOverlayBytes = 2U << 20;

struct DiscWorld {
    bool pal = false;
    /// The world's files under the PC release's names, with "wmset.obj" because a disc does not tell its language.
    Listing members;
    /// The world program, unpacked.
    Source overlay;
    std::vector<Finding> warnings;
};

/// `img` is a member of the disc `track`. Throws files::InputError if it holds no world.
DiscWorld read_disc_img(const Source& track, const Source& img);

/// An IMG that was copied out of its disc. Gives nothing if the file is no IMG.
std::optional<DiscWorld> read_bare_img(const Source& img);

}  // namespace psx::game
