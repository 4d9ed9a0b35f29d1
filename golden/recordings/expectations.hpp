// Holds a recording to what it says of itself: its `expect` lines, and the picture of VRAM that lies beside it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include <psxworld/gpu/gpu.hpp>

namespace psx::golden {

/// A case with `expect` lines counts as one, and so does the picture.
struct ExpectationResult {
    std::int64_t passed = 0, failed = 0;
    /// Such as "line 12: NAME: (3, 4) is 7FFF, expected 001F". After kMaxMismatches they are only counted.
    std::vector<std::string> mismatches;
    /// If the picture failed: it, and VRAM as it was compared.
    struct Pictures {
        Picture expected, actual;
    };
    std::optional<Pictures> wrong_vram;
    /// Why the picture beside the recording was not compared, if it was not.
    std::string remark;

    static constexpr std::size_t kMaxMismatches = 2000;
};

/// NAME.png for NAME.gpu or NAME.psxgpu.zst.
std::filesystem::path picture_beside(const std::filesystem::path& recording);

/// Throws files::InputError.
ExpectationResult check_expectations(const std::filesystem::path& recording, const gpu::Options& options = {});

}  // namespace psx::golden
