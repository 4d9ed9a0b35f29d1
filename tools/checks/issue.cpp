#include "tools/checks/issue.hpp"

#include <fmt/format.h>
#include <map>
#include <string_view>
#include <tuple>

#include "world/data/diagnostic.hpp"

namespace psx::checks {
namespace {

const char* entry_name(const Subject& subject) {
    using enum world::Section;
    if (subject.file != world::GameFile::kWmset) {
        return subject.file == world::GameFile::kWmx ? "block" : "cell";
    }
    switch (static_cast<world::Section>(subject.part)) {
        case kTexts:
        case kPlaceNames:
            return "string";
        case kWorldPictures:
        case kRoadPictures:
        case kVariantPictures:
        case kModelPictures:
            return "picture";
        default:
            return "record";
    }
}

}  // namespace

std::string Subject::describe() const {
    std::string text = part == kWhole ? "" : fmt::format("{} {}", world::part_name(file), part);
    text += entry == kWhole ? "" : fmt::format(", {} {}", entry_name(*this), entry);
    text += triangle == kWhole ? "" : fmt::format(", triangle {}", triangle);
    return offset ? fmt::format("{}, offset {:#x}", text, *offset) : text;
}

Issues summarize(const Issues& issues) {
    Issues kept;
    std::vector<std::size_t> repeats;
    std::map<std::tuple<world::GameFile, int, std::string_view>, std::size_t> first_of;
    for (const Issue& issue : issues) {
        // The issues of wmset and rail.obj are few, and each is a different line to mend.
        const bool recurs = issue.subject.file == world::GameFile::kWmx || issue.subject.file == world::GameFile::kTexl;
        const auto [first, is_new] =
            first_of.try_emplace({issue.subject.file, issue.subject.part, issue.cause}, kept.size());
        if (is_new || !recurs) {
            kept.push_back(issue);
            repeats.push_back(0);
        } else {
            ++repeats[first->second];
        }
    }
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (repeats[i] != 0) {
            kept[i].cause +=
                fmt::format(" (and {} more in this {})", repeats[i], world::part_name(kept[i].subject.file));
        }
    }
    return kept;
}

Issues new_issues(const Issues& before, const Issues& after) {
    const auto key_of = [](const Issue& issue) {
        Subject subject = issue.subject;
        subject.offset.reset();
        return std::pair<Subject, std::string_view>(subject, issue.cause);
    };
    std::map<std::pair<Subject, std::string_view>, int> known;
    for (const Issue& issue : before) {
        ++known[key_of(issue)];
    }
    Issues added;
    for (const Issue& issue : after) {
        if (--known[key_of(issue)] < 0) {
            added.push_back(issue);
        }
    }
    return added;
}

}  // namespace psx::checks
