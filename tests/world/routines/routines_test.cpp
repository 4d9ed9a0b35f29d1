#include <algorithm>
#include <fstream>

#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/locations.hpp"
#include "tests/world/routines/checker/case_file.hpp"

namespace psx::routines {
namespace {

std::vector<std::filesystem::path> case_files(const char* folder) {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::directory_iterator(test::shared_dir() / "game" / folder)) {
        paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
    REQUIRE(!paths.empty());
    return paths;
}

void check_every_case(const char* folder) {
    std::vector<std::string> command = {CHECK_ROUTINES};
    std::size_t cases = 0;
    for (const std::filesystem::path& path : case_files(folder)) {
        command.push_back(path.string());
        cases += read_case_file(path).cases.size();
    }
    const test::Outcome outcome = test::run(command);
    CHECK(outcome.out + outcome.err == std::to_string(cases) + " passed, 0 failed\n");
    CHECK(outcome.status == 0);
}

/// How many numbers at the end of a case the adapter leaves to be compared.
std::size_t result_count(const Routine& routine, const Numbers& numbers) {
    Inputs inputs(numbers);
    routine.run(inputs);
    return inputs.rest().size();
}

/// In this file each vertex is followed by its three results, so inputs lie among the columns that are compared.
bool is_input_among_results(const std::filesystem::path& path, std::size_t index) {
    return path.stem() == "rigid_model_vertices" && index % 6 >= 3;
}

/// In a few cases of each file, changes every result in turn, and leaves the last result out.
void check_every_result_counts(const char* folder) {
    constexpr std::size_t kCasesPerFile = 3;
    for (const std::filesystem::path& path : case_files(folder)) {
        const CaseFile file = read_case_file(path);
        for (std::size_t i = 0; i < kCasesPerFile; ++i) {
            const Case& chosen = file.cases[i * file.cases.size() / kCasesPerFile];
            CAPTURE(path.string(), chosen.line);
            const std::size_t count = result_count(file.routine, chosen.numbers);
            REQUIRE(count != 0);
            for (std::size_t index = 0; index < count; ++index) {
                Numbers changed = chosen.numbers;
                ++changed[changed.size() - count + index];
                if (!is_input_among_results(path, index) && !find_difference(file.routine, changed)) {
                    FAIL_CHECK("a change to result " << index + 1 << " goes unnoticed");
                }
            }
            CHECK(find_difference(file.routine, {chosen.numbers.begin(), chosen.numbers.end() - 1}).has_value());
        }
    }
}

test::Outcome check_text(const std::string& name, const std::string& text) {
    const test::TempDir folder;
    const std::filesystem::path path = folder.path() / name;
    std::ofstream(path, std::ios::binary) << text;
    return test::run({CHECK_ROUTINES, path.string()});
}

}  // namespace

TEST_CASE("every case of the game's logic passes") {
    if (test::have_shared()) {
        check_every_case("logic");
    }
}

TEST_CASE("a logic case fails if any one of its results is changed") {
    if (test::have_shared()) {
        check_every_result_counts("logic");
    }
}

TEST_CASE("every case of the game's picture passes") {
    if (test::have_shared()) {
        check_every_case("picture");
    }
}

TEST_CASE("a picture case fails if any one of its results is changed") {
    if (test::have_shared()) {
        check_every_result_counts("picture");
    }
}

TEST_CASE("no logic adapter takes a result for an input") {
    if (!test::have_shared()) {
        return;
    }
    for (const std::filesystem::path& path : case_files("logic")) {
        std::ifstream text(path);
        std::string line;
        while (std::getline(text, line) && !line.starts_with("# outputs:")) {
        }
        const auto named = static_cast<std::size_t>(std::ranges::count(line, ' ') - 1);
        const CaseFile file = read_case_file(path);
        CAPTURE(path.string());
        CHECK(result_count(file.routine, file.cases.front().numbers) == named);
    }
}

TEST_CASE("check_routines counts the cases, and names the line of a failure") {
    const test::Outcome outcome = check_text("Turn.txt", "\xEF\xBB\xBF# a b turn\r\n10 4  6\r\n\r\n 4 10   -5\r\n");
    CHECK(test::contains(outcome.out, "Turn.txt:4: result 1 is -6, but should be -5\n1 passed, 1 failed\n"));
    CHECK(outcome.status == 1);
}

TEST_CASE("check_routines refuses a file that it cannot use") {
    const auto refuses = [](const std::string& name, const std::string& text, const char* cause) {
        const test::Outcome outcome = check_text(name, text);
        return outcome.status == 2 && test::contains(outcome.err, cause);
    };
    CHECK(refuses("trun.txt", "10 4  6\n", "none is called"));
    CHECK(refuses("turn.txt", "# nothing\n", "holds no case"));
    CHECK(refuses("turn.txt", "10 four  6\n", "is not a number"));
    CHECK(refuses("turn.txt", "10\n", "turn.txt:1: the line has too few numbers"));
}

}  // namespace psx::routines
