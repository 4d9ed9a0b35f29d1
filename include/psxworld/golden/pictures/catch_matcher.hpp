// A Catch2 matcher, for versions 2 and 3:
//
//     CHECK_THAT(frame, psx::golden::matches_golden("golden/title.png"));
//
// Run the tests with PSXWORLD_UPDATE_GOLDEN=1 to write the files. golden_file.hpp has the details.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include <psxworld/golden/pictures/golden_file.hpp>

#if __has_include(<catch2/matchers/catch_matchers.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
namespace psx::golden {
using PictureMatcher = Catch::Matchers::MatcherBase<Picture>;
}
#else
#include <catch2/catch.hpp>
namespace psx::golden {
using PictureMatcher = Catch::MatcherBase<Picture>;
}
#endif

namespace psx::golden {

class GoldenMatcher : public PictureMatcher {
public:
    explicit GoldenMatcher(std::filesystem::path file) : file_(std::move(file)) {}

    bool match(const Picture& actual) const override {
        result_ = check_golden_file(actual, file_);
        return result_.passed;
    }
    std::string describe() const override { return "matches " + result_.message; }

private:
    std::filesystem::path file_;
    mutable GoldenResult result_ = {false, file_.string()};
};

inline GoldenMatcher matches_golden(std::filesystem::path file) { return GoldenMatcher(std::move(file)); }

}  // namespace psx::golden

template <>
struct Catch::StringMaker<psx::golden::Picture> {
    static std::string convert(const psx::golden::Picture& picture) {
        return "a picture of " + std::to_string(picture.width) + " x " + std::to_string(picture.height);
    }
};
