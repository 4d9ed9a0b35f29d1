// The web page's engine, run natively so that the sanitizers see it. tests/web/ tests the page itself.
#include "tools/web/workbench.hpp"

#include <fmt/format.h>

#include "platform/files/file_io.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::web {
namespace {

constexpr int kFrames = 200;

/// Frame N paints pixel (N, 0) red, and then pixel (N, 1) green.
std::string growing_lines() {
    std::string stream = "gp0 E3000000\ngp0 E407FFFF\n";
    for (int frame = 0; frame < kFrames; ++frame) {
        stream += fmt::format("gp0 680000FF {:08X}\ngp0 6800FF00 {:08X}\nframe\n", frame, 0x10000 + frame);
    }
    return stream;
}

struct Bench {
    Reply ask(const Json& request) { return workbench.answer(request.dump()); }

    Json drop(const std::string& name, const std::string& content) {
        files::write_file(folder.path() / name, content);
        Json reply = ask({{"do", "open"}, {"paths", {(folder.path() / name).string()}}}).fields;
        while (!reply.contains("error") && ask({{"do", "readOn"}, {"known", {0, 0}}}).fields.at("more")) {
        }
        return reply;
    }

    /// How many pixels are painted in the first two rows of VRAM.
    std::pair<int, int> painted(int frame, const Json& command = nullptr) {
        const Reply reply =
            ask({{"do", "look"}, {"side", 0}, {"frame", frame}, {"command", command}, {"view", "vram"}});
        const golden::Picture picture = reply.picture.value_or(golden::Picture());
        REQUIRE(picture.height == 512);
        const auto in_row = [&](std::ptrdiff_t y) {
            const auto row = picture.pixels.begin() + y * picture.width;
            return static_cast<int>(std::count_if(row, row + picture.width, [](auto rgb) { return rgb << 8 != 0; }));
        };
        return {in_row(0), in_row(1)};
    }

    test::TempDir folder;
    Workbench workbench;
};

TEST_CASE("a recording can be scrubbed in any order, to any command") {
    Bench bench;
    REQUIRE(bench.drop("lines.gpu", growing_lines()).at("opened") == "inspection");
    for (const int frame : {199, 1, 130, 129, 64, 65, 63, 198, 31, 32}) {
        CAPTURE(frame);
        CHECK(bench.painted(frame) == std::pair(frame + 1, frame + 1));
        CHECK(bench.painted(frame, 0) == std::pair(frame + 1, frame));
    }
}

TEST_CASE("a pixel's history goes back to the frame that wrote it") {
    Bench bench;
    bench.drop("lines.gpu", growing_lines());
    const Json request = {{"do", "pixel"},  {"side", 0}, {"frame", 150}, {"command", nullptr},
                          {"view", "vram"}, {"x", 70},   {"y", 1}};
    const Json reply = bench.ask(request).fields;
    CHECK(reply.at("heading") == "(70, 1) is VRAM (70, 1), which holds 03E0");
    REQUIRE(reply.at("events").size() == 1);
    CHECK(reply.at("events")[0].at("frame") == 70);
}

TEST_CASE("a bad file or request gives an error, and what was open stays open") {
    Bench bench;
    bench.drop("lines.gpu", growing_lines());
    for (const auto& [name, content] : {std::pair{"bad.gpu", "gp0 zz"},
                                        {"empty.gpu", ""},
                                        {"cut.psxgpu", "PSXGPU"},
                                        {"cut.exe", "PS-X EXE"},
                                        {"bad.toml", "version = ["}}) {
        CHECK(test::contains(bench.drop(name, content).value("error", ""), name));
    }
    CHECK(bench.ask({{"do", "playProgram"}}).fields.contains("error"));
    CHECK(bench.workbench.answer("{").fields.contains("error"));
    CHECK(bench.painted(9) == std::pair(10, 10));
}

}  // namespace
}  // namespace psx::web
