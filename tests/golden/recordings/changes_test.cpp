// How `gpu diff` pairs the primitives of two frames.
#include "tests/support/catch.hpp"

#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {
namespace {

/// A square of 8 x 8 as a flat quad.
std::string quad_line(std::uint32_t bgr, int x, int y) {
    return fmt::format("gp0 {:X} {:X} {:X} {:X} {:X}\n", 0x28000000 | bgr, xy(x, y), xy(x + 8, y), xy(x, y + 8),
                       xy(x + 8, y + 8));
}

std::string paired(const std::string& before, const std::string& after, const std::vector<std::string>& options = {}) {
    const TempDir dir;
    const std::string opening = "gp0 E3000000 E407FFFF\n";
    std::vector<std::string> arguments{"gpu", "diff", saved(dir / "a", opening + before),
                                       saved(dir / "b", opening + after)};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const std::string out = psxworld(arguments).out;
    return out.substr(std::min(out.find("the primitives of"), out.size()));
}

}  // namespace

TEST_CASE("diff tells a dropped quad from a changed one") {
    const std::string first = quad_line(0xFF, 0, 0), second = quad_line(0xFF, 20, 0), third = quad_line(0xFF, 40, 0);
    const auto [after, counts, change] = GENERATE_COPY(table<std::string, std::string, std::string>({
        {first + third, "1 removed", "removed: frame 0, command 3 (line 3)"},
        {first + quad_line(0xFF, 90, 0) + second + third, "1 added", "added: frame 0, command 3 (line 3)"},
        {first + quad_line(0xFF, 23, 1) + third, "1 moved", "moved by (3, 1): frame 0, command 3"},
        {first + quad_line(0xFF00, 20, 0) + third, "1 recolored", "recolored: frame 0, command 3"},
        {first + quad_line(0xFF00, 22, 0) + third, "1 moved, 1 recolored",
         "moved by (2, 0), recolored: frame 0, command 3"},
        {first + quad_line(0xFF00, 200, 0) + third, "1 added, 1 removed", "removed: frame 0, command 3"},
        {second + third + first, "1 reordered", "reordered: frame 0, command 4"},
        {first + second + "gp0 E6000001\n" + third, "1 with other settings", "with other settings: frame 0, command 5"},
        {"gp0 E5000001\n" + first + third, "1 removed, 2 moved", "moved by (1, 0): frame 0, command 3"},
    }));
    const std::string text = paired(first + second + third, after);
    CAPTURE(after, text);
    CHECK(text.starts_with("the primitives of frame 0: " + counts + "\n  " + change));
}

TEST_CASE("a label pairs primitives that have nothing else in common") {
    CHECK(paired("label hero\n" + quad_line(0xFF, 0, 0), "label hero\n" + quad_line(0xFF00, 200, 0))
              .starts_with("the primitives of frame 0: 1 moved, 1 recolored\n"));
}

TEST_CASE("diff notices other texels in a sprite, and other pixels in an upload") {
    const std::string upload = "gp0 A0000000 200 10002 ", sprite = "\ngp0 E1000108 6D000000 0 ";
    CHECK(contains(paired(upload + "20001" + sprite + "0", upload + "20001" + sprite + "1"), "0: 1 retextured\n"));
    CHECK(contains(paired(upload + "20001" + sprite + "0", upload + "20003" + sprite + "0"), "0: 1 recolored\n"));
}

TEST_CASE("diff goes on past the first difference if it is asked to") {
    const std::string red = quad_line(0xFF, 0, 0) + "frame\n", green = quad_line(0xFF00, 0, 0) + "frame\n";
    CHECK_FALSE(contains(paired(red + red + red + red, red + green + red + "frame\n"), "frame 3"));
    const std::string text = paired(red + red + red + red, red + green + red + "frame\n", {"--all", "--top", "0"});
    CHECK(text ==
          "the primitives of frame 1: 1 recolored\n  and 1 more\nthe primitives of frame 3: 1 removed\n  and 1 more\n"
          "primitives differ in 2 of the 3 frames that both have from there on\n");
}

TEST_CASE("the commands that read a recording more than once take it from a pipe") {
    const TempDir dir;
    const std::string file = saved(dir / "a.psxgpu", animation(3).bytes),
                      other = saved(dir / "b.psxgpu", animation(3, 1).bytes);
    const auto shell = [&](const std::string& arguments) {
        return run({"bash", "-c", "\"$0\" gpu " + arguments, psxworld_path(), file, other});
    };
    CHECK(shell(R"(diff "$1" <(cat "$1"))").status == 0);
    CHECK(shell(R"(diff <(cat "$1") <(cat "$2"))").out == psxworld({"gpu", "diff", file, other}).out);
    CHECK(shell(R"(explain <(cat "$1") 2 41 --frame 1 --screen)").out.ends_with("after 4 writes\n"));
    CHECK(shell(R"(dis <(cat "$1") --frame 1)").out.starts_with("frame 1\n"));
    CHECK(contains(shell(R"(diff "$1" <(echo nonsense))").err, "psxworld: /dev/fd/"));
}

}  // namespace psx::test
