// psxworld export
#include <fmt/format.h>
#include <algorithm>
#include <memory>

#include "platform/files/terminal.hpp"
#include "tools/export/export.hpp"
#include "tools/game_options/game_options.hpp"

namespace psx::cli {
namespace {

struct ExportArguments {
    GameArguments game;
    std::filesystem::path out;
    std::vector<std::string> only;
    int map_scale = 16;
};

exports::Progress progress_of(const std::string& part) {
    return [part, line = std::shared_ptr<files::Progress>()](int /*done*/, int total) mutable {
        line = line ? line : std::make_shared<files::Progress>(part, total, "steps");
        line->advance();
    };
}

ExitStatus run_export(const ExportArguments& arguments) {
    const game::Game game = arguments.game.open();
    const auto write = [&](const std::string& part, const auto& job) {
        if (arguments.only.empty() ||
            std::find(arguments.only.begin(), arguments.only.end(), part) != arguments.only.end()) {
            job(game, arguments.out / part, progress_of(part));
            fmt::print("wrote {}\n", (arguments.out / part).string());
        }
    };
    write("text", exports::export_text);
    write("textures", exports::export_textures);
    write("models", exports::export_models);
    write("terrain", exports::export_terrain);
    write("maps", [&](const game::Game& from, const std::filesystem::path& folder, const exports::Progress& progress) {
        exports::export_maps(from, folder, arguments.map_scale, progress);
    });
    return ExitStatus::kFine;
}

}  // namespace

void add_export_commands(Command& program) {
    auto arguments = std::make_shared<ExportArguments>();
    Command command =
        program.command("export", "Write terrain and models as glTF, textures and maps as PNG, text as UTF-8");
    command.output_folder("--out", arguments->out, "The folder to write").required();
    command.option("--only", arguments->only, "Write this part alone; may be repeated")
        .one_of({"terrain", "models", "textures", "maps", "text"});
    command.option("--map-scale", arguments->map_scale, "Pixels to a square of the 128 x 96 map (default: 16)")
        .between(1, 64);
    arguments->game.add_to(command);
    command.runs([arguments] { return run_export(*arguments); });
}

}  // namespace psx::cli
