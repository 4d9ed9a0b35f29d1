#include "golden/sets/evidence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include "platform/files/file_io.hpp"
#include "platform/files/folders.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/text.hpp"
#include "platform/files/written_files.hpp"

namespace psx::golden {
namespace {

std::string picture_name(const Exhibit& exhibit, std::string_view role) {
    return fmt::format("{}-{}.png", exhibit.name, role);
}

std::string findings_text(const Verdict& verdict) {
    std::string text = fmt::format("{}\n", fmt::join(verdict.findings, "\n"));
    for (const Exhibit& exhibit : verdict.exhibits) {
        text += fmt::format("\n{}: {}\n", exhibit.name, exhibit.caption);
        if (!exhibit.packets_heading.empty()) {
            text += fmt::format("{}\n{}\n", exhibit.packets_heading, fmt::join(exhibit.packets, "\n"));
        }
    }
    return files::printable_lines(text);
}

}  // namespace

void leave_evidence(const std::filesystem::path& out, Verdict& verdict) {
    const std::filesystem::path folder = out / verdict.name;
    files::WrittenFiles written(folder);
    written.remove_unchanged();
    const auto leave = [&](const std::string& name, const auto& contents) {
        files::write_file(folder / name, contents);
        written.add(name);
    };
    if (!verdict.passed()) {
        leave("findings.txt", findings_text(verdict));
    }
    for (Exhibit& exhibit : verdict.exhibits) {
        leave(picture_name(exhibit, "actual"), encode_png(exhibit.actual));
        if (exhibit.expected) {
            leave(picture_name(exhibit, "expected"), encode_png(*exhibit.expected));
            leave(picture_name(exhibit, "difference"),
                  encode_png(difference_picture(*exhibit.expected, exhibit.actual)));
            exhibit.expected = Picture();
        }
        exhibit.actual = Picture();
    }
    written.save();
    if (std::error_code holds_other_files; is_directory(files::own_status(folder))) {
        std::filesystem::remove(folder, holds_other_files);
    }
}

Exhibit with_pictures(const std::filesystem::path& out, const Verdict& verdict, Exhibit exhibit) {
    const files::ReadingOwnFiles own;
    exhibit.actual = read_png(out / verdict.name / picture_name(exhibit, "actual"));
    if (exhibit.expected) {
        exhibit.expected = read_png(out / verdict.name / picture_name(exhibit, "expected"));
    }
    return exhibit;
}

}  // namespace psx::golden
