#include "golden/recordings/expectations.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/compression.hpp"
#include "platform/files/text.hpp"

namespace psx::golden {
namespace {

/// Carries the expectation out. Empty if it holds.
std::string mismatch_of(const Step& step, gpu::Gpu& gpu) {
    const std::span<const std::uint32_t> words = step.words;
    if (step.kind == Event::Kind::kExpectPixel) {
        const std::uint16_t pixel = gpu.vram().at(static_cast<int>(words[0]), static_cast<int>(words[1]));
        return pixel == words[2]
                   ? ""
                   : fmt::format("({}, {}) is {:04X}, expected {:04X}", words[0], words[1], pixel, words[2]);
    }
    if (step.kind == Event::Kind::kExpectStatus) {
        const std::uint32_t bits = gpu.status() & words[0];
        return bits == words[1]
                   ? ""
                   : fmt::format("GPUSTAT and {:08X} is {:08X}, expected {:08X}", words[0], bits, words[1]);
    }
    const std::uint32_t word = gpu.read();
    return word == words[0] ? "" : fmt::format("GPUREAD is {:08X}, expected {:08X}", word, words[0]);
}

class ExpectationChecker {
public:
    ExpectationChecker(const std::filesystem::path& recording, const gpu::Options& options)
        : player_(recording, options) {}

    void check_lines() {
        while (const Step* step = player_.next()) {
            if (step->is_expectation()) {
                note(*step, mismatch_of(*step, player_.gpu()));
                continue;
            }
            player_.run(*step);
            if (step->kind == Event::Kind::kCase) {
                end_case();
                case_name_ = files::printable(step->text) + ": ";
            } else if (step->kind == Event::Kind::kIgnore) {
                ignore(step->words);
            }
        }
        end_case();
    }

    void check_picture(const std::filesystem::path& path, bool beside_dump) {
        Picture expected = read_png(path);
        Picture actual = vram_picture(player_.gpu().vram());
        if (expected.width != actual.width || expected.height != actual.height) {
            // DuckStation saves a screenshot under the name of each dump.
            if (beside_dump) {
                result_.remark =
                    fmt::format("{} is {} x {}, not the size of VRAM, so it is taken for a screenshot and not compared",
                                files::printable(path.filename().string()), expected.width, expected.height);
                return;
            }
            throw files::InputError(path.string(), "header",
                                    fmt::format("it is {} x {}, but VRAM is {} x {}", expected.width, expected.height,
                                                actual.width, actual.height));
        }
        const std::uint32_t black = expected.format == PixelFormat::kRgba ? Rgba{}.word() : 0;
        for (std::size_t i = 0; i < ignored_.size(); ++i) {
            if (ignored_[i]) {
                expected.pixels[i] = black;
                actual.pixels[i] = 0;
            }
        }
        const Comparison comparison = compare(expected, actual);
        ++(comparison.matches() ? result_.passed : result_.failed);
        if (!comparison.matches()) {
            result_.mismatches.push_back(
                fmt::format("VRAM against {}: {}", files::printable(path.filename().string()), comparison.summary));
            result_.wrong_vram = {std::move(expected), std::move(actual)};
        }
    }

    ExpectationResult take_result() { return std::move(result_); }

private:
    void note(const Step& step, const std::string& mismatch) {
        case_holds_ = case_holds_.value_or(true) && mismatch.empty();
        if (!mismatch.empty() && result_.mismatches.size() < ExpectationResult::kMaxMismatches) {
            result_.mismatches.push_back(fmt::format("{}: {}{}", step.place.text(), case_name_, mismatch));
        }
    }

    void end_case() {
        if (case_holds_.has_value()) {
            ++(*case_holds_ ? result_.passed : result_.failed);
        }
        case_holds_.reset();
    }

    void ignore(std::span<const std::uint32_t> area) {
        ignored_.resize(std::size_t{gpu::kVramWidth} * gpu::kVramHeight);
        const std::uint32_t width = std::min(area[2], gpu::kVramWidth - area[0]);
        for (std::uint32_t y = area[1]; y < std::min<std::uint32_t>(area[1] + area[3], gpu::kVramHeight); ++y) {
            std::fill_n(ignored_.begin() + y * gpu::kVramWidth + area[0], width, true);
        }
    }

    Player player_;
    ExpectationResult result_;
    std::string case_name_;
    /// Nothing until the case has expected something.
    std::optional<bool> case_holds_;
    std::vector<bool> ignored_;
};

}  // namespace

std::filesystem::path picture_beside(const std::filesystem::path& recording) {
    std::filesystem::path name = recording;
    if (compression_by_name(name) != Compression::kNone) {
        name.replace_extension();
    }
    const std::filesystem::path upper_case = std::filesystem::path(name).replace_extension(".PNG");
    name.replace_extension(".png");
    // Where the file system ignores letter case, both names lead to one file, and messages should have the usual name.
    std::error_code absent;
    return std::filesystem::exists(upper_case) && !std::filesystem::equivalent(upper_case, name, absent) ? upper_case
                                                                                                         : name;
}

ExpectationResult check_expectations(const std::filesystem::path& recording, const gpu::Options& options) {
    ExpectationChecker checker(recording, options);
    checker.check_lines();
    if (const std::filesystem::path picture = picture_beside(recording); std::filesystem::exists(picture)) {
        checker.check_picture(picture, uncompressed_extension(recording) == ".psxgpu");
    }
    return checker.take_result();
}

}  // namespace psx::golden
