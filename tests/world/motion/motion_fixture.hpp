// A world to move about in: flat grass at sea level everywhere, until a test paints squares or lays rails.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "world/sim/director/arrival.hpp"
#include "world/sim/director/director.hpp"
#include "world/sim/director/parts.hpp"
#include "world/sim/director/travel.hpp"
#include "world/sim/director/vehicle_changes.hpp"
#include "world/sim/objects/spawning.hpp"

namespace psx::world {

inline std::ostream& operator<<(std::ostream& out, const Position& at) {
    return out << '(' << at.x << ", " << at.y << ", " << at.altitude << ')';
}

/// Fails the test if there is no value.
template <class Value>
Value present(const std::optional<Value>& maybe) {
    REQUIRE(maybe.has_value());
    return maybe.value_or(Value());
}

/// Two triangles that cover a square.
struct Floor {
    std::uint8_t type = ground::kGrass;
    std::uint8_t flags = surface::kRagnarokLands;
    std::uint8_t walk_mask = 0xF7;
    /// The altitudes of its two sides.
    std::int16_t west = 0, east = 0;

    Floor at(std::int16_t altitude) const { return {type, flags, walk_mask, altitude, altitude}; }
};

inline constexpr Floor kGrass = {}, kRock = {ground::kInaccessible, 0, 0}, kForest = Floor{0, 0, 0xD0, -320, -320},
                       kOpenSea = {ground::kOpenSea, surface::kWater, 0x20},
                       kCoast = {ground::kCoast, surface::kWater, 0x30};

/// The middle of the square whose north-west corner is the map's center.
inline constexpr Position kMiddle = {1024, 1024, 0};

class MotionFixture final : Storage, Reporter {
public:
    MotionFixture();

    /// Before start(). The square is counted from kMiddle's.
    void paint(int east, int south, std::vector<Floor> layers);
    void paint_all(Floor layer) { everywhere_ = layer; }
    /// The next rail: `points` points from `from`, `spacing` apart toward the east.
    void lay_rail(Position from, int points, int spacing = 1024, int station = 0);

    /// Enters the world, with the camera behind the player and the pad live.
    void start(std::uint8_t vehicle = vehicle::kFoot, Position at = kMiddle, int heading = 0);
    /// As from a field, through arrive().
    void start(const Arrival& arrival);
    /// As the spawn script does.
    void spawn(Spawn what) { spawn_object(state.objects, state.save, data, *this, what); }
    Instance& put(std::uint8_t model, Position at, int heading = 0);

    void run(int frames, std::uint16_t buttons = 0);
    /// One frame up, one down.
    void tap(std::uint16_t buttons);
    /// How many frames it takes for `done()`. Fails the test after `most`.
    int run_until(auto done, std::uint16_t buttons = 0, int most = 2000) {
        int frames = 0;
        for (; !done() && frames < most; ++frames) {
            run(1, buttons);
        }
        REQUIRE(done());
        return frames;
    }

    Runtime& runtime() { return *runtime_; }
    Surroundings around() { return surroundings(state, *runtime_); }
    Terrain terrain() { return runtime_->terrain(state); }

    GameData data;
    State state;
    Player& player = state.player;
    Camera& camera = state.camera;
    std::vector<Event> events;
    std::vector<std::string> diagnostics;
    /// The file segments that were read, in order.
    std::vector<int> reads;

private:
    std::uint32_t size(GameFile file) const override;
    void request(GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) override;
    void wait(const std::uint8_t* /*into*/) override {}
    void report(const Diagnostic& diagnostic) override { diagnostics.emplace_back(diagnostic.cause); }

    Floor everywhere_;
    std::map<int, std::vector<Floor>> painted_;
    std::vector<Rail> rails_;
    std::unique_ptr<Runtime> runtime_;
};

}  // namespace psx::world

template <>
struct Catch::StringMaker<psx::gte::Vector> {
    static std::string convert(const psx::gte::Vector& v) {
        return '(' + std::to_string(v.x) + ", " + std::to_string(v.y) + ", " + std::to_string(v.z) + ')';
    }
};
