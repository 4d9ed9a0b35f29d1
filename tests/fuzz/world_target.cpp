// Loads a damaged demo world from a damaged save, and plays it. The input is a place, twelve pads, and then patches of
// eight bytes each: an area, a length, a 16-bit offset and up to four bytes.
#include <algorithm>
#include <cstring>
#include <memory>

#include "platform/game/findings.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/kit/worlds.hpp"
#include "tools/demo/demo.hpp"
#include "world/draw/renderer.hpp"
#include "world/sim/director/director.hpp"

namespace psx::fuzz {
namespace {

constexpr std::size_t kPads = 12, kFramesPerPad = 5;
constexpr std::size_t kPadsAt = 8, kPatchesAt = kPadsAt + kPads * sizeof(world::Pad), kPatchBytes = 8;
/// The world fades in before it takes input.
constexpr std::size_t kFadeFrames = 24;

/// After the sections of wmset.
enum Area : std::uint8_t { kTerrain = world::kWmsetSections, kRails, kCharacters, kSave, kAreas };

struct Patch {
    explicit Patch(Input bytes)
        : area(bytes[0] % kAreas), offset(world::read_u16(bytes, 2)), value(bytes.subspan(4, bytes[1] % 4 + 1)) {}

    void apply(std::span<std::uint8_t> to) const {
        for (std::size_t i = 0; i < value.size() && !to.empty(); ++i) {
            to[(offset + i) % to.size()] = value[i];
        }
    }

    std::size_t area;
    std::size_t offset;
    Input value;
};

std::vector<Patch> patches_in(Input input) {
    std::vector<Patch> patches;
    for (std::size_t at = kPatchesAt; world::holds(input, at, kPatchBytes); at += kPatchBytes) {
        patches.emplace_back(input.subspan(at));
    }
    return patches;
}

class PatchedDemo final : public world::Storage {
public:
    explicit PatchedDemo(const std::vector<Patch>& patches) : patches_(patches) {
        for (const world::GameFile file : {world::GameFile::kWmset, world::GameFile::kRail, world::GameFile::kChara}) {
            copy_of(file) = original(file);
        }
        const kit::Bytes& table = original(world::GameFile::kWmset);
        for (const Patch& patch : patches) {
            if (patch.area + 1 < world::kWmsetSections) {
                const std::size_t start = world::read_u32(table, 4 * patch.area);
                patch.apply(std::span(copy_of(world::GameFile::kWmset))
                                .subspan(start, world::read_u32(table, 4 * patch.area + 4) - start));
            } else if (patch.area == kRails || patch.area == kCharacters) {
                patch.apply(copy_of(patch.area == kRails ? world::GameFile::kRail : world::GameFile::kChara));
            }
        }
    }

    std::uint32_t size(world::GameFile file) const override {
        return static_cast<std::uint32_t>(original(file).size());
    }

    void request(world::GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) override {
        const kit::Bytes& bytes = copy_of(file).empty() ? original(file) : copy_of(file);
        require(world::holds(bytes, offset, into.size()), "a request lies inside its file");
        std::copy_n(bytes.data() + offset, into.size(), into.begin());
        // Wherever the player is, the damage is there: in every block of every segment.
        for (const Patch& patch : file == world::GameFile::kWmx ? patches_ : std::span<const Patch>()) {
            for (std::size_t block = 0; patch.area == kTerrain && block < world::kBlocksPerSegment; ++block) {
                const std::size_t start = world::read_u32(bytes, offset + 4 + 4 * block);
                patch.apply(into.subspan(start, 4 + 16U * bytes[offset + start] +
                                                    8U * (bytes[offset + start + 1] + bytes[offset + start + 2])));
            }
        }
    }
    void wait(const std::uint8_t* /*into*/) override {}

private:
    static const kit::Bytes& original(world::GameFile file) {
        static const kit::FileSet demo = kit::demo_world();
        return demo[static_cast<std::size_t>(file)].bytes;
    }
    kit::Bytes& copy_of(world::GameFile file) { return copies_[static_cast<std::size_t>(file)]; }

    std::span<const Patch> patches_;
    std::array<kit::Bytes, world::kGameFiles.size()> copies_;
};

/// The GPU has a target of its own.
struct NoGpu final : world::GpuPort {
    void write_gp0(std::span<const std::uint32_t> words) override { touch(std::as_bytes(words)); }
    void write_gp1(std::uint32_t /*word*/) override {}
    void submit(const gpu::packets::DrawList& /*list*/) override {}
};

world::Start start_of(Input input, const std::vector<Patch>& patches) {
    const auto byte = [input](std::size_t at) { return world::read_u8(input, at); };
    world::Start start = demo::start_at(demo::places()[byte(0) % demo::places().size()]);
    start.rules = (byte(1) & 1) != 0 ? world::RuleSet::kReference : world::RuleSet::kRetail;
    start.placed = start.placed && (byte(1) & 2) == 0;
    if ((byte(1) & 4) != 0) {
        start.mode = static_cast<world::EntryMode>(byte(1) >> 2 & 6);
        start.vehicle = byte(2);
        start.landing = byte(3);
        start.destination = byte(4);
    }
    start.seed_a = start.seed_b = byte(5);
    for (const Patch& patch : patches) {
        if (patch.area == kSave) {
            patch.apply({reinterpret_cast<std::uint8_t*>(&start.save), offsetof(world::SaveData, owns_cactuar)});
        }
    }
    return start;
}

void fuzz_world(Input input) {
    const std::vector<Patch> patches = patches_in(input);
    PatchedDemo storage(patches);
    game::Findings findings({});
    kit::Bytes memory(world::game_data_bytes(storage));
    const auto data = std::make_unique<world::GameData>();
    if (!world::load_game_data(*data, storage, memory, findings)) {
        findings.raise_error();
    }
    // As on a console, the terrain is checked only as it is read, and the world goes on after a fault.
    NoGpu gpu;
    const auto runtime = std::make_unique<world::Runtime>(*data, storage, findings);
    const auto renderer = std::make_unique<world::Renderer>(*runtime, gpu);
    const auto state = std::make_unique<world::State>();
    world::begin(*state, *runtime, start_of(input, patches));
    for (std::size_t frame = 0; frame < kFadeFrames; ++frame) {
        world::step(*state, *runtime, {});
    }
    for (std::size_t i = 0; i < kPads; ++i) {
        const std::size_t at = kPadsAt + i * sizeof(world::Pad);
        const auto stick = [&](std::size_t index) {
            return static_cast<std::int8_t>(world::read_u8(input, at + 2 + index));
        };
        for (std::size_t frame = 0; frame < kFramesPerPad; ++frame) {
            world::step(*state, *runtime, {world::read_u16(input, at), stick(0), stick(1), stick(2), stick(3)});
        }
        if (i % 6 == 5) {
            renderer->draw(*state, {.terrain = static_cast<world::TerrainView>(world::read_u8(input, 6) % 4),
                                    .object_table = (world::read_u8(input, 6) & 4) != 0});
        }
    }
    findings.raise_error();
}

/// Goes forward from each place, and then presses the button that boards and leaves.
Seeds world_seeds() {
    Seeds seeds;
    for (std::size_t place = 0; place < demo::places().size(); ++place) {
        kit::Bytes seed(kPatchesAt);
        seed[0] = static_cast<std::uint8_t>(place);
        for (std::size_t i = 0; i < kPads; ++i) {
            const std::uint16_t buttons = i == 6 ? world::button::kCross : world::button::kUp | world::button::kSquare;
            std::memcpy(&seed[kPadsAt + i * sizeof(world::Pad)], &buttons, sizeof buttons);
        }
        // Sections 21 to 27 are not read, so these patches do nothing until they are mutated.
        seed.resize(kPatchesAt + 8 * kPatchBytes, 21);
        seeds.push_back(seed);
    }
    return seeds;
}

}  // namespace

Target world_target() { return {"world", fuzz_world, world_seeds}; }

}  // namespace psx::fuzz
