// psxworld match: our frame against the game's own, from an emulator's image of RAM.
#include <fmt/format.h>

#include <memory>
#include <stdexcept>

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/runtime/ram_image.hpp"
#include "platform/runtime/session.hpp"
#include "tools/cli/all_commands.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/match/stage_counts.hpp"

namespace psx::cli {
namespace {

/// The game's two ordering tables, by the buffer that each is drawn into. [decomp: initWorldDoubleBuffer]
constexpr std::array<std::uint32_t, 2> kGameTables = {0x800CA0B0, 0x800CE120};

struct MatchArguments {
    GameArguments game;
    std::filesystem::path ram, dump;
};

/// Draws a state on a GPU of its own, and keeps the commands of each frame's ordering table.
class TableRecorder final : world::GpuPort {
public:
    explicit TableRecorder(world::Runtime& runtime) : renderer_(runtime, *this) {}

    /// The first call draws into buffer 0, and the second into buffer 1.
    std::vector<match::StagedCommand> draw(const world::State& state) {
        commands_.clear();
        renderer_.draw(state);
        return commands_;
    }
    const gpu::Vram& vram() const { return gpu_.vram(); }

private:
    void write_gp0(std::span<const std::uint32_t> words) override { gpu_.write_gp0(words); }
    void write_gp1(std::uint32_t word) override { gpu_.write_gp1(word); }
    void submit(const gpu::packets::DrawList& list) override {
        gpu_.submit(list);
        const world::Bytes memory(reinterpret_cast<const std::uint8_t*>(list.memory.data()), list.memory.size_bytes());
        for (const match::TableCommand& command : match::read_table(memory, 0)) {
            const world::PacketOrigin origin = renderer_.origin_of(command.packet_at).value_or(world::PacketOrigin());
            commands_.push_back({command, match::stage_of(origin.kind, command.otz)});
        }
    }

    gpu::Gpu gpu_;
    world::Renderer renderer_;
    std::vector<match::StagedCommand> commands_;
};

/// Throws std::runtime_error if the table is broken, or is still being built.
std::vector<match::StagedCommand> read_game_table(const runtime::RamImage& image, std::uint32_t address) {
    std::vector<match::StagedCommand> commands;
    for (const match::TableCommand& command : match::read_table(image.bytes(), address % runtime::RamImage::kBytes)) {
        commands.push_back({command, match::stage_in_game(command)});
    }
    if (commands.empty()) {
        throw std::runtime_error("it is empty");
    }
    return commands;
}

/// RAM holds the tables of two frames in a row. The one that has more commands in common with ours is taken to be the
/// frame that the game's variables describe.
match::StageCounts compare_tables(const runtime::RamImage& image, TableRecorder& recorder, const world::State& state) {
    std::optional<match::StageCounts> best;
    std::string faults;
    for (const std::uint32_t address : kGameTables) {
        const std::vector<match::StagedCommand> ours = recorder.draw(state);
        try {
            const match::StageCounts counts = match::count_outcomes(ours, read_game_table(image, address));
            if (!best || counts.total(match::Outcome::kEqual) > best->total(match::Outcome::kEqual)) {
                best = counts;
            }
        } catch (const std::runtime_error& fault) {
            faults += fmt::format("; at 0x{:08X}, {}", address, fault.what());
        }
    }
    if (!best) {
        throw files::InputError(image.name(), "neither ordering table can be read" + faults);
    }
    return *best;
}

/// Of the 15 bits that reach the screen.
int count_differing_pixels(const gpu::Vram& ours, const gpu::Vram& games, gpu::packets::Point games_corner) {
    constexpr std::uint16_t kColorBits = 0x7FFF;
    const gpu::packets::Point corner = world::frame_area_of(0).corner;
    int count = 0;
    for (int y = 0; y < world::kScreenHeight; ++y) {
        for (int x = 0; x < world::kScreenWidth; ++x) {
            count += ((ours.at(corner.x + x, corner.y + y) ^ games.at(games_corner.x + x, games_corner.y + y)) &
                      kColorBits) != 0
                         ? 1
                         : 0;
        }
    }
    return count;
}

/// A dump does not say which of its pictures is the image's frame, so the closest counts: either buffer, after any
/// frame.
int compare_pixels(const std::filesystem::path& dump, const gpu::Vram& ours) {
    golden::Player player(dump);
    int fewest = world::kScreenWidth * world::kScreenHeight;
    for (bool more = true; more;) {
        more = player.run_frame();
        for (std::size_t buffer = 0; buffer < kGameTables.size(); ++buffer) {
            fewest = std::min(fewest,
                              count_differing_pixels(ours, player.gpu().vram(), world::frame_area_of(buffer).corner));
        }
    }
    return fewest;
}

ExitStatus match_frame(const MatchArguments& arguments) {
    const runtime::RamImage image(arguments.ram);
    const game::Game game = arguments.game.open();
    runtime::Session session(game, image.start());
    const auto recorder = std::make_unique<TableRecorder>(session.runtime());
    const match::StageCounts counts = compare_tables(image, *recorder, image.state(session.state(), game.data()));
    const int pixels = arguments.dump.empty() ? 0 : compare_pixels(arguments.dump, recorder->vram());

    fmt::print("{}", counts.text());
    if (!arguments.dump.empty()) {
        fmt::print("{} of {} pixels differ\n", pixels, world::kScreenWidth * world::kScreenHeight);
    }
    return status_of(counts.all_equal() && pixels == 0);
}

}  // namespace

void add_match_command(Command& program) {
    auto arguments = std::make_shared<MatchArguments>();
    Command command =
        program.command("match", "Compare our frame with the game's own, from an emulator's image of RAM");
    arguments->game.add_to(command);
    command.input("--ram", arguments->ram, "The console's 2 MiB of RAM, on the world map of the USA release")
        .value_name("IMAGE")
        .required();
    command.input("--dump", arguments->dump, "A GPU dump that includes the same frame, to compare pixels with")
        .value_name("FILE");
    command.footer(
        "It prints counts only, and exits with 1 if anything differs. It has not been tried on the game itself.");
    command.runs([arguments] { return match_frame(*arguments); });
}

}  // namespace psx::cli
