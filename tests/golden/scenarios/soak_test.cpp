// Random pads over the demo world, in every vehicle. `test_scenarios "[soak]"` runs a million frames.
#include <random>
#include <set>

#include <psxworld/golden/recordings/player.hpp>
#include "platform/runtime/session.hpp"
#include "platform/runtime/state_fields.hpp"
#include "tests/support/catch.hpp"
#include "tools/game_options/places.hpp"
#include "world/sim/director/serialize.hpp"
#include "world/sim/vehicles/traits.hpp"

#include "tests/golden/scenarios/demo_game.hpp"

namespace psx::runtime {
namespace {

/// Holds a pad for a while, as a player does, so that vehicles get somewhere.
class RandomPlayer {
public:
    explicit RandomPlayer(unsigned seed) : random_(seed) {}

    world::Pad next() {
        namespace button = world::button;
        if (random_() % 24 == 0) {
            const auto often = static_cast<std::uint16_t>(random_() & (button::kUp | button::kSquare));
            const auto sometimes =
                static_cast<std::uint16_t>(random_() & random_() & (0xF000 | button::kL1 | button::kR1));
            held_ = {static_cast<std::uint16_t>(often | sometimes)};
            if (random_() % 8 == 0) {
                held_.left_x = static_cast<std::int8_t>(random_());
                held_.right_y = static_cast<std::int8_t>(random_());
            }
        }
        world::Pad pad = held_;
        const unsigned tap = random_() % 60 == 0 ? button::kCross : random_() % 60 == 0 ? 1U << random_() % 11 : 0;
        pad.buttons = static_cast<std::uint16_t>(pad.buttons | tap);
        return pad;
    }

private:
    std::mt19937 random_;
    world::Pad held_;
};

constexpr bool is_docking(world::TravelState context) {
    return context >= world::TravelState::kRagnarokLands && context <= world::TravelState::kGardenTakesOff;
}

struct SoakTally {
    std::set<world::VehicleClass> vehicles;
    std::set<world::TravelState> contexts;
};

void soak(const NamedStart& place, unsigned seed, int frames, SoakTally& tally) {
    constexpr int kLongestDocking = 64;
    CAPTURE(place.name, seed);
    std::vector<std::string> findings;
    Session session(test::demo_game(), place.start,
                    {.on_finding = [&](const game::Finding& finding) { findings.push_back(finding.text()); }});
    RandomPlayer pads(seed);
    int docking = 0;
    for (int frame = 1; frame <= frames; ++frame) {
        session.step(pads.next());
        const world::State& state = session.state();
        if (frame % 256 == 0) {
            session.draw();
        }
        if (state.director.phase != world::Phase::kWorld) {
            continue;
        }
        const world::Player& player = state.player;
        tally.vehicles.insert(player.vehicle_class());
        tally.contexts.insert(state.context);
        docking = is_docking(state.context) && state.docking.frame != 1 ? docking + 1 : 0;

        // The ground is looked up afresh, rather than taken from what the player remembers.
        bool allowed = is_on_rails(state.context);
        session.runtime().terrain(state).for_each_ground(player.position, [&](const world::Ground& ground) {
            allowed = allowed || traits_of(player.vehicle_class()).may_enter(ground);
        });
        const bool wrapped =
            player.position == world::Position::at(player.position.x, player.position.y, player.position.altitude);
        if (!allowed || !wrapped || docking > kLongestDocking) {
            CAPTURE(frame, player.vehicle, state.context, player.position.x, player.position.y);
            REQUIRE(allowed);
            REQUIRE(wrapped);
            REQUIRE(docking <= kLongestDocking);
        }
    }
    CHECK_THAT(findings, Catch::Matchers::Equals(std::vector<std::string>()));
}

void soak_everywhere(int total_frames, int frames_each) {
    SoakTally tally;
    const std::span<const NamedStart> places = cli::places();
    for (int run = 0; run * frames_each < total_frames || run < std::ssize(places); ++run) {
        soak(places[run % places.size()], run + 1, frames_each, tally);
    }
    // The class kOther holds the codes that no vehicle has.
    CHECK_FALSE(tally.vehicles.contains(world::VehicleClass::kOther));
    CHECK(tally.vehicles.size() == world::kVehicleTraits.size() - 1);
    for (const int context : {1, 3, 5, 6, 7, 8, 9}) {
        CHECK(tally.contexts.contains(static_cast<world::TravelState>(context)));
    }
}

}  // namespace

TEST_CASE("random pads never reach forbidden ground or leave a docking state stuck") { soak_everywhere(60'000, 1500); }

TEST_CASE("nor do a million frames of them", "[.][soak]") { soak_everywhere(1'000'000, 4000); }

TEST_CASE("a snapshot of any frame continues identically in another session") {
    constexpr int kFrames = 240;
    unsigned seed = 0;
    Session other(test::demo_game(), cli::places().front().start);
    for (const NamedStart& place : cli::places()) {
        CAPTURE(place.name);
        Session session(test::demo_game(), place.start);
        RandomPlayer pads(++seed);
        for (int frame = 1; frame <= kFrames; ++frame) {
            // Through its bytes, so that a field that the serialization lost would show.
            std::array<std::uint8_t, world::kMaxStateBytes> bytes;
            world::State snapshot;
            REQUIRE(world::deserialize(world::serialize(session.state(), bytes), snapshot));
            other.restore(snapshot);
            const world::Pad pad = pads.next();
            session.step(pad);
            other.step(pad);
            REQUIRE(state_hash(other.state()) == state_hash(session.state()));
            if (frame % 120 == 0) {
                session.draw();
                other.draw();
                REQUIRE(golden::display_picture(other.gpu()).hash() == golden::display_picture(session.gpu()).hash());
            }
        }
    }
}

}  // namespace psx::runtime
