#include "golden/sets/golden_folder.hpp"

#include <map>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/sets/frame_log.hpp"
#include "golden/sets/hash_list.hpp"
#include "golden/sets/program_text.hpp"
#include "platform/files/folders.hpp"
#include "platform/files/words.hpp"
#include "platform/runtime/scenario.hpp"

namespace psx::golden {
namespace {

std::optional<std::uint32_t> frame_of_shot(const std::filesystem::path& file) {
    const std::string stem = file.stem().string();
    const auto frame = files::parse_number<std::uint32_t>(std::string_view(stem).substr(stem.find('-') + 1));
    return frame && runtime::shot_name(*frame) == file.filename() ? frame : std::nullopt;
}

bool shows(const std::filesystem::path& file, std::uint64_t picture_hash) {
    try {
        return read_png(file).hash() == picture_hash;
    } catch (const files::InputError&) {
        return false;
    }
}

}  // namespace

bool is_golden_data(const std::filesystem::path& file) {
    const std::string name = file.filename().string();
    return frame_of_shot(file) || name == kHashListName || name == kFrameLogName || name == kAcceptedName ||
           name == kLastVramName || name == kLastScreenName || name == kTtyName || name == kTimingName;
}

std::vector<std::filesystem::path> stale_shots(const std::filesystem::path& folder,
                                               const std::function<bool(std::uint32_t frame)>& wanted) {
    std::map<std::int64_t, std::filesystem::path> unwanted;
    for (const std::filesystem::directory_entry& file : files::list_folder(folder)) {
        if (const std::optional<std::uint32_t> frame = frame_of_shot(file.path()); frame && !wanted(*frame)) {
            unwanted[*frame] = file.path();
        }
    }
    std::vector<std::filesystem::path> stale;
    if (unwanted.empty()) {
        return stale;
    }
    try {
        HashListReader hashes(folder, std::nullopt);
        while (const std::optional<FrameHashes> stored = hashes.next()) {
            const auto found = unwanted.find(stored->frame);
            if (found != unwanted.end() && shows(found->second, stored->picture)) {
                stale.push_back(found->second);
            }
        }
    } catch (const files::InputError&) {
        return stale;  // A damaged list proves nothing about the remaining pictures, so they stay.
    }
    return stale;
}

}  // namespace psx::golden
