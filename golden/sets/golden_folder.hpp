// The files in a member's golden folder, and which of them are ours. Users keep notes and pictures there too.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

namespace psx::golden {

inline constexpr std::string_view kAcceptedName = "accepted.rec";
inline constexpr std::string_view kLastVramName = "vram.png";
inline constexpr std::string_view kLastScreenName = "screen.png";

/// Whether the file has a name that some kind of member stores.
bool is_golden_data(const std::filesystem::path& file);

/// The pictures frame-NNNNN.png that were stored in `folder` and are not `wanted` any more. A picture counts as stored
/// only if the folder's list of hashes has its hash for that frame, so a picture that the user made or edited does not.
std::vector<std::filesystem::path> stale_shots(const std::filesystem::path& folder,
                                               const std::function<bool(std::uint32_t frame)>& wanted);

}  // namespace psx::golden
