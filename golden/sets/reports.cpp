#include "golden/sets/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/base64.h>
#include <algorithm>
#include <numeric>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include "golden/sets/evidence.hpp"
#include "golden/sets/report_page.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/text.hpp"

namespace psx::golden {
namespace {

using Outcome = Verdict::Outcome;

// Together these keep a page under 20 MB.
constexpr std::size_t kMaxPictureBytes = 12'000'000;
constexpr std::size_t kMaxFindingBytes = 3'000'000;
constexpr std::size_t kMaxTableBytes = 3'000'000;
constexpr std::size_t kMaxFailuresWithPictures = 50;
constexpr std::size_t kMaxBytesOfOneFailure = 20'000;
constexpr std::size_t kMaxHeadlineBytes = 400;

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
    return verdict.passed() ? ""
                            : std::string_view(verdict.findings.front())
                                  .substr(0, std::min(verdict.findings[0].find('\n'), kMaxHeadlineBytes));
}

std::string html_findings(const Verdict& verdict) {
    std::string html = fmt::format("<h2>{}</h2>\n", escaped(verdict.name));
    for (const std::string& finding : verdict.findings) {
        if (html.size() > kMaxBytesOfOneFailure) {
            return html + "<p>The rest is in findings.txt.</p>\n";
        }
        html += fmt::format("<pre class=\"finding\">{}{}</pre>\n",
                            escaped(std::string_view(finding).substr(0, kMaxBytesOfOneFailure)),
                            finding.size() > kMaxBytesOfOneFailure ? "... (the rest is in findings.txt)" : "");
    }
    return html;
}

/// All of the verdict's exhibits, or none if they need more than `room` bytes. After that, `room` is 0.
std::string html_exhibits(const Verdict& verdict, const std::filesystem::path& out, std::size_t& room) {
    std::string html;
    for (std::size_t i = 0; i < verdict.exhibits.size() && html.size() < room; ++i) {
        html += html_exhibit(with_pictures(out, verdict, verdict.exhibits[i]));
    }
    const bool fits = html.size() < room;
    room = fits ? room - html.size() : 0;
    return fits ? html : "";
}

/// The first `linked` verdicts have sections of their own.
std::string html_table(std::span<const Verdict* const> order, std::size_t linked, const std::filesystem::path& out) {
    std::string html = "<table>\n<tr><th>Result</th><th>Name</th><th>Frames</th><th>First difference</th></tr>\n";
    std::size_t row = 0;
    for (; row < order.size() && html.size() < kMaxTableBytes; ++row) {
        const Verdict& verdict = *order[row];
        const std::string name = escaped(verdict.name);
        html += fmt::format("<tr><td class=\"{0}\">{0}</td><td>{1}</td><td>{2}</td><td>{3}</td></tr>\n",
                            outcome_name(verdict.outcome),
                            row < linked ? fmt::format("<a href=\"#failure-{}\">{}</a>", row, name) : name,
                            verdict.frames, escaped(headline(verdict)));
    }
    html += "</table>\n";
    if (row < order.size()) {
        html += fmt::format("<p>{} more members are not listed. Every failure has a folder in {}</p>\n",
                            order.size() - row, escaped(out.generic_string()));
    }
    return html;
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

void write_html(const std::filesystem::path& path, std::string_view set, std::span<const Verdict> verdicts,
                const std::filesystem::path& out) {
    std::vector<const Verdict*> order(verdicts.size());
    std::ranges::transform(verdicts, order.begin(), [](const Verdict& verdict) { return &verdict; });
    std::ranges::stable_sort(order, {}, &Verdict::outcome);

    std::string sections;
    std::size_t shown = 0;
    std::size_t room_for_pictures = kMaxPictureBytes;
    for (std::size_t text_bytes = 0; shown < order.size() && !order[shown]->passed() && text_bytes < kMaxFindingBytes;
         ++shown) {
        const Verdict& verdict = *order[shown];
        const std::string findings = html_findings(verdict);
        const std::string exhibits =
            shown < kMaxFailuresWithPictures ? html_exhibits(verdict, out, room_for_pictures) : "";
        const std::string place =
            exhibits.empty()
                ? fmt::format("<p>The {} in {}</p>\n", verdict.exhibits.empty() ? "whole text is" : "pictures are",
                              escaped((out / verdict.name).generic_string()))
                : "";
        sections += fmt::format("<section id=\"failure-{}\">{}{}{}</section>\n", shown, findings, exhibits, place);
        text_bytes += findings.size() + place.size();
    }

    files::AtomicFile file(path);
    file.write(kPageHead);
    file.write(fmt::format("<title>{0}: {1}</title></head>\n<body><h1>{0}</h1>\n<p class=\"tally\">{1}</p>\n",
                           escaped(set), tally(verdicts)));
    file.write(html_table(order, shown, out));
    file.write(sections);
    file.write(kPageScript);
    file.write("</body></html>\n");
    file.commit();
}

bool is_html_report(const std::filesystem::path& path) {
    const files::ReadingOwnFiles may_be_replaced;
    const std::string_view head = kPageHead.substr(0, kPageHead.find("<style>"));
    std::string start(head.size(), 0);
    return std::filesystem::is_regular_file(path) &&
           files::InputFile(path).read({reinterpret_cast<std::uint8_t*>(start.data()), start.size()}) > 0 &&
           start == head;
}

std::filesystem::path default_report(const std::filesystem::path& out) {
    std::filesystem::path path = out / "report.html";
    for (int number = 2; std::filesystem::exists(path) && !is_html_report(path); ++number) {
        path = out / fmt::format("report-{}.html", number);
    }
    return path;
}

}  // namespace psx::golden
