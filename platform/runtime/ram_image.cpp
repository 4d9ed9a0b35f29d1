#include "platform/runtime/ram_image.hpp"

#include <fmt/format.h>

#include <psxworld/gte/matrix.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/game/savemap.hpp"
#include "world/draw/atmosphere.hpp"
#include "world/draw/projection.hpp"
#include "world/draw/square_selection.hpp"

namespace psx::runtime {
namespace {

using world::read_s16;
using world::read_u16;
using world::read_u32;
using world::read_u8;

/// The game's variables. The decompilation calls each D_ and its address.
namespace address {
constexpr std::uint32_t kSavemap = 0x80077378, kMapMode = 0x800C4D28, kCurvature = 0x800C4D30, kVehicle = 0x800C4D38,
                        kCameraMode = 0x800C4D3C, kEntryLock = 0x800C4FC4, kGenerators = 0x800C4FD3,
                        kDetailSets = 0x800C5398, kFogSlots = 0x800C53B8, kPictureCounter = 0x800C5478,
                        kPaletteCounter = 0x800C547C, kObjectCount = 0x800C5B50, kObjectRoles = 0x800C5C18,
                        kProjection = 0x800C9730, kPositionBeforeMove = 0x800C9748, kHeading = 0x800C977A,
                        kView = 0x800C9838, kFocus = 0x800C9858, kPosition = 0x800C9868, kCameraOffset = 0x800D2390,
                        kCameraAngles = 0x800D2398, kTerrainCenter = 0x800D23C0, kClock = 0x800D23D0,
                        kTravelState = 0x800D23D8, kParticles = 0x800D9CB0, kObjects = 0x800DBFB8;
}  // namespace address

std::int32_t read_s32(world::Bytes bytes, std::size_t offset = 0) {
    return static_cast<std::int32_t>(read_u32(bytes, offset));
}

gte::Vector read_vector(world::Bytes bytes) { return {read_s32(bytes), read_s32(bytes, 4), read_s32(bytes, 8)}; }

gte::ShortVector read_short_vector(world::Bytes bytes, std::size_t at) {
    return {read_s16(bytes, at), read_s16(bytes, at + 2), read_s16(bytes, at + 4)};
}

gte::Angles read_angles(world::Bytes bytes, std::size_t at) {
    const gte::ShortVector angles = read_short_vector(bytes, at);
    return {gte::Angle(angles.x), gte::Angle(angles.y), gte::Angle(angles.z)};
}

/// For a variable that is kept as x, y and altitude.
world::Position read_position(world::Bytes bytes) {
    const gte::Vector numbers = read_vector(bytes);
    return world::Position::at(numbers.x, numbers.y, numbers.z);
}

gte::Matrix read_view_rotation(const RamImage& image) {
    gte::Matrix matrix;
    for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
        const gte::ShortVector elements = read_short_vector(image.at(address::kView), 6 * row);
        matrix.rows[row] = {elements.x, elements.y, elements.z};
    }
    return matrix;
}

gte::Vector read_view_translation(const RamImage& image) {
    return read_vector(image.at(address::kView + sizeof(gte::Matrix)));
}

bool is_rotation(const gte::Matrix& matrix) {
    constexpr std::int32_t kTolerance = 128;
    const gte::Matrix product = gte::multiply(matrix, gte::transpose(matrix));
    for (std::size_t i = 0; i < 9; ++i) {
        if (world::magnitude(product.rows[i / 3][i % 3] - gte::kIdentity.rows[i / 3][i % 3]) > kTolerance) {
            return false;
        }
    }
    return true;
}

world::TravelState travel_state_of(const RamImage& image) {
    return static_cast<world::TravelState>(read_u8(image.at(address::kTravelState), 0));
}

/// Whether the player is on rails, or a vehicle is taking off or landing.
bool is_in_sequence(world::TravelState state) {
    return state >= world::TravelState::kBoatRide && state <= world::TravelState::kGardenTakesOff;
}

/// The game copies the position just before each move. That copy is stale until the first move after entering.
world::Position position_before_move(const RamImage& image, const world::Position& player) {
    constexpr std::int32_t kLongestMove = 512;
    const world::Position before = world::Position::of(read_vector(image.at(address::kPositionBeforeMove)));
    const gte::Vector move = player - before;
    const bool fresh = before != world::Position() && world::magnitude(move.x) <= kLongestMove &&
                       world::magnitude(move.z) <= kLongestMove;
    return fresh ? before : player;
}

void read_camera(const RamImage& image, world::Square origin, world::Camera& camera) {
    const gte::ShortVector offset = read_short_vector(image.at(address::kCameraOffset), 0);
    const gte::Angles angles = read_angles(image.at(address::kCameraAngles), 0);
    camera.focus = read_position(image.at(address::kFocus));
    camera.yaw = angles.y;
    camera.mode = read_u8(image.at(address::kCameraMode), 0) & 1;
    camera.params = {angles.x.signed_units(), offset.y, offset.z, read_s32(image.at(address::kProjection)),
                     read_u16(image.at(address::kCurvature), 0)};
    camera.view = {.origin = origin,
                   .rotation = read_view_rotation(image),
                   .translation = read_view_translation(image),
                   .center = read_position(image.at(address::kTerrainCenter))};
    camera.view.eye = -world::eye_offset(camera.view);
}

/// `objects` holds what our own spawn script made, which says whether each of the player's instances is shown.
void read_objects(const RamImage& image, const world::View& view, world::Objects& objects) {
    const world::Objects spawned = objects;
    const world::SquareBox drawn = world::drawn_box(view.center);
    objects = {.count = read_u8(image.at(address::kObjectCount), 0)};
    for (std::size_t i = 0; i < objects.count; ++i) {
        const world::Bytes record = image.at(address::kObjects).subspan(i * sizeof(world::Instance));
        world::Instance& instance = objects.table[i];
        instance.move_to(world::Position::of(read_vector(record)));
        instance.model = read_u8(record, offsetof(world::Instance, model));
        instance.anim_mode = static_cast<world::AnimMode>(read_u8(record, offsetof(world::Instance, anim_mode)));
        instance.character =
            instance.model < world::kFirstRigidModel ? static_cast<std::int8_t>(instance.model) : std::int8_t{-1};
        instance.rotation = read_angles(record, offsetof(world::Instance, rotation));
        instance.in_range = drawn.contains(instance.position().square());
        instance.relative = instance.in_range ? gte::narrow(view.to_local(instance.position())) : gte::ShortVector();
    }
    for (std::size_t role = 0; role < objects.roles.size(); ++role) {
        const std::int32_t index = read_s32(image.at(address::kObjectRoles), 4 * role);
        world::Instance* instance = objects.at(index);
        if (instance == nullptr || objects.has_role(index)) {
            continue;
        }
        objects.roles[role] = static_cast<std::int8_t>(index);
        if (const world::Instance* ours = spawned.at(spawned.roles[role])) {
            instance->shown = ours->shown;
            instance->play({ours->clip, ours->clip_time});
        }
        // The game moves these instances after it has drawn them, but their records still say where they were drawn.
        const world::Bytes record = image.at(address::kObjects).subspan(index * sizeof(world::Instance));
        if (instance->in_range && read_u8(record, offsetof(world::Instance, in_range)) == 1) {
            instance->relative = read_short_vector(record, offsetof(world::Instance, relative));
        }
    }
}

/// The game leaves a spent particle's record as it is, so a particle that was drawn for the last time in this very
/// frame cannot be told from older ones, and is left out.
world::EffectsState read_particles(const RamImage& image, std::int32_t player_altitude) {
    constexpr std::size_t kRecordBytes = 0x30, kAnglesAt = 0x18, kVelocityAt = 0x20, kLifetimeAt = 0x28, kAgeAt = 0x29,
                          kKindAt = 0x2A, kScaleAt = 0x2C;
    world::EffectsState effects = {.altitude = player_altitude};
    for (std::size_t i = 0; i < effects.particles.size(); ++i) {
        const world::Bytes record = image.at(address::kParticles).subspan(i * kRecordBytes);
        const world::Particle particle = {.position = world::Position::of(read_vector(record)),
                                          .angles = read_angles(record, kAnglesAt),
                                          .scale = read_u16(record, kScaleAt),
                                          .velocity = read_short_vector(record, kVelocityAt),
                                          .age = read_u8(record, kAgeAt),
                                          .lifetime = read_u8(record, kLifetimeAt),
                                          .kind = read_u8(record, kKindAt)};
        effects.particles[i] = particle.alive() ? particle : world::Particle();
    }
    return effects;
}

/// Our state holds the fog as a step between the two presets. This finds the step that is nearest to the image's slots.
std::uint8_t read_fog_step(const RamImage& image, const world::RenderTuning& tuning) {
    const auto distance = [&](std::uint8_t step) {
        const world::FogSlots slots = world::fog_slots({.fog = step}, tuning);
        std::int32_t sum = 0;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            sum += world::magnitude(slots[i] - read_s16(image.at(address::kFogSlots), 2 * i));
        }
        return sum;
    };
    std::uint8_t best = 0;
    for (std::uint8_t step = 1; step <= world::SceneryState::kAirborne; ++step) {
        best = distance(step) < distance(best) ? step : best;
    }
    return best;
}

world::SceneryState read_scenery(const RamImage& image, const world::Position& viewpoint, const world::GameData& data) {
    const auto counter = [&image](std::uint32_t at) {
        return static_cast<std::uint16_t>(read_u32(image.at(at), 0) % world::AnimationCounters::kPeriod);
    };
    world::SceneryState scenery = {.fog = read_fog_step(image, data.tuning.render),
                                   .counters = {read_u32(image.at(address::kClock), 0),
                                                counter(address::kPictureCounter), counter(address::kPaletteCounter)},
                                   .viewpoint = viewpoint};
    for (std::size_t pair = 0; pair < scenery.detail.size(); ++pair) {
        const std::uint8_t set = read_u8(image.at(address::kDetailSets), 2 * pair);
        if (set < world::kTextureSets && 2U * set + 1 < data.texl_slot_count) {
            scenery.detail[pair].texture_set = set;
        }
    }
    return scenery;
}

}  // namespace

RamImage::RamImage(const std::filesystem::path& path)
    : name_(path.string()), bytes_(files::read_file(path, 32 * kBytes)) {
    if (bytes_.size() != kBytes) {
        throw files::InputError(name_, fmt::format("has {} bytes, but an image of the console's RAM has exactly {}; an "
                                                   "emulator's saved state is not such an image",
                                                   bytes_.size(), kBytes));
    }
    const auto require = [this](bool holds, std::uint32_t at, const char* cause) {
        if (!holds) {
            throw files::InputError(
                name_, fmt::format("address 0x{:08X}: {}, so this is not an image of the USA release on the world map",
                                   at, cause));
        }
    };
    constexpr std::int32_t kFarthestEye = 1 << 16;
    const auto is_near = [](std::int32_t distance) { return distance > -kFarthestEye && distance < kFarthestEye; };
    const gte::Vector translation = read_view_translation(*this);
    const std::int32_t projection = read_s32(at(address::kProjection));
    require(is_rotation(read_view_rotation(*this)), address::kView, "the view's matrix is not a rotation");
    require(is_near(translation.x) && is_near(translation.y) && is_near(translation.z), address::kView,
            "the camera is too far from the player");
    require(projection >= 128 && projection <= 2048, address::kProjection,
            "the distance to the screen is not 128 to 2048");
    require(read_u32(at(address::kVehicle), 0) < world::kNone, address::kVehicle,
            "the vehicle's code is not below 255");
    require(read_u32(at(address::kObjectCount), 0) <= world::kMaxObjects, address::kObjectCount,
            "there are more than 64 objects");
}

world::Start RamImage::start() const {
    world::Start start = {
        .save = game::read_savemap(at(address::kSavemap), game::SaveLayout::kUsual),
        .vehicle = is_in_sequence(travel_state_of(*this)) ? world::vehicle::kFoot : read_u8(at(address::kVehicle), 0),
        .placed = true,
        .position = read_position(at(address::kPosition)),
        .heading = gte::Angle(read_s16(at(address::kHeading), 0))};
    start.save.world.map_mode = read_u8(at(address::kMapMode), 0) & world::map_mode::kFull;
    return start;
}

world::State RamImage::state(const world::State& entered, const world::GameData& data) const {
    world::State state = entered;
    state.context = travel_state_of(*this);
    state.save.world.map_mode = start().save.world.map_mode;
    state.map.cursor = start().position.square();
    state.player.position = start().position;
    state.player.vehicle = read_u8(at(address::kVehicle), 0);
    const world::Position viewpoint = position_before_move(*this, state.player.position);
    read_camera(*this, viewpoint.square(), state.camera);
    read_objects(*this, state.camera.view, state.objects);
    state.effects = read_particles(*this, viewpoint.altitude);
    state.scenery = read_scenery(*this, viewpoint, data);

    const world::Bytes generators = at(address::kGenerators);
    state.random_a = {.index = generators[1], .offset = generators[0]};
    state.random_b = {.index = generators[3], .offset = generators[2]};
    state.director.uptime = state.scenery.counters.clock;
    // The game counts the lock down after it has drawn the fade.
    constexpr std::uint32_t kLongestLock = 24;
    state.director.lock = static_cast<std::uint8_t>(std::min(read_u32(at(address::kEntryLock), 0), kLongestLock));
    state.director.fade = static_cast<std::uint8_t>(state.director.lock == 0 ? 0 : state.director.lock + 1);
    return state;
}

void RamImage::require_playable() const {
    if (is_in_sequence(travel_state_of(*this))) {
        throw files::InputError(name_,
                                fmt::format("address 0x{:08X}: the player is in the middle of a ride, a take-off or a "
                                            "landing, which cannot be continued; make the image before or after it",
                                            address::kTravelState));
    }
}

world::State RamImage::playable_state(const world::State& entered, const world::GameData& data) const {
    require_playable();
    world::State playable = state(entered, data);
    playable.context = world::TravelState::kFree;
    if (playable.save.world.map_mode == world::map_mode::kFull) {
        playable.save.world.map_mode = world::map_mode::kHidden;
    }
    playable.map = entered.map;
    return playable;
}

}  // namespace psx::runtime
