#include <random>
#include <string>
#include <vector>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/frames/frame_writer.hpp"
#include "golden/frames/quick_png.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::golden {
namespace {

Picture noise(int width, int height, unsigned seed) {
    std::mt19937 random(seed);
    Picture picture{width, height};
    for (int pixel = 0; pixel < width * height; ++pixel) {
        picture.pixels.push_back(random() & 0xFFFF);
    }
    return picture;
}

struct ShownFrame {
    Picture picture;
    int x, y, delay, per_second;
};

/// Reads an animated PNG by its specification. libspng decodes each frame's data as a picture of its own.
std::vector<ShownFrame> read_animation(const std::filesystem::path& path) {
    const files::Bytes file = files::read_file(path, 1 << 26);
    const auto number = [&](std::size_t at, int size = 4) {
        int value = 0;
        for (int index = 0; index < size; ++index) {
            value = value << 8 | file.at(at + index);
        }
        return value;
    };
    std::vector<ShownFrame> frames;
    int sequence = 0, declared = 0;
    for (std::size_t at = 8; at < file.size(); at += 12 + number(at)) {
        const std::string type(reinterpret_cast<const char*>(&file[at + 4]), 4);
        const std::size_t data = at + 8;
        if (type == "fcTL" || type == "fdAT") {
            CHECK(number(data) == sequence++);
        }
        if (type == "acTL") {
            declared = number(data);
        } else if (type == "fcTL") {
            frames.push_back({Picture{number(data + 4), number(data + 8)}, number(data + 12), number(data + 16),
                              number(data + 20, 2), number(data + 22, 2)});
        } else if (type == "fdAT" || (type == "IDAT" && !frames.empty())) {
            Picture& picture = frames.back().picture;
            files::Bytes alone = begin_png(picture.width, picture.height);
            append_chunk(alone, "IDAT", std::span(file).subspan(data, number(at)).subspan(type == "fdAT" ? 4 : 0));
            append_chunk(alone, "IEND", {});
            picture = decode_png(alone, "a frame");
        }
    }
    CHECK(std::ssize(frames) == declared);
    return frames;
}

bool same_colors(const Picture& a, const Picture& b) {
    bool same = a.width == b.width && a.height == b.height;
    for (int pixel = 0; same && pixel < a.width * a.height; ++pixel) {
        same = a.color(pixel % a.width, pixel / a.width) == b.color(pixel % a.width, pixel / a.width);
    }
    return same;
}

}  // namespace

TEST_CASE("frames are written with all their bits, and in order in the animation") {
    const test::TempDir folder;
    FrameWriter writer(folder / "run.png");
    for (unsigned frame = 0; frame < 40; ++frame) {
        writer.add(noise(33, 7, frame), {.fields = 2}, folder / (std::to_string(frame) + ".png"));
    }
    writer.finish();

    const std::vector<ShownFrame> shown = read_animation(folder / "run.png");
    REQUIRE(shown.size() == 40);
    for (unsigned frame = 0; frame < 40; ++frame) {
        CHECK((read_png(folder / (std::to_string(frame) + ".png")) == noise(33, 7, frame)));
        CHECK(same_colors(shown[frame].picture, noise(33, 7, frame)));
        CHECK(std::pair(shown[frame].delay, shown[frame].per_second) == std::pair(2, 60));
    }
    CHECK(same_colors(read_png(folder / "run.png"), noise(33, 7, 0)));
}

TEST_CASE("an animation centers smaller frames, and shows a repeated frame for longer") {
    const test::TempDir folder;
    FrameWriter writer(folder / "run.png");
    writer.add(noise(4, 2, 1), {.pal = true}, {});
    writer.add(noise(4, 2, 1), {.pal = true}, {});
    writer.add(Picture::filled(10, 8, {1, 2, 3}), {}, {});
    writer.finish();

    const std::vector<ShownFrame> shown = read_animation(folder / "run.png");
    REQUIRE(shown.size() == 2);
    CHECK(std::vector{shown[0].x, shown[0].y, shown[0].delay, shown[0].per_second} == std::vector{3, 3, 2, 50});
    CHECK(shown[1].picture.color(9, 7) == Rgba{1, 2, 3});
    CHECK(read_png(folder / "run.png").width == 10);
}

TEST_CASE("a frame that cannot be written fails the run, and leaves no animation") {
    const test::TempDir folder;
    files::write_file(folder / "file", "");
    {
        FrameWriter writer(folder / "run.png");
        writer.add(noise(4, 2, 1), {}, folder / "file/frame.png");
        CHECK_THROWS_AS(writer.finish(), files::InputError);
    }
    CHECK_FALSE(std::filesystem::exists(folder / "run.png"));
}

TEST_CASE("render and gpu replay write animations of every frame") {
    const test::TempDir folder;
    files::write_file(folder / "walk.toml", "frames = 30\n[input]\n20-30 = 'up'\n");
    REQUIRE(test::psxworld({"render", folder / "walk.toml", "--out", folder / "out", "--dump", folder / "walk.psxgpu",
                            "--animation", folder / "rendered.png"})
                .status == 0);
    REQUIRE(test::psxworld({"gpu", "replay", folder / "walk.psxgpu", "--animation", folder / "replayed.png"}).status ==
            0);
    // A frame on foot lasts two fields, and a recording has one vertical blank for each frame.
    for (const auto& [name, fields] : {std::pair("rendered.png", 60), std::pair("replayed.png", 30)}) {
        const std::vector<ShownFrame> shown = read_animation(folder / name);
        int total = 0;
        for (const ShownFrame& frame : shown) {
            total += frame.delay;
        }
        CHECK(total == fields);
        CHECK(same_colors(shown.back().picture, read_png(folder / "out/frame-00030.png")));
    }
}

}  // namespace psx::golden
