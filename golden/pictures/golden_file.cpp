#include <psxworld/golden/pictures/golden_file.hpp>

#include <fmt/format.h>
#include <cstdlib>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/platform/files/input_error.hpp>

namespace psx::golden {
namespace {

constexpr std::string_view kExpectedEnding = "-expected.png";
constexpr std::string_view kActualEnding = "-actual.png";
constexpr std::string_view kDifferenceEnding = "-difference.png";
constexpr const char* kUpdateSwitch = "PSXWORLD_UPDATE_GOLDEN";

bool update_wanted() {
    const char* const value = std::getenv(kUpdateSwitch);
    return value != nullptr && std::string_view(value) == "1";
}

std::filesystem::path with_ending(std::filesystem::path stem, std::string_view ending) { return stem += ending; }

}  // namespace

GoldenResult check_golden_file(const Picture& actual, const std::filesystem::path& file) {
    std::optional<Picture> expected;
    GoldenResult result;
    try {
        expected = read_png(file);
        const Comparison comparison = compare(*expected, actual);
        result = {comparison.matches(), fmt::format("{}: {}", file.string(), comparison.summary)};
    } catch (const files::InputError& error) {
        result.message = error.what();
    }
    if (!result.passed && update_wanted()) {
        write_png(file, actual);
        result = {true, result.message + "; written anew"};
    }

    const std::filesystem::path stem = file.parent_path() / file.stem();
    const std::filesystem::path actual_file = with_ending(stem, kActualEnding);
    const std::filesystem::path difference_file = with_ending(stem, kDifferenceEnding);
    std::error_code nothing_left;
    std::filesystem::remove(actual_file, nothing_left);
    std::filesystem::remove(difference_file, nothing_left);
    if (!result.passed) {
        try {
            write_png(actual_file, actual);
            if (expected) {
                write_png(difference_file, difference_picture(*expected, actual));
            }
            result.message +=
                fmt::format("\nSee {}. To accept it, run with {}=1.", actual_file.string(), kUpdateSwitch);
        } catch (const std::exception& error) {
            result.message += fmt::format("\n{}", error.what());
        }
    }
    return result;
}

void write_evidence(const std::filesystem::path& stem, const std::optional<Picture>& expected, const Picture& actual) {
    write_png(with_ending(stem, kActualEnding), actual);
    if (expected) {
        write_png(with_ending(stem, kExpectedEnding), *expected);
        write_png(with_ending(stem, kDifferenceEnding), difference_picture(*expected, actual));
    }
}

bool is_evidence(const std::filesystem::path& file) {
    const std::string name = file.filename().string();
    return name.ends_with(kExpectedEnding) || name.ends_with(kActualEnding) || name.ends_with(kDifferenceEnding);
}

}  // namespace psx::golden
