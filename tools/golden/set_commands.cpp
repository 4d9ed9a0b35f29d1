// psxworld golden check, golden update
#include <fmt/format.h>
#include <algorithm>
#include <memory>

#include "golden/sets/golden_set.hpp"
#include "golden/sets/reports.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"
#include "tools/golden/commands.hpp"

namespace psx::cli {
namespace {

constexpr int kMostJobs = 1024;

struct SetArguments {
    std::filesystem::path set;
    int jobs = 0;
    GameArguments game;
    RasterizerArgument rasterizer;

    std::optional<std::string> shard;
    std::filesystem::path out = "golden-failures";
    std::optional<std::filesystem::path> junit, html;

    void add_to(Command& command) {
        command.input("DIR", set, "A folder of scenarios, streams and dumps, or one of them").required();
        command.option("--jobs", jobs, "How many run at a time; one a core by default").between(1, kMostJobs);
        game.add_to(command);
        rasterizer.add_to(command);
    }
};

/// `game` keeps the game, which is opened only if a member needs it.
golden::SetOptions set_options(const SetArguments& arguments, std::optional<game::Game>& game) {
    return {.jobs = static_cast<unsigned>(arguments.jobs),
            .gpu = arguments.rasterizer.options(),
            .places = places(),
            .open_game = [&]() -> const game::Game& { return game.emplace(arguments.game.open()); },
            .on_bad_input = files::print_error};
}

golden::GoldenSet find_set(const std::filesystem::path& path) {
    golden::GoldenSet set = golden::GoldenSet::find(path);
    std::ranges::for_each(set.warnings, files::print_warning);
    return set;
}

void keep_shard(golden::GoldenSet& set, const std::string& shard) {
    const std::vector<std::string_view> parts = files::split_words(shard, "/ ");
    const auto number = [&](std::size_t i) { return files::parse_number<std::uint32_t>(parts[i]).value_or(0); };
    if (parts.size() != 2 || number(0) < 1 || number(0) > number(1)) {
        throw std::invalid_argument(
            fmt::format("--shard: {} is not I/N with I from 1 to N, such as 2/4", files::in_quotes(shard)));
    }
    set.keep_shard(number(0), number(1));
}

std::string indented(const std::vector<std::string>& paragraphs) {
    std::string text;
    for (const std::string& paragraph : paragraphs) {
        for (const std::string_view line : files::split_words(paragraph, "\n")) {
            text += fmt::format("    {}\n", line);
        }
    }
    return text;
}

void print_verdict(const golden::Verdict& verdict, const std::filesystem::path& out) {
    std::string text = fmt::format("{} {}\n", verdict.passed() ? "ok  " : "FAIL", files::printable(verdict.name));
    // Bad input has been reported on standard error.
    if (verdict.outcome != golden::Verdict::Outcome::kBadInput) {
        text += indented(verdict.findings) + indented(verdict.notes) + indented(verdict.remarks);
    }
    if (!verdict.exhibits.empty()) {
        text += indented({"pictures: " + (out / verdict.name).string()});
    }
    files::print_lines(text);
}

ExitStatus check_golden_set(const SetArguments& arguments) {
    golden::GoldenSet set = find_set(arguments.set);
    if (arguments.shard) {
        keep_shard(set, *arguments.shard);
    }
    std::optional<game::Game> game;
    const std::vector<golden::Verdict> verdicts =
        golden::check_set(set, set_options(arguments, game), arguments.out,
                          [&](const golden::Verdict& verdict) { print_verdict(verdict, arguments.out); });

    const bool passed = std::ranges::all_of(verdicts, &golden::Verdict::passed);
    const std::string title = arguments.set.string() + (arguments.shard ? ", shard " + *arguments.shard : "");
    if (arguments.junit) {
        golden::write_junit(*arguments.junit, title, verdicts);
    }
    // The report of an earlier failure is brought up to date, so that nobody is misled by it.
    const std::filesystem::path html = arguments.html ? *arguments.html : golden::default_report(arguments.out);
    if (arguments.html || !passed || golden::is_html_report(html)) {
        golden::write_html(html, title, verdicts, arguments.out);
    }
    if (!passed) {
        files::print_lines(fmt::format("report: {}\n", html.string()));
    }
    fmt::print("{}\n", golden::tally(verdicts));
    const bool bad_input =
        std::ranges::count(verdicts, golden::Verdict::Outcome::kBadInput, &golden::Verdict::outcome) > 0;
    return bad_input ? ExitStatus::kBadInput : status_of(passed);
}

ExitStatus update_golden_set(const SetArguments& arguments) {
    using enum golden::Update::Kind;
    constexpr std::array<std::string_view, 4> kWords = {"unchanged", "added", "changed", "still failing"};
    const golden::GoldenSet set = find_set(arguments.set);
    std::optional<game::Game> game;
    const std::vector<golden::Update> updates = golden::update_set(set, set_options(arguments, game));
    for (const golden::Update& update : updates) {
        if (update.kind != kUnchanged) {
            files::print_lines(fmt::format("{} {}\n{}", kWords[static_cast<std::size_t>(update.kind)],
                                           files::printable(update.name), indented(update.details)));
        }
    }
    const auto count = [&](golden::Update::Kind kind) {
        return std::ranges::count(updates, kind, &golden::Update::kind);
    };
    fmt::print("{} added, {} changed, {} unchanged{}\n", count(kAdded), count(kChanged), count(kUnchanged),
               count(kStillFailing) > 0 ? fmt::format(", {} still failing", count(kStillFailing)) : "");
    return status_of(count(kStillFailing) == 0);
}

}  // namespace

void add_set_commands(Command& golden) {
    auto arguments = std::make_shared<SetArguments>();
    Command check = golden.command("check", "Hold every scenario, stream and dump under DIR to its golden data");
    arguments->add_to(check);
    check.option("--shard", arguments->shard, "Only the I-th of N parts of the set, from 1").value_name("I/N");
    check.output_folder("--out", arguments->out, "Where failures leave pictures and a report (golden-failures)");
    check.output_file("--html", arguments->html, "Write the report here, whatever the result")
        .endings({".html", ".htm"});
    check.output_file("--junit", arguments->junit, "Write JUnit XML").endings({".xml"});
    check.runs([arguments] { return check_golden_set(*arguments); });

    Command update = golden.command("update", "Store what they give now as their golden data, and say what changed");
    arguments->add_to(update);
    update.runs([arguments] { return update_golden_set(*arguments); });
}

}  // namespace psx::cli
