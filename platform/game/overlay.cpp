#include "platform/game/overlay.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/sha1.h>
#include <nettle/version.h>
#include <algorithm>
#include <cstdlib>

#include <psxworld/gte/matrix.hpp>
#include "platform/game/disc_world.hpp"
#include "world/data/game_data.hpp"

namespace psx::game {
namespace {

constexpr std::uint32_t kLoadAddress = 0x80098000;

std::string sha1_of(world::Bytes bytes) {
    sha1_ctx context;
    sha1_init(&context);
    sha1_update(&context, bytes.size(), bytes.data());
    std::array<std::uint8_t, SHA1_DIGEST_SIZE> digest{};
#if NETTLE_VERSION_MAJOR >= 4
    sha1_digest(&context, digest.data());
#else
    sha1_digest(&context, digest.size(), digest.data());
#endif
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

constexpr bool within(std::int32_t value, std::int32_t least, std::int32_t most) {
    return value >= least && value <= most;
}

gte::ShortVector read_short_vector(world::Bytes bytes, std::size_t at) {
    return {world::read_s16(bytes, at), world::read_s16(bytes, at + 2), world::read_s16(bytes, at + 4)};
}

// Each of these reads one table into a copy of the stand-ins, and says whether it is plausible.

bool read_look_ahead(world::Bytes table, world::Tuning& into) {
    const auto word = [table](std::size_t at) { return static_cast<std::int32_t>(world::read_u32(table, at)); };
    into.motion.look_ahead = gte::narrow({word(0), word(4), word(8)});
    return within(word(0), -2048, 2048) && within(word(4), -2048, 2048) && within(word(8), -8192, -1024);
}

/// Two vectors of angles, whose first is the pitch.
bool read_pitches(world::Bytes table, world::Tuning& into) {
    const auto pitch = [table](std::size_t at) {
        return static_cast<std::int16_t>(gte::Angle(world::read_s16(table, at)).signed_units());
    };
    into.motion.overhead_camera_pitch = pitch(0);
    into.motion.camera_pitch = pitch(8);
    return within(pitch(8), -1024, -1) && within(pitch(0), -1024, pitch(8));
}

bool read_camera_offsets(world::Bytes table, world::Tuning& into) {
    into.motion.camera_offset = read_short_vector(table, 0);
    into.motion.ragnarok_camera_offset = read_short_vector(table, 8);
    into.motion.garden_camera_offset = read_short_vector(table, 16);
    const auto behind = [](const gte::ShortVector& offset) {
        return within(offset.x, -1024, 1024) && within(offset.y, -4096, 4096) && within(offset.z, -20480, -1024);
    };
    return behind(into.motion.camera_offset) && behind(into.motion.ragnarok_camera_offset) &&
           behind(into.motion.garden_camera_offset);
}

bool read_train_models(world::Bytes table, world::Tuning& into) {
    const auto is_model = [](std::uint8_t model) { return within(model, world::kFirstRigidModel, 96); };
    std::size_t count = 0;
    // The game's table may stop before the last rail.
    for (; count < into.motion.train_models.size() && is_model(table[2 * count]) && is_model(table[2 * count + 1]);
         ++count) {
        into.motion.train_models[count] = {table[2 * count], table[2 * count + 1]};
    }
    return count + 1 >= into.motion.train_models.size();
}

bool read_fog_color(world::Bytes table, world::Tuning& into) {
    into.render.fog_color = {table[0], table[1], table[2]};
    // It has to lead on to the mid gray of the last two bands.
    return std::ranges::all_of(table, [](std::uint8_t channel) { return channel >= 64; });
}

bool read_fog_weights(world::Bytes table, world::Tuning& into) {
    const auto [first, second] = into.render.fog_weights = {world::read_s16(table, 0), world::read_s16(table, 2)};
    return within(first, 1, gte::kOne) && within(second, first, gte::kOne);
}

/// The default preset, and the Ragnarok's 12 bytes on.
bool read_fog_slots(world::Bytes table, world::Tuning& into) {
    const auto read = [table](std::size_t at, world::FogSlots& slots) {
        for (std::size_t i = 0; i < slots.size(); ++i) {
            slots[i] = world::read_s16(table, at + 2 * i);
        }
        return std::ranges::is_sorted(slots) && slots.front() >= 512 && slots.back() < 4096;
    };
    return read(0, into.render.fog_slots) && read(12, into.render.airborne_fog_slots);
}

/// Three angles, and then the matrix that they turn.
bool read_lights(world::Bytes table, world::Tuning& into) {
    const gte::ShortVector angles = read_short_vector(table, 0);
    gte::Matrix base;
    std::int32_t longest = 0;
    for (std::size_t i = 0; i < base.rows.size(); ++i) {
        const gte::ShortVector row = read_short_vector(table, 8 + 6 * i);
        base.rows[i] = {row.x, row.y, row.z};
        longest = std::max({longest, std::abs(row.x), std::abs(row.y), std::abs(row.z)});
    }
    into.render.lights =
        gte::multiply(base, gte::rot_matrix({gte::Angle(angles.x), gte::Angle(angles.y), gte::Angle(angles.z)}));
    return within(longest, gte::kOne / 2, 2 * gte::kOne);
}

bool read_particle_kinds(world::Bytes table, world::Tuning& into) {
    const std::span kinds = std::span(into.render.particle_kinds).first<world::particle::kGameKinds>();
    std::ranges::copy(std::as_bytes(table), std::as_writable_bytes(kinds).begin());
    const auto sound = [](const world::ParticleKind& kind) {
        return within(kind.x, 0, 1023) && within(kind.y, 0, 511) && within(kind.palette_x, 0, 1023) &&
               within(kind.palette_y, 0, 511) && kind.textured <= 1 && kind.shape <= world::ParticleShape::kUpright;
    };
    const auto lives = [](const world::ParticleKind& kind) { return kind.lifetime != 0 && kind.size > 0; };
    return std::ranges::all_of(kinds, sound) && 2 * std::ranges::count_if(kinds, lives) >= std::ssize(kinds);
}

struct OverlayTable {
    const char* name;
    std::uint32_t address;
    std::size_t size;
    bool (*read)(world::Bytes table, world::Tuning& into);
};

constexpr std::array kOverlayTables = {
    OverlayTable{"look-ahead", 0x800980DC, 12, read_look_ahead},
    OverlayTable{"fog colour", 0x8009811C, 3, read_fog_color},
    OverlayTable{"camera pitches", 0x800C5344, 16, read_pitches},
    OverlayTable{"camera offsets", 0x800C5354, 24, read_camera_offsets},
    OverlayTable{"fog weights", 0x800C53B4, 4, read_fog_weights},
    OverlayTable{"fog slots", 0x800C53C4, 22, read_fog_slots},
    OverlayTable{"lights", 0x800C5400, 26, read_lights},
    OverlayTable{"particle kinds", 0x800C5480, world::particle::kGameKinds * sizeof(world::ParticleKind),
                 read_particle_kinds},
    OverlayTable{"train models", 0x800C5984, 28, read_train_models},
};

}  // namespace

std::vector<std::string> take_overlay_constants(const Source& overlay, world::Tuning& tuning, Findings& findings,
                                                std::string_view known_sha1) {
    const files::Bytes program = overlay.read_all(kMaxOverlayBytes);
    if (const std::string sha1 = sha1_of(program); sha1 != known_sha1) {
        findings.add({.file = overlay.name(),
                      .cause = fmt::format(
                          "is not the USA release's program (its SHA-1 is {}), so our stand-ins are used", sha1)});
        return {};
    }
    std::vector<std::string> taken;
    for (const OverlayTable& table : kOverlayTables) {
        const std::size_t offset = table.address - kLoadAddress;
        const world::Bytes bytes = world::tail(program, offset);
        world::Tuning changed = tuning;
        if (bytes.size() >= table.size && table.read(bytes.first(table.size), changed)) {
            tuning = changed;
            taken.emplace_back(table.name);
        } else {
            findings.add(
                {.file = overlay.name(),
                 .place = fmt::format("offset {:#x}", offset),
                 .cause = fmt::format(
                     "the table \"{}\" is not plausible, so our stand-in is used; it begins {:02x}", table.name,
                     fmt::join(bytes.first(std::min<std::size_t>({bytes.size(), table.size, 48})), " "))});
        }
    }
    return taken;
}

}  // namespace psx::game
