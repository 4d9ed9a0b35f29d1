// Holds a picture to a PNG file, from any test framework. catch_matcher.hpp wraps it for Catch2.
//
//     const GoldenResult result = check_golden_file(frame, "golden/title.png");
//     if (!result.passed) { std::puts(result.message.c_str()); }
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <psxworld/golden/pictures/picture.hpp>

namespace psx::golden {

struct GoldenResult {
    bool passed = false;
    std::string message;
};

/// Compares as compare() does. A failure leaves NAME-actual.png and NAME-difference.png beside NAME.png, and a pass
/// removes them. With PSXWORLD_UPDATE_GOLDEN=1 in the environment a file that is missing or differs is written anew.
GoldenResult check_golden_file(const Picture& actual, const std::filesystem::path& file);

/// Writes `stem`-actual.png and, if there is an expected picture, `stem`-expected.png and `stem`-difference.png.
void write_evidence(const std::filesystem::path& stem, const std::optional<Picture>& expected, const Picture& actual);
/// Whether write_evidence() gives such names.
bool is_evidence(const std::filesystem::path& file);

}  // namespace psx::golden
