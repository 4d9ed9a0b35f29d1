#include "golden/sets/reports.hpp"

#include <fmt/format.h>
#include <nettle/base64.h>
#include <algorithm>
#include <numeric>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/golden_file.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include "golden/sets/report_page.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/text.hpp"

namespace psx::golden {
namespace {

using Outcome = Verdict::Outcome;

/// For the text and the quoted attributes of both XML and HTML.
std::string escaped(std::string_view text) {
    std::string result;
    for (;;) {
        const std::size_t end = text.find('\n');
        for (const char c : files::printable(text.substr(0, end))) {
            if (std::string_view("<>&\"'").find(c) != std::string_view::npos) {
                result += fmt::format("&#{};", static_cast<int>(c));
            } else {
                result += c;
            }
        }
        if (end == std::string_view::npos) {
            return result;
        }
        result += '\n';
        text.remove_prefix(end + 1);
    }
}

std::string base64(std::span<const std::uint8_t> bytes) {
    std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), 0);
    base64_encode_raw(text.data(), bytes.size(), bytes.data());
    return text;
}

/// A script sees only a picture's colors, so the mask bit of a halfword travels in the lowest bit of blue.
std::string html_picture(std::string_view role, const Picture& picture) {
    const bool halfwords = picture.format == PixelFormat::kHalfword;
    Picture shown = picture;
    shown.format = PixelFormat::kRgba;
    for (int y = 0; halfwords && y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            shown.at(x, y) = picture.color(x, y).word() | (picture.at(x, y) >> 15) << 16;
        }
    }
    return fmt::format(R"(<figure data-role="{0}"{1}><figcaption>{0}</figcaption><div class="view"><div class="sheet">)"
                       R"(<img alt="{0}" draggable="false" src="data:image/png;base64,{2}"></div></div></figure>)"
                       "\n",
                       role, halfwords ? " data-halfwords" : "", base64(encode_png(shown)));
}

std::string html_exhibit(const Exhibit& exhibit) {
    std::string first_wrong;
    std::string pictures = html_picture("actual", exhibit.actual);
    if (exhibit.expected) {
        const Comparison comparison = compare(*exhibit.expected, exhibit.actual);
        if (comparison.count > 0) {
            first_wrong = fmt::format(R"( data-x="{}" data-y="{}")", comparison.first_x, comparison.first_y);
        }
        pictures = html_picture("expected", *exhibit.expected) + pictures +
                   html_picture("difference", difference_picture(*exhibit.expected, exhibit.actual));
    }
    std::string html = fmt::format("<div class=\"exhibit\"{}><h3>{}</h3>\n{}<div class=\"pictures\">\n{}</div>\n",
                                   first_wrong, escaped(exhibit.caption), kExhibitControls, pictures);
    if (!exhibit.packets_heading.empty()) {
        html += fmt::format("<h4>{}</h4>\n<ol class=\"packets\">\n", escaped(exhibit.packets_heading));
        for (const std::string& packet : exhibit.packets) {
            html += fmt::format("<li><pre>{}</pre></li>\n", escaped(packet));
        }
        html += "</ol>\n";
    }
    return html + "</div>\n";
}

std::string_view outcome_name(Outcome outcome) {
    if (outcome == Outcome::kBadInput) {
        return "error";
    }
    return outcome == Outcome::kFailed ? "failed" : "passed";
}

std::string_view headline(const Verdict& verdict) {
    return verdict.passed() ? "" : std::string_view(verdict.findings.front()).substr(0, verdict.findings[0].find('\n'));
}

std::ptrdiff_t count_of(std::span<const Verdict> verdicts, Outcome outcome) {
    return std::ranges::count(verdicts, outcome, &Verdict::outcome);
}

}  // namespace

std::string tally(std::span<const Verdict> verdicts) {
    const std::ptrdiff_t passed = count_of(verdicts, Outcome::kPassed);
    return fmt::format("{} passed, {} failed", passed, std::ssize(verdicts) - passed);
}

void write_junit(const std::filesystem::path& path, std::string_view set, std::span<const Verdict> verdicts) {
    const std::string totals =
        fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", escaped(set), verdicts.size(),
                    count_of(verdicts, Outcome::kFailed), count_of(verdicts, Outcome::kBadInput),
                    std::accumulate(verdicts.begin(), verdicts.end(), 0.0,
                                    [](double sum, const Verdict& verdict) { return sum + verdict.seconds; }));
    files::AtomicFile file(path);
    file.write(fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n<testsuite {0}>\n", totals));
    for (const Verdict& verdict : verdicts) {
        file.write(fmt::format(R"(<testcase classname="golden" name="{}" time="{:.3f}">)", escaped(verdict.name),
                               verdict.seconds));
        if (!verdict.passed()) {
            file.write(fmt::format(
                "\n<{0} message=\"{1}\">{2}</{0}>\n", verdict.outcome == Outcome::kFailed ? "failure" : "error",
                escaped(headline(verdict)), escaped(fmt::format("{}", fmt::join(verdict.findings, "\n")))));
        }
        file.write("</testcase>\n");
    }
    file.write("</testsuite>\n</testsuites>\n");
    file.commit();
}

void write_html(const std::filesystem::path& path, std::string_view set, std::span<const Verdict> verdicts) {
    std::vector<const Verdict*> order(verdicts.size());
    std::ranges::transform(verdicts, order.begin(), [](const Verdict& verdict) { return &verdict; });
    std::ranges::stable_sort(order, {}, &Verdict::outcome);

    files::AtomicFile file(path);
    file.write(kPageHead);
    file.write(
        fmt::format("<title>{0}: {1}</title></head>\n<body><h1>{0}</h1>\n<p class=\"tally\">{1}</p>\n<table>\n"
                    "<tr><th>Result</th><th>Name</th><th>Frames</th><th>First difference</th></tr>\n",
                    escaped(set), tally(verdicts)));
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Verdict& verdict = *order[i];
        const std::string name = escaped(verdict.name);
        file.write(fmt::format("<tr><td class=\"{0}\">{0}</td><td>{1}</td><td>{2}</td><td>{3}</td></tr>\n",
                               outcome_name(verdict.outcome),
                               verdict.passed() ? name : fmt::format("<a href=\"#failure-{}\">{}</a>", i, name),
                               verdict.frames, escaped(headline(verdict))));
    }
    file.write("</table>\n");
    for (std::size_t i = 0; i < order.size() && !order[i]->passed(); ++i) {
        file.write(fmt::format("<section id=\"failure-{}\"><h2>{}</h2>\n", i, escaped(order[i]->name)));
        for (const std::string& finding : order[i]->findings) {
            file.write(fmt::format("<pre class=\"finding\">{}</pre>\n", escaped(finding)));
        }
        for (const Exhibit& exhibit : order[i]->exhibits) {
            file.write(html_exhibit(exhibit));
        }
        file.write("</section>\n");
    }
    file.write(kPageScript);
    file.write("</body></html>\n");
    file.commit();
}

bool is_html_report(const std::filesystem::path& path) {
    const files::ReadingOwnFiles may_be_replaced;
    const std::string_view head = kPageHead.substr(0, kPageHead.find("<style>"));
    return std::filesystem::is_regular_file(path) && ByteSource(path).peek(head.size()).starts_with(head);
}

void leave_pictures(const std::filesystem::path& out, const Verdict& verdict) {
    const std::filesystem::path folder = out / verdict.name;
    if (std::filesystem::is_directory(folder)) {
        for (const std::filesystem::directory_entry& file : std::filesystem::directory_iterator(folder)) {
            if (is_evidence(file.path())) {
                std::filesystem::remove(file.path());
            }
        }
        std::error_code holds_other_files;
        std::filesystem::remove(folder, holds_other_files);
    }
    for (const Exhibit& exhibit : verdict.exhibits) {
        write_evidence(folder / exhibit.name, exhibit.expected, exhibit.actual);
    }
}

}  // namespace psx::golden
