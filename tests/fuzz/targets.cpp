#include "tests/fuzz/targets.hpp"

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/folders.hpp"

namespace psx::fuzz {

std::vector<Target> targets() {
    std::vector<Target> all;
    for (const std::vector<Target>& group :
         {container_targets(), format_targets(), machine_targets(), mod_targets(), tool_targets(), {world_target()}}) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return all;
}

bool accepts(const Target& target, Input input) {
    try {
        target.run(input);
        return true;
    } catch (const files::InputError&) {
        return false;
    }
}

void touch(std::span<const std::byte> bytes) {
    // The sanitizer checks a copy as one range.
    static std::vector<std::byte> copy;
    copy.assign(bytes.begin(), bytes.end());
}

const std::filesystem::path& scratch_folder() {
    static const files::ScratchFolder folder;
    return folder.path();
}

}  // namespace psx::fuzz
