// What the benchmark sends to a GPU.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace psx::bench {

/// Whole GP0 commands for one call, and then words for GP1.
struct Burst {
    std::vector<std::uint32_t> gp0, gp1;
};

using Frame = std::vector<Burst>;

struct Workload {
    std::string name;
    Frame set_up;  ///< not timed
    std::vector<Frame> frames;
};

/// A recording. All before the end of its first frame is the set-up. Throws files::InputError.
Workload load_workload(const std::filesystem::path& path);

/// The modes that ordinary scenes leave out: lines, the mask test, the texture window, flips, and drawing from the
/// frame just drawn and from the one being drawn.
Workload modes_workload();

}  // namespace psx::bench
