// A scenario's [start], and the options that change it.
#include "tests/golden/recordings/fixtures.hpp"
#include "tests/support/catch.hpp"

namespace psx::test {
namespace {

struct FirstFrame {
    explicit FirstFrame(const std::string& start, std::vector<std::string> options = {}) {
        const TempDir dir;
        options.insert(options.begin(),
                       {"render", saved(dir / "a.toml", "frames = 1\n[start]\n" + start), "--out", dir / "out"});
        const Outcome outcome = psxworld(options);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        warnings = outcome.err;
        state = content_of(dir / "out/state.jsonl");
    }

    int player(const std::string& field) const {
        const std::string object = state.substr(state.find("\"player\""));
        return std::stoi(object.substr(object.find(':', object.find('"' + field + '"')) + 1));
    }

    std::string warnings, state;
};

}  // namespace

TEST_CASE("a start in a train or a boat is on its ride") {
    for (const auto& [name, code] : {std::pair<std::string, int>{"train", 16}, {"boat", 65}}) {
        const FirstFrame ride("place = '" + name + "'");
        for (const FirstFrame& frame : {FirstFrame("vehicle = '" + name + "'"), FirstFrame("", {"--vehicle", name})}) {
            CHECK(frame.player("vehicle") == code);
            CHECK(frame.player("x") == ride.player("x"));
            CHECK(frame.warnings.empty());
        }
    }
}

TEST_CASE("a start changes only the parts of the pose that are given") {
    const FirstFrame usual("");
    const FirstFrame moved(fmt::format("x = {}", usual.player("x") + 40));
    CHECK(moved.player("x") == usual.player("x") + 40);
    CHECK(moved.player("y") == usual.player("y"));
    for (const FirstFrame& turned : {FirstFrame("heading = 1000"), FirstFrame("", {"--heading", "01000"})}) {
        CHECK(turned.player("heading") == 1000);
        CHECK(turned.player("x") == usual.player("x"));
        CHECK(turned.player("y") == usual.player("y"));
    }
}

TEST_CASE("a start that will not go as expected gets a warning") {
    const auto [start, warning] = GENERATE(table<std::string, std::string>({
        {"rules = 9", "rules = 9 has no meaning; the values are retail (0) and reference (1)"},
        {"camera = 2", "camera = 2 has no meaning; the values are 0 and 1"},
        {"map = 200", "map = 200 has no meaning"},
        {"mode = 1", "mode = 1 has no meaning"},
        {"vehicle = 200", "vehicle = 200 has no meaning"},
        {"x = 40000\ny = 0", "cannot be walked on"},
        {"rules = 'reference'", "written for the retail rules"},
        {"place = 'start'\nvehicle = 'train'", "starts on foot"},
        {"place = 'train'\nheading = 5", "give both x and y"},
    }));
    CAPTURE(start);
    CHECK(contains(FirstFrame(start).warnings, warning));
    CHECK(contains(FirstFrame("", {"--set", "camera=2"}).warnings, "camera = 2 has no meaning"));
}

TEST_CASE("a slip in a scenario is named, and its text cannot drive the terminal") {
    const TempDir dir;
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"about = \u201Chello\u201D", "curly (smart) quotes"},
        {"[start]\nx = \u22125", "a typographic dash"},
        {"version = \"1\"", "without quotes: version = 1"},
        {"frames = \"5\"", "without quotes"},
        {"[start]\nvehicle = car", "text needs quotes"},
        {"[start]\nencounters = False", "true and false in lower case"},
        {"[start]\nvehicel = 'car'", "did you mean 'vehicle'?"},
        {R"("\u001B[2J" = 1)", "'?[2j' is not one of"},
    }));
    const Outcome outcome = psxworld({"render", saved(dir / "a.toml", text), "--out", dir / "out"});
    INFO(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, message));
}

}  // namespace psx::test
