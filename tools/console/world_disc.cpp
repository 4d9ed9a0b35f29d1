#include "tools/console/world_disc.hpp"

#include <fmt/format.h>

#include <limits>
#include <memory>

#include <psxworld/platform/files/input_error.hpp>
#include "tools/console/disc_image.hpp"
#include "world/data/fields.hpp"
#include "world/data/texl.hpp"

namespace psx::console {
namespace {

using world::GameFile;

/// Some emulators take the region from a name of this shape, and read no disc without one.
constexpr std::string_view kProgramName = "SLUS_000.00";

/// The least memory, in words, that the game loads into.
std::size_t least_words_to_load(const game::Game& game) {
    std::vector<std::uint8_t> memory(world::game_data_bytes(game.storage()));
    std::size_t too_few = 0;
    std::size_t enough = memory.size() / 4;
    while (too_few + 1 < enough) {
        const std::size_t words = (too_few + enough) / 2;
        game::Findings ignored(game.files().names());
        const auto data = std::make_unique<world::GameData>();
        (world::load_game_data(*data, game.storage(), {memory.data(), 4 * words}, ignored) ? enough : too_few) = words;
    }
    return enough;
}

void require_sound_terrain(const game::Game& game) {
    game::Findings findings(game.files().names());
    std::vector<std::uint8_t> scratch(world::kSegmentBytes);
    world::check_terrain(game.data(), game.storage(), scratch, findings);
    findings.raise_error();
}

/// What lies past the segments and slots that the engine knows stays off the disc.
std::uint32_t bytes_in_use(const game::Game& game, GameFile file) {
    return file == GameFile::kWmx    ? game.data().segment_count * std::uint32_t{world::kSegmentBytes}
           : file == GameFile::kTexl ? game.data().texl_slot_count * world::kTexlSlotBytes
                                     : game.storage().size(file);
}

/// With zeros for padding, so that the same job gives the same disc. GCC 12's __builtin_clear_padding would clear real
/// fields too.
files::Bytes job_bytes(const ps1::WorldJob& job) {
    const std::span<const std::uint8_t> whole = bytes_of(std::span(&job, 1));
    files::Bytes bytes(whole.size());
    std::ranges::copy(whole.first(offsetof(ps1::WorldJob, start)), bytes.begin());
    world::for_each_field(job.start, [&](const world::FieldPath*, const auto& field) {
        const std::span<const std::uint8_t> part = bytes_of(std::span(&field, 1));
        std::ranges::copy(part, bytes.begin() + (part.data() - whole.data()));
    });
    return bytes;
}

}  // namespace

Executable world_program(const ps1::WorldJob& job, const runtime::PadTrack& pads) {
    std::vector<ps1::HeldPad> held;
    for (std::uint32_t frame = 1; frame <= job.frames; ++frame) {
        const world::Pad pad = pads.at(frame);
        if (held.empty() || held.back().pad != pad || held.back().frames == std::numeric_limits<std::uint16_t>::max()) {
            held.push_back({pad});
        }
        ++held.back().frames;
    }
    files::Bytes payload = job_bytes(job);
    std::ranges::copy(bytes_of(std::span(held)), std::back_inserter(payload));
    Executable program(program_path("world.exe"));
    program.append_payload(payload);
    return program;
}

MemoryBudget memory_budget(const game::Game& game, const Executable& program) {
    constexpr std::uint32_t kRam = 0x80000000, kFirstFree = 0x80010000, kEndOfRam = 0x80200000;
    const ps1::ExecutableHeader& header = program.header();
    const auto game_data = static_cast<std::uint32_t>(4 * least_words_to_load(game));
    return {.bios = kFirstFree - kRam,
            .variables = header.load_address - kFirstFree,
            .program = header.stack_bottom - header.load_address - program.free_bytes(),
            .game_data = game_data,
            .stack = kEndOfRam - header.stack_bottom,
            .margin = std::int64_t{program.free_bytes()} - game_data};
}

void write_world_disc(const std::filesystem::path& cue_sheet, const game::Game& game, const Executable& program) {
    if (const MemoryBudget budget = memory_budget(game, program); budget.margin < 0) {
        throw files::InputError(game.files().names()[static_cast<std::size_t>(GameFile::kWmset)],
                                fmt::format("with the rails and the characters it needs {} bytes of the console's "
                                            "memory, which is {} too many",
                                            budget.game_data, -budget.margin));
    }
    require_sound_terrain(game);

    const std::string configuration =
        fmt::format("BOOT = cdrom:\\{};1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFFF0\r\n", kProgramName);
    std::vector<DiscEntry> entries = {DiscEntry::of("SYSTEM.CNF", {configuration.begin(), configuration.end()}),
                                      DiscEntry::of(std::string(kProgramName), program.bytes())};
    // In the order in which they are first read.
    for (const GameFile file : {GameFile::kWmset, GameFile::kRail, GameFile::kChara, GameFile::kTexl, GameFile::kWmx}) {
        if (const std::uint32_t size = bytes_in_use(game, file); size != 0) {
            entries.push_back({ps1::name_on_disc(file), size, [&game, file](std::uint32_t offset, auto into) {
                                   game.storage().read(file, offset, into);
                               }});
        }
    }
    write_disc_image(cue_sheet, entries);
}

}  // namespace psx::console
