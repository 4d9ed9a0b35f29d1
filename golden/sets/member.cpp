#include "golden/sets/member.hpp"

#include <algorithm>
#include <set>

#include <psxworld/golden/recordings/reader.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/sets/frame_log.hpp"
#include "golden/sets/hash_list.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

constexpr std::string_view kGoldenExtension = ".golden";

Member member_at(const std::filesystem::path& source, const std::filesystem::path& root) {
    const bool scenario = named_as_scenario(source);
    std::filesystem::path golden = source.parent_path() / (scenario ? source.stem() : source.filename());
    return {source.lexically_relative(root).generic_string(), source, golden += kGoldenExtension, scenario};
}

/// Adds the members, and returns the golden folders.
std::set<std::filesystem::path> scan(GoldenSet& set) {
    std::set<std::filesystem::path> folders;
    for (std::filesystem::recursive_directory_iterator entry(set.root), end; entry != end; ++entry) {
        const std::filesystem::path& path = entry->path();
        if (path.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory()) {
            if (named_as_scenario(path) || named_as_recording(path)) {
                set.members.push_back(member_at(path, set.root));
            }
        } else if (path.extension() == kGoldenExtension) {
            folders.insert(path);
            entry.disable_recursion_pending();
        }
    }
    return folders;
}

}  // namespace

bool named_as_scenario(const std::filesystem::path& path) {
    return files::lower_case(path.extension().string()) == ".toml";
}

bool is_golden_data(const std::filesystem::path& file) {
    const std::string name = file.filename().string();
    const bool ours = (name.starts_with("frame-") && name.ends_with(".png")) || name == kHashListName ||
                      name == kFrameLogName || name == kAcceptedName || name == kLastVramName ||
                      name == kLastScreenName;
    return ours && file.parent_path().extension() == kGoldenExtension;
}

GoldenSet GoldenSet::find(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) {
        throw files::InputError(path.string(), "there is no such folder or file");
    }
    GoldenSet set = {path};
    if (std::filesystem::is_directory(path)) {
        std::set<std::filesystem::path> folders = scan(set);
        std::set<std::filesystem::path> claimed;
        for (const Member& member : set.members) {
            if (!claimed.insert(member.golden).second) {
                throw files::InputError(member.source.string(), "another file's golden data has the same name");
            }
            folders.erase(member.golden);
        }
        // Recordings are often made by a build. One that failed to appear must not pass unseen.
        for (const std::filesystem::path& folder : folders) {
            if (named_as_recording(folder.stem())) {
                set.members.push_back(member_at(folder.parent_path() / folder.stem(), set.root));
            } else {
                set.strays.push_back(folder);
            }
        }
        std::ranges::sort(set.members, {}, &Member::name);
    } else if (named_as_scenario(path) || named_as_recording(path)) {
        set.root = path.has_parent_path() ? path.parent_path() : ".";
        set.members = {member_at(set.root / path.filename(), set.root)};
    }
    if (set.members.empty()) {
        throw files::InputError(path.string(), "found no scenario (.toml), stream (.gpu) or dump (.psxgpu)");
    }
    return set;
}

void GoldenSet::keep_shard(std::size_t index, std::size_t count) {
    std::vector<Member> kept;
    for (std::size_t i = index - 1; i < members.size(); i += count) {
        kept.push_back(std::move(members[i]));
    }
    members = std::move(kept);
}

bool GoldenSet::has_scenarios() const { return std::ranges::any_of(members, &Member::is_scenario); }

}  // namespace psx::golden
