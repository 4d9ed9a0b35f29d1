// `psxworld match` and --ram, on images of RAM that the test lays out at the decompilation's addresses.
#include <fmt/format.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include <psxworld/golden/recordings/recorder.hpp>
#include "platform/game/savemap.hpp"
#include "platform/runtime/session.hpp"
#include "tests/kit/worlds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx {
namespace {

constexpr std::uint32_t kFirstTable = 0x800CA0B0, kSecondTable = 0x800CE120, kPackets = 0x801B2000;

/// The demo world without its extension section, so that it is drawn as the game's files are.
const std::filesystem::path& plain_world() {
    static const test::TempDir folder;
    static const std::filesystem::path path = [] {
        kit::FileSet files = kit::demo_world();
        kit::Bytes& wmset = kit::file_in(files, "wmsetus.obj");
        kit::place_u32(wmset, world::read_u32(wmset, 4 * 21), 0);
        kit::write_files(folder.path(), files);
        return folder.path();
    }();
    return path;
}

/// A moment of a drive, as the game would hold it in RAM. Our own renderer stands in for the game's.
class Moment final : world::GpuPort {
public:
    explicit Moment(int buffer = 0) : table_(buffer == 0 ? kFirstTable : kSecondTable) {
        const world::LandingPoint landing = game_.data().landing_points[0];
        world::Start start = {.vehicle = world::vehicle::kCar,
                              .placed = true,
                              .position = {landing.x, landing.y, landing.altitude},
                              .heading = gte::Angle(700),
                              .seed_a = 9,
                              .encounters = false};
        start.save.items[0] = {world::kFuelItem, 9};
        start.save.world.map_mode = world::map_mode::kGlobe;
        runtime::Session session(game_, start);
        for (int frame = 0; frame < 45; ++frame) {
            session.step({world::button::kSquare});
        }
        state = session.state();
        // What an image cannot tell: windows, poses, and particles on their last frame.
        state.windows = {};
        for (world::Instance& instance : state.objects.all()) {
            instance.play({});
        }
        for (world::Particle& particle : state.effects.particles) {
            particle = particle.alive() ? particle : world::Particle();
        }
        state.effects.particles[63] = {
            .position = state.player.position.at_altitude(state.player.position.altitude - 300),
            .scale = 5000,
            .age = 2,
            .lifetime = 9,
            .kind = world::particle::kSand};
        lay_out_state(game_.data().tuning.render);

        golden::Recorder recorder(gpu_, dump());
        const auto renderer = std::make_unique<world::Renderer>(session.runtime(), static_cast<world::GpuPort&>(*this));
        for (int frame = 0; frame <= buffer; ++frame) {
            renderer->draw(state);
            renderer->present();
            gpu_.vblank();
        }
        recorder.finish();
    }

    template <class Value>
    void put(std::uint32_t address, const Value& value) {
        std::memcpy(&ram_[address & 0x1FFFFF], &value, sizeof value);
    }
    std::uint32_t word(std::uint32_t address) const { return world::read_u32(ram_, address & 0x1FFFFF); }

    /// The addresses of the terrain's packets in the order of drawing, each with the address of the tag that links to
    /// it.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> terrain_packets() const {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> found;
        // The globe has triangles of the same kind, so the walk ends at its slot.
        for (std::uint32_t before = (table_ & 0xFFFFFF) + 4 * world::otz::kSky;
             before != (table_ & 0xFFFFFF) + 4 * world::otz::kMap; before = word(before) & 0xFFFFFF) {
            const std::uint32_t at = word(before) & 0xFFFFFF;
            if (word(at) >> 24 == 9 && (word(at + 4) >> 24 & 0xFC) == 0x34) {
                found.emplace_back(at, before);
            }
        }
        return found;
    }
    void unlink(std::pair<std::uint32_t, std::uint32_t> packet) {
        put(packet.second, (word(packet.second) & 0xFF000000) | (word(packet.first) & 0xFFFFFF));
    }
    void link(std::uint32_t packet, std::uint32_t length, std::uint32_t otz) {
        put(packet, length << 24 | word(table_ + 4 * otz));
        put(table_ + 4 * otz, packet & 0xFFFFFF);
    }

    std::filesystem::path image() const {
        files::write_file(folder / "ram.bin", ram_);
        return folder / "ram.bin";
    }
    std::filesystem::path dump() const { return folder / "frame.psxgpu"; }
    test::Outcome match(std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"match", "--game", plain_world(), "--ram", image()});
        return test::psxworld(more);
    }

    test::TempDir folder;
    world::State state;

private:
    void lay_out_state(const world::RenderTuning& tuning) {
        const auto words = [](std::int32_t a, std::int32_t b, std::int32_t c) { return std::array{a, b, c}; };
        const auto on_map = [&](const world::Position& at) { return words(at.x, at.y, at.altitude); };
        const auto in_engine = [&](const world::Position& at) { return words(at.x, at.altitude, -at.y); };
        const world::Camera& camera = state.camera;
        game::write_savemap(std::span(ram_).subspan(0x77378), state.save, game::SaveLayout::kUsual);
        put(0x800C4D28, std::int32_t{state.save.world.map_mode});
        put(0x800C4D30, camera.params.curvature);
        put(0x800C4D38, std::int32_t{state.player.vehicle});
        put(0x800C4FD3, std::array{state.random_a.offset, state.random_a.index});
        put(0x800C5398,
            std::array<std::uint8_t, 4>{state.scenery.detail[0].texture_set, 0, state.scenery.detail[1].texture_set});
        put(0x800C53B8, tuning.fog_slots);
        put(0x800C5478, std::array<std::int32_t, 2>{state.scenery.counters.pictures, state.scenery.counters.palettes});
        put(0x800C9730, camera.params.projection);
        put(0x800C9748, in_engine(state.scenery.viewpoint));
        put(0x800C977A, state.player.heading);
        put(0x800C9838, camera.view.rotation);
        put(0x800C984C, camera.view.translation);
        put(0x800C9858, on_map(camera.focus));
        put(0x800C9868, on_map(state.player.position));
        put(0x800D2390, gte::narrow({0, camera.params.offset_y, camera.params.offset_z}));
        put(0x800D2398, gte::narrow({camera.params.pitch, camera.yaw.units(), 0}));
        put(0x800D23C0, on_map(camera.view.center));
        put(0x800D23D0, state.scenery.counters.clock);
        put(0x800C5B50, std::int32_t{state.objects.count});
        put(0x800DBFB8, state.objects.table);
        for (std::uint32_t role = 0; role < state.objects.roles.size(); ++role) {
            put(0x800C5C18 + 4 * role, std::int32_t{state.objects.roles[role]});
        }
        std::uint32_t record = 0x800D9CB0;
        for (const world::Particle& particle : state.effects.particles) {
            put(record, in_engine(particle.position));
            put(record + 0x18, particle.angles);
            put(record + 0x20, particle.velocity);
            put(record + 0x28, std::array{particle.lifetime, particle.age, particle.kind});
            put(record + 0x2C, particle.scale);
            record += 0x30;
        }
    }

    void write_gp0(std::span<const std::uint32_t> words) override { gpu_.write_gp0(words); }
    void write_gp1(std::uint32_t word) override { gpu_.write_gp1(word); }
    /// Copies the table to the game's address, and the packets to the game's pools.
    void submit(const gpu::packets::DrawList& list) override {
        gpu_.submit(list);
        const auto moved = [this](std::uint32_t link) {
            return link == 0xFFFFFF ? link : ((link < 4 * 4096 ? table_ : kPackets) + link) & 0xFFFFFF;
        };
        for (std::uint32_t link = list.first_link; link != 0xFFFFFF; link = list.memory[link / 4] & 0xFFFFFF) {
            const std::uint32_t tag = list.memory[link / 4];
            put(moved(link), (tag & 0xFF000000) | moved(tag & 0xFFFFFF));
            for (std::uint32_t i = 1; i <= tag >> 24; ++i) {
                put(moved(link) + 4 * i, list.memory[link / 4 + i]);
            }
        }
    }

    game::Game game_{game::GameOptions{.path = plain_world()}};
    std::uint32_t table_;
    files::Bytes ram_ = files::Bytes(2U << 20);
    gpu::Gpu gpu_;
};

/// Equal, missing, extra, moved, recolored, and at another depth.
std::array<int, 6> row_of(const test::Outcome& outcome, const std::string& stage) {
    INFO(outcome.out << outcome.err);
    const std::size_t at = outcome.out.find('\n' + stage + ' ');
    REQUIRE(at != std::string::npos);
    std::istringstream line(outcome.out.substr(at + stage.size() + 1));
    std::array<int, 6> counts{};
    for (int& count : counts) {
        line >> count;
    }
    return counts;
}

TEST_CASE("match finds every packet and every pixel of a frame equal, in either ordering table") {
    const Moment moment(GENERATE(0, 1));
    const test::Outcome outcome = moment.match({"--dump", moment.dump()});
    INFO(outcome.out);
    CHECK(outcome.status == 0);
    for (const char* stage : {"sky", "fog", "terrain", "objects", "particles", "map"}) {
        CHECK(row_of(outcome, stage)[0] > 0);
    }
    CHECK(row_of(outcome, "terrain") == std::array{static_cast<int>(moment.terrain_packets().size()), 0, 0, 0, 0, 0});
    CHECK(test::contains(outcome.out, "\n0 of 71680 pixels differ\n"));
}

TEST_CASE("match counts each kind of difference under its stage") {
    Moment moment;
    const auto terrain = moment.terrain_packets();
    REQUIRE(terrain.size() > 200);
    moment.put(terrain[10].first + 8, moment.word(terrain[10].first + 8) + 0x10000);
    for (const int i : {20, 21}) {
        moment.put(terrain[i].first + 16, moment.word(terrain[i].first + 16) ^ 1);
    }
    // Padding is not compared.
    moment.put(terrain[25].first + 36, moment.word(terrain[25].first + 36) | 0xABCD0000);
    for (const int i : {30, 40, 50, 60, 70, 80, 90}) {
        moment.unlink(terrain[i]);
    }
    for (const int i : {30, 40, 50}) {
        moment.link(terrain[i].first, 9, 10);
    }
    moment.put(0x800DA8D4, std::array<std::uint32_t, 3>{0x60FFFFFF, 0x00100010, 0x00020002});
    moment.link(0x800DA8D0, 3, 900);

    const test::Outcome outcome = moment.match();
    CHECK(outcome.status == 1);
    CHECK(row_of(outcome, "terrain") == std::array{static_cast<int>(terrain.size()) - 10, 0, 4, 1, 2, 3});
    CHECK(row_of(outcome, "particles")[1] == 1);
    CHECK(row_of(outcome, "all")[1] == 1);
}

TEST_CASE("match counts the pixels that differ from the dump") {
    Moment moment;
    // Without its particle our frame has other pixels.
    moment.put(0x800D9CB0 + 63 * 0x30 + 0x28, std::uint16_t{0});
    const test::Outcome outcome = moment.match({"--dump", moment.dump()});
    CHECK(row_of(outcome, "all")[1] == 1);
    CHECK(test::contains(outcome.out, " of 71680 pixels differ\n"));
    CHECK_FALSE(test::contains(outcome.out, "\n0 of"));
}

TEST_CASE("an image that cannot be used is refused, with the cause") {
    Moment moment;
    const auto refuses = [](const test::Outcome& outcome, const char* cause) {
        INFO(outcome.err);
        CHECK(outcome.status == 2);
        CHECK(test::contains(outcome.err, cause));
    };
    refuses(test::psxworld({"match", "--game", plain_world(), "--ram", moment.dump()}), "exactly 2097152");
    refuses(test::psxworld({"play", "--ram", moment.image(), "--at", "1,2"}), "leave out");
    refuses(test::psxworld({"play", "--ram", moment.image(), "--record", moment.folder / "run.toml"}),
            "--record cannot");
    moment.put(0x800D23D8, std::uint8_t{5});
    refuses(test::psxworld({"play", "--ram", moment.image()}), "cannot be continued");
    moment.put(kFirstTable + 4 * 100, (kFirstTable + 4 * 101) & 0xFFFFFF);
    refuses(moment.match(), "neither ordering table");
    moment.put(0x800C9838, std::uint32_t{0x7FFF7FFF});
    refuses(moment.match(), "0x800C9838");
}

TEST_CASE("render --ram goes on from the image's moment") {
    const Moment moment;
    files::write_file(moment.folder / "idle.toml", std::string_view("version = 1\nshots = [1]\n"));
    const test::Outcome outcome = test::psxworld({"render", moment.folder / "idle.toml", "--out", moment.folder / "out",
                                                  "--game", plain_world(), "--ram", moment.image()});
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    const nlohmann::json line = nlohmann::json::parse(files::read_file(moment.folder / "out/state.jsonl", 1U << 20));
    INFO(line.dump());
    CHECK(line.at("player").at("x") == moment.state.player.position.x);
    CHECK(line.at("player").at("y") == moment.state.player.position.y);
    CHECK(line.at("player").at("vehicle") == world::vehicle::kCar);
}

}  // namespace
}  // namespace psx
