#include <random>
#include <utility>

#include "tests/bench/gpu/workload.hpp"

namespace psx::bench {
namespace {

constexpr int kWidth = 320;
constexpr int kHeight = 240;
constexpr std::uint32_t kDitheredMode = 0xE1000600;
constexpr std::uint32_t kPage4Bit = 10;
constexpr std::uint32_t kPage8Bit = 12 | 1 << 7;
constexpr std::uint32_t kPalette = (256 << 6 | 40) << 16;

constexpr std::uint32_t xy(int x, int y) { return (x & 0xFFFF) | static_cast<std::uint32_t>(y) << 16; }
constexpr std::uint32_t uv(int u, int v) { return (u & 255) | (v & 255) << 8; }
/// The 15-bit page over this part of the screen whose buffer starts at `top`.
constexpr std::uint32_t screen_page(int left, int top) { return left / 64 | top / 256 << 4 | 2 << 7; }

class ModesWriter {
public:
    Frame set_up() {
        for (const int y : {0, 256}) {
            send({0x02000000, xy(0, y), xy(512, 256), 0x02000000, xy(512, y), xy(512, 256)});
        }
        send({0xA0000000, xy(640, 0), xy(256, 257)});
        for (int word = 0; word < 128 * 257; ++word) {
            words_.push_back(static_cast<std::uint32_t>(random_()));
        }
        send({0x01000000});
        return {{{}, {0x00000000, 0x08000001, 0x03000000}}, {std::exchange(words_, {}), {}}};
    }

    Frame frame(int number) {
        const std::uint32_t top = number % 2 * 256;
        send({kDitheredMode, 0xE3000000 | top << 10, 0xE4000000 | (top + kHeight - 1) << 10 | (kWidth - 1),
              0xE5000000 | top << 11});
        zoom_last_frame(256 - static_cast<int>(top));
        windowed_textures();
        masked_shapes();
        lines();
        smear_this_frame(static_cast<int>(top));
        return {{std::exchange(words_, {}), {}}};
    }

private:
    void send(std::initializer_list<std::uint32_t> words) { words_.insert(words_.end(), words); }
    int below(int limit) { return static_cast<int>(random_() % limit); }
    std::uint32_t color() { return static_cast<std::uint32_t>(random_()) & 0xFFFFFF; }
    std::uint32_t near(int x, int y, int reach) { return xy(x + below(reach), 0) | xy(0, y + below(reach)); }

    void quad(std::uint32_t command, int x, int y, int width, int height, std::uint32_t page, std::uint32_t first,
              std::uint32_t last) {
        send({command, xy(x, y), kPalette | first, xy(x + width, y), page << 16 | (first & 0xFF00) | (last & 0xFF),
              xy(x, y + height), (last & 0xFF00) | (first & 0xFF), xy(x + width, y + height), last});
    }

    void zoom_last_frame(int last_top) {
        quad(0x2C787878, 0, 0, 160, kHeight, screen_page(0, last_top), uv(4, 3), uv(160, 237));
        quad(0x2C787878, 160, 0, 160, kHeight, screen_page(128, last_top), uv(32, 3), uv(188, 237));
    }

    void windowed_textures() {
        for (std::uint32_t tile = 0; tile < 24; ++tile) {
            const int x = below(kWidth - 48), y = below(kHeight - 48);
            const std::uint32_t page = tile % 2 == 0 ? kPage4Bit : kPage8Bit;
            send({0xE2000000 | 28 | 28 << 5 | tile % 8 * 4 << 10});
            quad(0x2C808080, x, y, 48, 48, page, uv(0, 0), uv(96, 96));
            send({kDitheredMode | page | tile / 2 % 4 << 12, 0x64808080, xy(kWidth - 48 - x, y), kPalette | uv(5, 9),
                  xy(48, 32)});
        }
        send({0xE2000000, kDitheredMode});
    }

    void masked_shapes() {
        for (int shape = 0; shape < 200; ++shape) {
            if (shape % 50 == 0) {
                send({shape == 0 ? 0xE6000001 : 0xE6000002});
            }
            const int x = below(kWidth - 40), y = below(kHeight - 40);
            if (shape % 2 == 0) {
                send({0x32000000 | color(), near(x, y, 40), color(), near(x, y, 40), color(), near(x, y, 40)});
            } else {
                send({0x24808080, near(x, y, 40), kPalette, near(x, y, 40), kPage8Bit << 16 | uv(40, 0), near(x, y, 40),
                      uv(0, 40)});
            }
        }
        send({0xE6000000});
    }

    void lines() {
        for (int line = 0; line < 150; ++line) {
            const int x = below(kWidth - 80), y = below(kHeight - 80);
            send({0x40000000 | color(), near(x, y, 80), near(x, y, 80)});
            send({0x5A000000 | color(), near(x, y, 80), color(), near(x, y, 80), color(), near(x, y, 80), 0x55555555});
        }
    }

    /// Each pixel of these reads one that the same primitive writes later.
    void smear_this_frame(int top) {
        for (int patch = 0; patch < 4; ++patch) {
            const int x = below(180), y = below(180);
            quad(0x2C707070, x, y, 48, 48, screen_page(0, top), uv(x + 2, y + 1), uv(x + 50, y + 49));
            send({0x64707070, xy(y, x), uv(y + 1, x + 2), xy(48, 48)});
        }
    }

    std::mt19937 random_{1999};
    std::vector<std::uint32_t> words_;
};

}  // namespace

Workload modes_workload() {
    ModesWriter writer;
    Workload workload{"modes", writer.set_up()};
    for (int frame = 0; frame < 8; ++frame) {
        workload.frames.push_back(writer.frame(frame));
    }
    return workload;
}

}  // namespace psx::bench
