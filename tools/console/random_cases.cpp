#include "tools/console/random_cases.hpp"

#include <fmt/format.h>

#include <random>

#include <psxworld/gpu/commands.hpp>

namespace psx::console {
namespace {

/// The standard fixes the engine's numbers, but not what its distributions make of them. No expression may draw two
/// numbers, other than in braces, because compilers evaluate operands in different orders.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t word() { return static_cast<std::uint32_t>(engine_()); }
    std::uint32_t below(std::uint32_t limit) { return word() % limit; }
    int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }
    bool one_in(std::uint32_t chances) { return below(chances) == 0; }
    template <class Item, std::size_t Count>
    Item among(const std::array<Item, Count>& items) {
        return items[below(Count)];
    }

    /// Up to `bits` long, signed, with every length as likely as any other and the extremes favored.
    std::uint32_t number(int bits) {
        const int unused = one_in(3) ? 32 - bits : between(32 - bits, 31);
        const std::uint32_t pattern = one_in(8) ? among(std::array{0U, ~0U, 1U << 31, ~0U >> 1}) : word();
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(pattern) >> unused);
    }

private:
    std::mt19937 engine_;
};

struct Pair {
    int low = 0, high = 0;

    std::uint32_t word() const { return (low & 0xFFFF) | static_cast<std::uint32_t>(high) << 16; }
};

class GpuCaseMaker {
public:
    explicit GpuCaseMaker(std::uint32_t seed)
        : dice_(seed), top_(seed % 2 == 0 ? 0 : kHalf), feeds_back_(seed % 3 != 0) {}

    std::vector<GpuCommand> make() {
        scatter_noise();
        send({0xE3000000U | top_ << 10});
        send({0xE4000000U | 1023 | (top_ + kHalf - 1) << 10});
        for (int i = 0; i < 400; ++i) {
            const std::uint32_t choice = dice_.below(20);
            if (choice < 9) {
                polygon();
            } else if (choice < 12) {
                rectangle();
            } else if (choice < 14) {
                line();
            } else if (choice < 15) {
                transfer();
            } else {
                setting();
            }
        }
        return std::move(commands_);
    }

private:
    static constexpr int kHalf = 256;

    void send(std::vector<std::uint32_t> words) { commands_.push_back({std::move(words)}); }
    int textures_top() const { return kHalf - top_; }

    void upload(Pair corner, Pair size) {
        std::vector<std::uint32_t> words = {0xA0000000, corner.word(), size.word()};
        for (int i = 0; i < size.low * size.high; i += 2) {
            const std::uint32_t pixels = dice_.word();
            words.push_back(dice_.one_in(8) ? pixels & 0xFFFF8000 : pixels);
        }
        send(std::move(words));
    }

    /// Fills VRAM from one upload, whose odd sides keep it from repeating in step with a texture page.
    void scatter_noise() {
        upload({0, 0}, {67, 61});
        for (int x = 67; x < 1024; x *= 2) {
            send({0x80000000, 0, Pair{x, 0}.word(), Pair{std::min(x, 1024 - x), 61}.word()});
        }
        for (int y = 61; y < 512; y *= 2) {
            send({0x80000000, 0, Pair{0, y}.word(), Pair{1024, std::min(y, 512 - y)}.word()});
        }
    }

    std::uint32_t color() { return dice_.one_in(8) ? 0x808080 : dice_.word() & 0xFFFFFF; }
    std::uint32_t first_word(std::uint32_t opcode) { return opcode << 24 | color(); }
    /// A case that feeds back keeps each page for a while, so that the texture cache lives long enough to go stale.
    std::uint32_t page() {
        const std::uint32_t bits = dice_.word();
        if (!feeds_back_) {
            return (bits & 0x1EF) | textures_top() / 16;
        }
        constexpr std::uint32_t kBlend = 0x60;
        if (dice_.one_in(25)) {
            page_ = (bits & 0x18F) | top_ / 16;
        }
        return page_ | (bits & kBlend);
    }

    /// In a case that feeds back, most texels lie in the corner of the page that is also drawn over most.
    std::uint32_t texel() {
        const std::uint32_t bits = dice_.word();
        return bits & (feeds_back_ && bits >> 30 != 0 ? 0x3F3F : 0xFFFF);
    }

    /// Palettes lie in the half that is never drawn in, since Mednafen's palette cache is not the console's.
    std::uint32_t palette() { return (dice_.word() & 0x3FFF) | textures_top() << 6; }

    /// Chooses where the next primitive lies, and how far its points scatter.
    void aim() {
        center_ = {dice_.between(-16, 1039) - offset_.low, top_ + dice_.between(-16, kHalf + 15) - offset_.high};
        if (feeds_back_ && dice_.one_in(2)) {
            center_ = {gpu::DrawMode{page_}.page_x() + dice_.between(0, 48) - offset_.low,
                       top_ + dice_.between(0, 64) - offset_.high};
        }
        spread_ = dice_.one_in(40) ? 600 : dice_.among(std::array{1, 3, 8, 20, 40, 70});
    }
    std::uint32_t point() {
        const auto near = [this](int center) {
            return std::clamp(center + dice_.between(-spread_, spread_), -1024, 1023);
        };
        return Pair{near(center_.low), near(center_.high)}.word();
    }

    void polygon() {
        const gpu::Opcode opcode = {static_cast<std::uint8_t>(0x20 + dice_.below(32))};
        std::vector<std::uint32_t> words = {first_word(opcode.bits)};
        aim();
        for (int corner = 0; corner < (opcode.quad() ? 4 : 3); ++corner) {
            if (opcode.gouraud() && corner != 0) {
                words.push_back(color());
            }
            words.push_back(point());
            if (opcode.textured()) {
                const std::uint32_t uv = texel();
                words.push_back(uv | (corner == 0 ? palette() : page()) << 16);
            }
        }
        send(std::move(words));
    }

    void rectangle() {
        const gpu::Opcode opcode = {static_cast<std::uint8_t>(0x60 + dice_.below(32))};
        aim();
        std::vector<std::uint32_t> words = {first_word(opcode.bits), point()};
        if (opcode.textured()) {
            const std::uint32_t uv = texel();
            words.push_back(uv | palette() << 16);
        }
        if (words.size() < opcode.length()) {
            words.push_back(Pair{dice_.between(0, spread_), dice_.between(0, spread_)}.word());
        }
        send(std::move(words));
    }

    void line() {
        const gpu::Opcode opcode = {static_cast<std::uint8_t>(0x40 + dice_.below(32))};
        aim();
        std::vector<std::uint32_t> words = {first_word(opcode.bits), point()};
        for (int segments = opcode.polyline() ? dice_.between(1, 8) : 1; segments > 0; --segments) {
            if (opcode.gouraud()) {
                words.push_back(color());
            }
            words.push_back(point());
        }
        if (opcode.polyline()) {
            words.push_back(0x55555555);
        }
        send(std::move(words));
    }

    void transfer() {
        const Pair size = {dice_.between(1, 40), dice_.between(1, 24)};
        const Pair corner = {dice_.between(0, 1023), top_ + dice_.between(0, kHalf - size.high)};
        const std::uint32_t choice = dice_.below(3);
        if (choice == 0) {
            send({first_word(0x02), corner.word(), size.word()});
        } else if (choice == 1) {
            upload(corner, size);
        } else {
            const Pair near = {(corner.low + dice_.between(-4, 4)) & 1023, (corner.high + dice_.between(-4, 4)) & 511};
            const Pair anywhere = {dice_.between(0, 1023), dice_.between(0, 511)};
            send({0x80000000, (dice_.one_in(2) ? near : anywhere).word(), corner.word(), size.word()});
        }
    }

    void setting() {
        const std::uint32_t bits = dice_.word();
        const bool plain = !dice_.one_in(3);
        switch (dice_.below(6)) {
            case 0:
                send({0xE2000000 | (plain ? 0 : bits & 0xFFFFF)});
                break;
            case 1: {
                const std::uint32_t margins = plain ? 0 : bits;
                send({0xE3000000 | (margins & 255) | (top_ + (margins >> 8 & 63)) << 10});
                send({0xE4000000 | (1023 - (margins >> 16 & 255)) | (top_ + kHalf - 1 - (margins >> 26)) << 10});
                break;
            }
            case 2:
                offset_ = {dice_.between(0, 300), dice_.between(-300, 300)};
                send({0xE5000000U | (offset_.low & 2047) | (offset_.high & 2047) << 11});
                break;
            case 3:
                send({0xE6000000 | (plain ? 0 : bits & 3)});
                break;
            default:
                if (feeds_back_ && dice_.one_in(8)) {
                    send({0x01000000});
                }
                send({0xE1000000 | page() | (bits & 0x3600)});
        }
    }

    Dice dice_;
    /// The first row of the half of VRAM that is drawn in.
    int top_;
    /// Textures come from the half that is drawn in, and not from the other half.
    bool feeds_back_;
    std::uint32_t page_ = 0x100U | top_ / 16;
    Pair offset_, center_;
    int spread_ = 0;
    std::vector<GpuCommand> commands_ = {{{0xE1000000U | textures_top() / 16}}};
};

}  // namespace

GpuCase random_gpu_case(std::uint32_t seed) { return {fmt::format("gpu-{}", seed), GpuCaseMaker(seed).make()}; }

gte::VectorCase random_gte_case(std::uint32_t seed) {
    using enum gte::Opcode;
    using Kind = gte::VectorStep::Kind;
    constexpr std::array kOpcodes = {kRtps, kNclip, kOp,  kDpcs, kIntpl, kMvmva, kNcds,  kCdp,  kNcdt, kNccs, kCc,
                                     kNcs,  kNct,   kSqr, kDcpl, kDpct,  kAvsz3, kAvsz4, kRtpt, kGpf,  kGpl,  kNcct};
    Dice dice(seed);
    gte::VectorCase made = {fmt::format("gte-{}", seed)};
    // With numbers of the sizes that games use, most results escape saturation.
    const bool game_sized = dice.one_in(2);
    // Commands that make three colors escape saturation only if nothing is negative.
    const std::uint32_t keep = game_sized && dice.one_in(2) ? 0x07FF07FF : ~0U;
    for (unsigned number = 0; number < gte::kRegisterCount; ++number) {
        const auto reg = static_cast<gte::Register>(number);
        const bool is_pair =
            number < 6 || (number >= 12 && number < 16) || (number >= 32 && number < 56 && number % 8 < 5);
        const int bits = game_sized ? 13 : 16;
        const Pair pair = {static_cast<int>(dice.number(bits)), static_cast<int>(dice.number(bits))};
        if (reg != gte::Register::kIrgb || dice.one_in(4)) {
            made.steps.push_back(
                {Kind::kWrite, reg,
                 is_pair ? pair.word() & keep : dice.number(game_sized ? 14 : 32) & (keep == ~0U ? keep : 0x7FF)});
        }
    }
    made.steps.push_back({Kind::kWrite, gte::Register::kRgbc, dice.word()});
    for (int commands = dice.between(1, 3); commands > 0; --commands) {
        const std::uint32_t operands = dice.word() & 0x1FFFFC0;
        made.steps.push_back({Kind::kCommand, {}, operands | static_cast<std::uint32_t>(dice.among(kOpcodes))});
    }
    return made;
}

}  // namespace psx::console
