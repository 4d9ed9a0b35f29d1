#include <psxworld/platform/game/overlay.hpp>

#include <fmt/format.h>
#include <nettle/sha1.h>
#include <algorithm>

#include <psxworld/platform/game/disc_world.hpp>
#include <psxworld/world/formats/game_data.hpp>

namespace psx::game {
namespace {

constexpr std::uint32_t kLoadAddress = 0x80098000;

std::string sha1_of(world::Bytes bytes) {
    sha1_ctx context;
    sha1_init(&context);
    sha1_update(&context, bytes.size(), bytes.data());
    std::array<std::uint8_t, SHA1_DIGEST_SIZE> digest{};
    sha1_digest(&context, digest.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

constexpr bool within(std::int32_t value, std::int32_t least, std::int32_t most) {
    return value >= least && value <= most;
}

gte::ShortVector read_short_vector(world::Bytes bytes, std::size_t at) {
    return {world::read_s16(bytes, at), world::read_s16(bytes, at + 2), world::read_s16(bytes, at + 4)};
}

// Each of these reads one table into a copy of the stand-ins, and says whether it is plausible.

bool read_look_ahead(world::Bytes table, world::StandIns& into) {
    const auto word = [table](std::size_t at) { return static_cast<std::int32_t>(world::read_u32(table, at)); };
    into.motion.look_ahead = gte::narrow({word(0), word(4), word(8)});
    return within(word(0), -2048, 2048) && within(word(4), -2048, 2048) && within(word(8), -8192, -1024);
}

/// Two vectors of angles, whose first is the pitch.
bool read_pitches(world::Bytes table, world::StandIns& into) {
    const auto pitch = [table](std::size_t at) {
        return static_cast<std::int16_t>(gte::Angle(world::read_s16(table, at)).signed_units());
    };
    into.motion.overhead_camera_pitch = pitch(0);
    into.motion.camera_pitch = pitch(8);
    return within(pitch(8), -1024, -1) && within(pitch(0), -1024, pitch(8));
}

bool read_camera_offsets(world::Bytes table, world::StandIns& into) {
    into.motion.camera_offset = read_short_vector(table, 0);
    into.motion.ragnarok_camera_offset = read_short_vector(table, 8);
    into.motion.garden_camera_offset = read_short_vector(table, 16);
    const auto behind = [](const gte::ShortVector& offset) {
        return within(offset.x, -1024, 1024) && within(offset.y, -4096, 4096) && within(offset.z, -20480, -1024);
    };
    return behind(into.motion.camera_offset) && behind(into.motion.ragnarok_camera_offset) &&
           behind(into.motion.garden_camera_offset);
}

bool read_train_models(world::Bytes table, world::StandIns& into) {
    const auto is_model = [](std::uint8_t model) { return within(model, world::kFirstRigidModel, 96); };
    std::size_t count = 0;
    // The game's table may stop before the last rail.
    for (; count < into.motion.train_models.size() && is_model(table[2 * count]) && is_model(table[2 * count + 1]);
         ++count) {
        into.motion.train_models[count] = {table[2 * count], table[2 * count + 1]};
    }
    return count + 1 >= into.motion.train_models.size();
}

struct OverlayTable {
    const char* name;
    std::uint32_t address;
    std::size_t size;
    bool (*read)(world::Bytes table, world::StandIns& into);
};

constexpr std::array kOverlayTables = {
    OverlayTable{"look-ahead", 0x800980DC, 12, read_look_ahead},
    OverlayTable{"camera pitches", 0x800C5344, 16, read_pitches},
    OverlayTable{"camera offsets", 0x800C5354, 24, read_camera_offsets},
    OverlayTable{"train models", 0x800C5984, 28, read_train_models},
};

}  // namespace

std::vector<std::string> take_overlay_constants(const Source& overlay, world::StandIns& stand_ins, Findings& findings,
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
        world::StandIns changed = stand_ins;
        if (bytes.size() >= table.size && table.read(bytes.first(table.size), changed)) {
            stand_ins = changed;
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
