#include "tests/world/routines/checker/case_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "platform/files/file_io.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::routines {
namespace {

Routine routine_of(const std::filesystem::path& path) {
    const std::string name = files::lower_case(path.stem().string());
    std::vector<std::string> names;
    for (const Routine& routine : all_routines()) {
        if (routine.name == name) {
            return routine;
        }
        names.emplace_back(routine.name);
    }
    throw std::runtime_error(fmt::format("{}: the file's name must be that of a routine, and none is called {}{}",
                                         path.string(), files::in_quotes(name), files::did_you_mean(name, names)));
}

}  // namespace

CaseFile read_case_file(const std::filesystem::path& path) {
    constexpr std::uint64_t kLargestFile = 256U << 20;
    std::istringstream text(files::read_text(path, kLargestFile));
    CaseFile file = {routine_of(path)};
    std::size_t number = 0;
    for (std::string line; std::getline(text, line);) {
        Case found = {++number};
        for (const std::string_view word : files::split_words(std::string_view(line).substr(0, line.find('#')))) {
            const std::optional<std::int64_t> value = files::parse_integer(word);
            if (!value) {
                throw std::runtime_error(
                    fmt::format("{}:{}: {} is not a number", path.string(), number, files::in_quotes(word)));
            }
            found.numbers.push_back(*value);
        }
        if (!found.numbers.empty()) {
            file.cases.push_back(std::move(found));
        }
    }
    if (file.cases.empty()) {
        throw std::runtime_error(fmt::format("{}: the file holds no case", path.string()));
    }
    return file;
}

std::optional<std::string> find_difference(const Routine& routine, const Numbers& numbers) {
    Inputs inputs(numbers);
    const Numbers ours = routine.run(inputs);
    const std::span<const std::int64_t> expected = inputs.rest();
    const auto [got, wanted] = std::mismatch(ours.begin(), ours.end(), expected.begin(), expected.end());
    if (got != ours.end() && wanted != expected.end()) {
        return fmt::format("result {} is {}, but should be {}", got - ours.begin() + 1, *got, *wanted);
    }
    if (ours.size() != expected.size()) {
        return fmt::format("there are {} results, but there should be {}", ours.size(), expected.size());
    }
    return std::nullopt;
}

}  // namespace psx::routines
