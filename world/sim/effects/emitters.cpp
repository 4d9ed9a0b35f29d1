#include "world/sim/effects/emitters.hpp"

#include <utility>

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

/// The angle that the two particles of a pair are turned by, one to each side. [decomp: func_800BBD74]
constexpr std::int32_t kPairAngle = 800;
/// A flying vehicle stirs up sand and water when it is less than this far from the ground.
/// [decomp: func_800BBD74, func_800BBF0C]
constexpr std::int32_t kSandReach = 600, kSprayReach = 420;
/// The times in the run cycle at which the feet touch the ground, and at which they splash. [klavierworks]
constexpr std::int32_t kLeftStep = 272, kRightStep = 112, kLeftSplash = 304, kRightSplash = 144, kSplashWindow = 3;

/// The game launches particles along the plain heading. Our built-in kinds, and those of an extension section, have
/// their launch velocities in the axes of the vehicle's model.
bool launches_in_model_axes(const GameData& data) {
    return data.scenery.extended || particle_kind(data, particle::kDust).palette_x == ParticleKind::kBuiltIn;
}

/// The routine that chooses an emitter by vehicle and ground is not decompiled, so the choice and the emitters without
/// a tag of their own follow [klavierworks].
class Emitters {
public:
    Emitters(const ParticlePools& pools, const EmitterInputs& inputs)
        : pools_(pools),
          inputs_(inputs),
          player_(inputs.player),
          type_(player_.ground.type),
          height_(player_.ground.altitude - player_.position.altitude),
          surface_(player_.position.at_altitude(player_.ground.altitude)),
          model_yaw_(player_.heading + yaw_offset_of(model_of_vehicle(player_.vehicle).value_or(model::kLeader))),
          yaw_(launches_in_model_axes(pools.data) ? model_yaw_ : player_.heading) {}

    void run() {
        pools_.effects.descent =
            player_.position.altitude - std::exchange(pools_.effects.altitude, player_.position.altitude);
        switch (player_.vehicle_class()) {
            case VehicleClass::kFoot:
            case VehicleClass::kChocobo:
                walker();
                desert_wind();
                break;
            case VehicleClass::kCar:
                car();
                tire_marks();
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

    /// [decomp: func_800BBD74]
    gte::Angles scattered(gte::Angles angles, std::int32_t roll_factor = 4) {
        angles.y += 8 * spread();
        angles.z += roll_factor * spread();
        return angles;
    }

    void pair(std::uint8_t kind, const Position& at, std::int32_t roll_factor = 4) {
        for (const std::int32_t side : {kPairAngle, -kPairAngle}) {
            spawn(kind, at, scattered({.y = yaw_ + side}, roll_factor));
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
            tread(kLeftStep, -128);
            tread(kRightStep, 128);
        }
        if (is_wet(type_) && now != before &&
            (magnitude(now - kLeftSplash) <= kSplashWindow || magnitude(now - kRightSplash) <= kSplashWindow)) {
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

    bool hovers() const {
        constexpr std::uint8_t kFirstHoverCar = 39, kLastHoverCar = 40;
        return player_.vehicle >= kFirstHoverCar && player_.vehicle <= kLastHoverCar;
    }

    void car() {
        if (type_ == ground::kDesert) {
            if (byte() < 2 * player_.speed) {
                pair(particle::kSand, player_.position);
            }
        } else if (is_wet(type_)) {
            if (player_.speed != 0) {
                burst();
            }
        } else if (!hovers() && type_ != ground::kRailway && type_ != ground::kRoad && byte() < 4 * player_.speed) {
            pair(particle::kDust, player_.position);
        }
    }

    /// [ours]
    void tire_marks() {
        if (pools_.data.scenery.extended && !hovers() && (takes_footprints(type_) || type_ == ground::kDesert)) {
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

    /// [ours]
    void desert_wind() {
        if (pools_.data.scenery.extended && type_ == ground::kDesert && byte() < 128) {
            const std::int32_t across = 8 * spread();
            const std::int32_t ahead = 12 * byte() - 512;
            spawn(particle::kSand, surface_ + turned({across, 0, ahead}, inputs_.camera_yaw), {});
        }
    }

    /// Whether a flying vehicle is fast enough and low enough to stir up the ground. [decomp: func_800BBD74]
    bool stirs(std::int32_t reach) { return byte() + (height_ >> 2) < player_.speed && magnitude(height_) < reach; }

    void garden() {
        if (type_ == ground::kDesert && stirs(kSandReach)) {
            pair(particle::kSandCloud, surface_);
        } else if (is_wet(type_) && byte() < std::min(-height_, 0) + 2 * player_.speed + 128) {
            const Angle way = yaw_ + 16 * spread();
            byte();  // The game makes a second draw here and throws it away. [klavierworks]
            spawn(particle::kGardenWake, surface_, {.y = way});
        }
    }

    void ragnarok() {
        if (type_ == ground::kDesert && stirs(kSandReach)) {
            pair(particle::kSandCloud, surface_);
        } else if (is_wet(type_) && stirs(kSprayReach)) {
            pair(particle::kSpray, surface_, 1);  // [decomp: func_800BBF0C]
        } else if (is_snowy(type_) && byte() + (height_ >> 4) < player_.speed >> 1) {
            pair(particle::kSnowCloud, surface_);  // [decomp: func_800BC09C]
        }

        if (inputs_.context == TravelState::kRagnarokLands || inputs_.context == TravelState::kRagnarokTakesOff) {
            return;
        }
        const gte::Angles attitude = {Angle(player_.pitch), yaw_, Angle(player_.bank)};
        const gte::Matrix turn = gte::rot_matrix_yxz({attitude.x, model_yaw_, attitude.z});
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
    /// The player's height above the ground.
    std::int32_t height_;
    Position surface_;
    /// The yaw of the vehicle's model, and the yaw that particles are launched from.
    Angle model_yaw_, yaw_;
};

}  // namespace

void emit_effects(const ParticlePools& pools, const EmitterInputs& inputs) { Emitters(pools, inputs).run(); }

}  // namespace psx::world
