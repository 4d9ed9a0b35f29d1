#include "golden/pictures/compare_files.hpp"

#include <fmt/format.h>

#include <psxworld/golden/pictures/png.hpp>
#include "golden/pictures/differences.hpp"
#include "golden/pictures/frame_search.hpp"
#include "golden/pictures/png_file.hpp"
#include "golden/pictures/screenshot.hpp"

namespace psx::golden {
namespace {

constexpr PictureNames kFileNames = {"A", "B"};

/// The result of comparing two pictures with their top left corners together.
FileComparison report_in_place(const Rows& first, const Rows& second, const PixelMatcher& matcher,
                               const Comparison& comparison, const CompareOptions& options) {
    FileComparison result{comparison.matches(), comparison.summary + "\n"};
    if (options.want_difference) {
        result.difference_png = encode_opaque_png(difference_rows(first, second, matcher));
    }
    return result;
}

/// `both_ours`: both pictures hold halfwords, so neither is a screenshot, and a change of size is a real change.
FileComparison report_screenshot(const ScreenshotMatch& match, bool both_ours, const CompareOptions& options) {
    FileComparison result{match.overlap.count == 0, match.placement + "\n"};
    std::string objection = match.unchecked;
    if (objection.empty() && both_ours) {
        objection = "the sizes differ, and both pictures are frames that psxworld wrote";
    }
    if (result.passed && !objection.empty() && !options.overlap_only) {
        result.passed = false;
        result.report +=
            fmt::format("the pixels that both show are equal, but {}; --overlap accepts that\n", objection);
    } else {
        result.report += match.overlap.summary + "\n";
        if (!match.unchecked.empty()) {
            result.report += fmt::format("not compared: {}\n", match.unchecked);
        }
    }
    if (options.want_difference) {
        result.difference_png = encode_png(match.difference);
    }
    return result;
}

FileComparison compare_pictures(const Picture& first, const Picture& second, const CompareOptions& options) {
    const Rows first_rows = rows_of(first);
    const Rows second_rows = rows_of(second);
    const PixelMatcher matcher(first_rows, second_rows);
    const Comparison in_place = compare_rows(first_rows, second_rows, matcher, kFileNames);
    std::optional<ScreenshotMatch> match;
    if (!in_place.matches()) {
        match = match_screenshot(first, second, kFileNames);
    }
    if (match && in_place.same_size && (!match->moved || match->overlap.count >= in_place.count)) {
        match.reset();
    }
    if (match && (!in_place.same_size || options.overlap_only)) {
        return report_screenshot(
            *match, first.format == PixelFormat::kHalfword && second.format == PixelFormat::kHalfword, options);
    }
    FileComparison result = report_in_place(first_rows, second_rows, matcher, in_place, options);
    if (match) {
        result.report += fmt::format("{}; there {} pixels differ. --overlap compares the pictures that way\n",
                                     match->placement, match->overlap.count);
    } else if (!in_place.same_size) {
        result.report += "neither picture was found in the other, at any offset or whole-number scale\n";
    }
    return result;
}

}  // namespace

FileComparison compare_png_files(const std::filesystem::path& first, const std::filesystem::path& second,
                                 const CompareOptions& options) {
    const std::vector<std::uint8_t> first_bytes = read_png_bytes(first);
    const PngFile first_file(first_bytes, first.string());
    const std::vector<std::uint8_t> second_bytes = read_png_bytes(second);
    const PngFile second_file(second_bytes, second.string());

    FileComparison result;
    if (std::min(first_file.pixel_count(), second_file.pixel_count()) > kMaxFramePixels) {
        const Rows first_rows = first_file.rows();
        const Rows second_rows = second_file.rows();
        const PixelMatcher matcher(first_rows, second_rows);
        result = report_in_place(first_rows, second_rows, matcher,
                                 compare_rows(first_rows, second_rows, matcher, kFileNames), options);
    } else {
        const Picture first_picture = first_file.decode();
        result = compare_pictures(first_picture, second_file.decode(), options);
    }
    const auto warn = [&](const std::filesystem::path& path, const PngFile& file) {
        for (const std::string& chunk : file.damaged_chunks()) {
            result.warnings.push_back(fmt::format(
                "{}: chunk {} has a wrong checksum; the pixels do not depend on that chunk", path.string(), chunk));
        }
    };
    warn(first, first_file);
    warn(second, second_file);
    return result;
}

}  // namespace psx::golden
