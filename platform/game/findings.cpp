#include "platform/game/findings.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "platform/files/terminal.hpp"

namespace psx::game {

Finding Finding::of(const files::InputError& error, world::Severity severity) {
    return {severity, error.file(), error.place(), error.cause()};
}

std::string Finding::text() const { return file + ": " + (place.empty() ? "" : place + ": ") + cause; }

void Finding::raise() const { throw files::InputError(file, place, cause); }

void print_finding(const Finding& finding) {
    files::print_error(
        fmt::format("{}: {}", finding.severity == world::Severity::kError ? "error" : "warning", finding.text()));
}

Findings::Findings(FileNames names, std::function<void(const Finding&)> on_new)
    : names_(std::move(names)), on_new_(std::move(on_new)) {}

bool Findings::has_room_for(world::Severity severity) const {
    return findings_.size() < kLimit || (severity == world::Severity::kError && first_error() == nullptr);
}

void Findings::report(const world::Diagnostic& diagnostic) {
    const auto& [severity, file, part, offset, cause] = diagnostic;
    if (!has_room_for(severity) || !seen_.emplace(file, part, offset, cause).second) {
        return;
    }
    const std::string in_part =
        part == world::Diagnostic::kWholeFile ? "" : fmt::format("{} {}, ", world::part_name(file), part);
    add({severity, names_[static_cast<std::size_t>(file)], fmt::format("{}offset {:#x}", in_part, offset), cause});
}

void Findings::add(const Finding& finding) {
    if (has_room_for(finding.severity)) {
        findings_.push_back(finding);
        if (on_new_) {
            on_new_(finding);
        }
    }
}

const Finding* Findings::first_error() const {
    const auto found = std::find_if(findings_.begin(), findings_.end(),
                                    [](const Finding& finding) { return finding.severity == world::Severity::kError; });
    return found == findings_.end() ? nullptr : &*found;
}

void Findings::raise_error() const {
    if (const Finding* error = first_error()) {
        error->raise();
    }
}

}  // namespace psx::game
