// psxworld export
#include <fmt/format.h>
#include <algorithm>
#include <memory>

#include "platform/files/folders.hpp"
#include "platform/files/terminal.hpp"
#include "tools/assets/outputs.hpp"
#include "tools/export/export.hpp"
#include "tools/game_options/game_options.hpp"

namespace psx::cli {
namespace {

struct ExportArguments {
    GameArguments game;
    std::filesystem::path out;
    std::vector<std::string> only;
    int map_scale = 16;
    bool force = false;
};

exports::Progress progress_of(const std::string& part) {
    return [part, line = std::shared_ptr<files::Progress>()](int /*done*/, int total) mutable {
        line = line ? line : std::make_shared<files::Progress>(part, total, "steps");
        line->advance();
    };
}

std::vector<assets::Output> outputs_in(const std::filesystem::path& folder) {
    std::vector<assets::Output> outputs;
    for (const std::filesystem::directory_entry& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            // Opened only when it is read, because there may be more files than a process can have open.
            const auto read = [path = entry.path()](std::uint64_t offset, std::span<std::uint8_t> into) {
                game::Source::of_file(path).read(offset, into);
            };
            outputs.push_back({entry.path().lexically_relative(folder).generic_string(),
                               {entry.path().string(), entry.file_size(), read}});
        }
    }
    return outputs;
}

ExitStatus run_export(const ExportArguments& arguments) {
    const game::Game game = arguments.game.open();
    // All is made in a scratch folder first, so that nothing is written if a file of the user's is in the way.
    const files::ScratchFolder made;
    std::string report;
    const auto write = [&](const std::string& part, const auto& job) {
        if (arguments.only.empty() ||
            std::find(arguments.only.begin(), arguments.only.end(), part) != arguments.only.end()) {
            job(game, made / part, progress_of(part));
            report += fmt::format("wrote {}\n", (arguments.out / part).string());
        }
    };
    write("text", exports::export_text);
    write("textures", exports::export_textures);
    write("models", exports::export_models);
    write("terrain", exports::export_terrain);
    write("maps", [&](const game::Game& from, const std::filesystem::path& folder, const exports::Progress& progress) {
        exports::export_maps(from, folder, arguments.map_scale, progress);
    });
    assets::write_outputs(arguments.out, outputs_in(made.path()), {arguments.force});
    files::print_lines(report);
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
    command.flag("--force", arguments->force, "Replace files in the folder that psxworld did not write");
    arguments->game.add_to(command);
    command.runs([arguments] { return run_export(*arguments); });
}

}  // namespace psx::cli
