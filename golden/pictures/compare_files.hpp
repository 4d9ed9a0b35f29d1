// What `psxworld compare` does: an exact comparison of two PNG files, either of which may be an emulator's screenshot.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace psx::golden {

struct CompareOptions {
    /// Judge only the pixels that both pictures show, once the frame is found. Without this, whatever lies outside
    /// them must be a plain border, and pictures of the same size must match where they lie.
    bool overlap_only = false;
    bool want_difference = false;
};

struct FileComparison {
    bool passed = false;
    /// Whole lines. They call the files A and B.
    std::string report;
    std::vector<std::string> warnings;
    std::vector<std::uint8_t> difference_png;
};

/// Two pictures that are both too large to be frames are decoded row by row, and never held in memory whole.
FileComparison compare_png_files(const std::filesystem::path& first, const std::filesystem::path& second,
                                 const CompareOptions& options);

}  // namespace psx::golden
