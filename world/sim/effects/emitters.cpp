#include "world/sim/effects/emitters.hpp"

#include <psxworld/gte/matrix.hpp>
#include "world/sim/vehicles/ragnarok.hpp"

namespace psx::world {
namespace {

constexpr std::uint8_t kWetSand = 11, kSnowySlope = 17;

constexpr bool is_wet(std::uint8_t type) {
    return type == ground::kShallows || type == kWetSand || ground::is_water(type);
}
constexpr bool is_snowy(std::uint8_t type) { return type == ground::kSnow || type == kSnowySlope; }
constexpr bool takes_footprints(std::uint8_t type) { return is_snowy(type) || type == kWetSand; }

class Emitters {
public:
    Emitters(const ParticlePools& pools, const EmitterInputs& inputs)
        : pools_(pools),
          inputs_(inputs),
          player_(inputs.player),
          type_(player_.ground.type),
          height_(player_.ground.altitude - player_.position.altitude),
          surface_(player_.position.at_altitude(player_.ground.altitude)),
          yaw_(player_.heading + yaw_offset_of(model_of_vehicle(player_.vehicle).value_or(model::kLeader))) {}

    void run() {
        switch (player_.vehicle_class()) {
            case VehicleClass::kFoot:
            case VehicleClass::kChocobo:
                walker();
                desert_wind();
                break;
            case VehicleClass::kCar:
                car();
                desert_wind();
                break;
            case VehicleClass::kGarden:
                garden();
                break;
            case VehicleClass::kRagnarok:
                ragnarok();
                break;
            case VehicleClass::kBoat:
                boat();
                break;
            case VehicleClass::kTrain:
            case VehicleClass::kOther:
                break;
        }
    }

private:
    std::int32_t byte() { return pools_.generator_a.next(); }
    std::int32_t spread() { return byte() - 128; }

    void spawn(std::uint8_t kind, const Position& at, const gte::Angles& angles,
               Jitter jitter = Jitter::kScaleAndLife) {
        spawn_particle(pools_, kind, at, angles, jitter);
    }

    gte::Angles scattered(gte::Angles angles) {
        angles.y += 8 * spread();
        angles.z += 4 * spread();
        return angles;
    }

    void pair(std::uint8_t kind, const Position& at) {
        for (const std::int32_t side : {800, -800}) {
            spawn(kind, at, scattered({.y = yaw_ + side}));
        }
    }

    void burst() {
        gte::Angles angles;
        for (std::int32_t i = 0; i < 8; ++i) {
            angles.y += 512 * i;
            angles = scattered(angles);
            spawn(particle::kSplash, surface_, angles);
        }
    }

    void walker() {
        const bool running = player_.clip.clip == leader_clip::kRun || player_.clip.clip == leader_clip::kRide;
        const std::int32_t now = running ? player_.clip.time : 0, before = pools_.effects.run_time;
        pools_.effects.run_time = static_cast<std::uint16_t>(now);

        if (takes_footprints(type_)) {
            const std::uint8_t kind = player_.vehicle == vehicle::kChocobo ? particle::kClawMark : particle::kFootprint;
            const auto tread = [&](std::int32_t at, std::int32_t splay) {
                if (before < at && now >= at) {
                    // Each foot is to its own side, and turned out.
                    spawn(kind, surface_ + turned({splay / 8, 0, 0}, player_.heading), {.y = yaw_ + splay},
                          Jitter::kExact);
                }
            };
            tread(272, -128);
            tread(112, 128);
        }
        if (is_wet(type_) && now != before && (magnitude(now - 304) <= 3 || magnitude(now - 144) <= 3)) {
            burst();
        }
        if (ground::is_forest(type_) && byte() < 8 * player_.speed) {
            spawn(particle::kFirstLeaf + type_, player_.position + gte::Vector{0, -ground::kCanopyHeight, 0},
                  scattered({.y = yaw_}));
        }

        const Instance* touched = inputs_.objects.at(inputs_.objects.touched);
        const bool at_barrier = touched != nullptr && touched->model == model::kBarrier;
        if (at_barrier && !pools_.effects.touched_barrier) {
            spawn(particle::kBarrierFlash, player_.position + gte::Vector{0, -200, 0},
                  {.y = bearing(touched->position() - player_.position)}, Jitter::kExact);
        }
        pools_.effects.touched_barrier = at_barrier;
    }

    void car() {
        constexpr std::uint8_t kFirstHoverCar = 39, kLastHoverCar = 40;
        const bool hovers = player_.vehicle >= kFirstHoverCar && player_.vehicle <= kLastHoverCar;
        if (type_ == ground::kDesert) {
            if (byte() < 2 * player_.speed) {
                pair(particle::kSand, player_.position);
            }
        } else if (is_wet(type_)) {
            if (player_.speed != 0) {
                burst();
            }
        } else if (!hovers && type_ != ground::kRailway && type_ != ground::kRoad && byte() < 4 * player_.speed) {
            pair(particle::kDust, player_.position);
        }

        if (!hovers && (takes_footprints(type_) || type_ == ground::kDesert)) {
            const std::int32_t length = particle_kind(pools_.data, particle::kTireMarks).size;
            const std::int32_t driven = pools_.effects.track_distance + player_.moved;
            const bool marks = driven >= length && player_.moved != 0;
            pools_.effects.track_distance = static_cast<std::uint16_t>(marks ? std::min(driven - length, 255) : driven);
            if (marks) {
                const std::int32_t past =
                    player_.velocity < 0 ? -pools_.effects.track_distance : pools_.effects.track_distance;
                spawn(particle::kTireMarks, surface_ + polar(player_.heading, -past), {.y = player_.heading},
                      Jitter::kExact);
            }
        }
    }

    void desert_wind() {
        if (type_ == ground::kDesert && byte() < 128) {
            const std::int32_t across = 8 * spread();
            const std::int32_t ahead = 12 * byte() - 512;
            spawn(particle::kSand, surface_ + turned({across, 0, ahead}, inputs_.camera_yaw), {});
        }
    }

    /// Whether a flier this fast and this low stirs the ground.
    bool stirs(std::int32_t reach) { return byte() + (height_ >> 2) < player_.speed && magnitude(height_) < reach; }

    void garden() {
        if (type_ == ground::kDesert && stirs(600)) {
            pair(particle::kSandCloud, surface_);
        } else if (is_wet(type_) && byte() < std::min(-height_, 0) + 2 * player_.speed + 128) {
            const Angle way = yaw_ + 16 * spread();
            byte();  // The game makes a second draw here and throws it away. [klavierworks]
            spawn(particle::kGardenWake, surface_, {.y = way});
        }
    }

    void ragnarok() {
        if (type_ == ground::kDesert && stirs(600)) {
            pair(particle::kSandCloud, surface_);
        } else if (is_wet(type_) && stirs(420)) {
            for (const std::int32_t side : {800, -800}) {
                spawn(particle::kSpray, surface_, {.y = yaw_ + side, .z = Angle(spread())});
            }
        } else if (is_snowy(type_) && byte() + (height_ >> 4) < player_.speed >> 1) {
            pair(particle::kSnowCloud, surface_);
        }

        if (inputs_.context == TravelState::kRagnarokLands || inputs_.context == TravelState::kRagnarokTakesOff) {
            return;
        }
        const gte::Angles attitude = {Angle(player_.pitch), yaw_, Angle(player_.bank)};
        const gte::Matrix turn = gte::rot_matrix_yxz(attitude);
        for (const std::int32_t side : {188, -188}) {
            // The model faces -z, so its tail is at +z.
            const Position nozzle = player_.position + (gte::apply_matrix(turn, gte::narrow({side, 108, 386})) -
                                                        gte::Vector{0, kRagnarokLift, 0});
            if (player_.speed != 0) {
                spawn(particle::kExhaust, nozzle, attitude, Jitter::kScale);
            }
            spawn(particle::kNozzleGlow, nozzle, attitude, Jitter::kScale);
        }
    }

    void boat() {
        const TrainLine* line = inputs_.ridden_line;
        if (line == nullptr) {
            return;
        }
        const TrainCar& hull = line->cars[1];
        const auto body = static_cast<std::size_t>(static_cast<std::uint8_t>(hull.instance));
        const Angle yaw = body < inputs_.objects.extra_count ? inputs_.objects.extra[body].model_rotation().y : yaw_;
        spawn(particle::kBoatWake, hull.position, {.y = yaw + 512 + 4 * spread()});
        spawn(particle::kBoatWake, hull.position, {.y = yaw - 512 - 4 * spread()});
    }

    const ParticlePools& pools_;
    const EmitterInputs& inputs_;
    const Player& player_;
    std::uint8_t type_;
    /// Above the ground.
    std::int32_t height_;
    Position surface_;
    /// Of the vehicle's model.
    Angle yaw_;
};

}  // namespace

void emit_effects(const ParticlePools& pools, const EmitterInputs& inputs) { Emitters(pools, inputs).run(); }

}  // namespace psx::world
