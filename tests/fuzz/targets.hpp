// Every reader of ours, as a function of any bytes. A target may refuse its input with files::InputError; anything else
// that it throws, a sanitizer's report, or a long run is a fault. scripts/fuzz.sh runs them.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "tests/kit/containers.hpp"
#include "world/data/bytes.hpp"

namespace psx::fuzz {

using Input = world::Bytes;
using Seeds = std::vector<kit::Bytes>;

struct Target {
    std::string_view name;
    void (*run)(Input input);
    /// Valid inputs to start from.
    Seeds (*seeds)();
};

std::vector<Target> targets();
/// False if the input was refused.
bool accepts(const Target& target, Input input);

// The rest is for the targets.

std::vector<Target> container_targets();
std::vector<Target> format_targets();
std::vector<Target> machine_targets();
std::vector<Target> mod_targets();
std::vector<Target> tool_targets();
Target world_target();

inline void require(bool holds, const char* property) {
    if (!holds) {
        throw std::logic_error(property);
    }
}

/// Reads every byte, so that a sanitizer sees a view that leaves its memory.
void touch(std::span<const std::byte> bytes);

/// A folder of this process's own, which is removed when it ends.
const std::filesystem::path& scratch_folder();

}  // namespace psx::fuzz
