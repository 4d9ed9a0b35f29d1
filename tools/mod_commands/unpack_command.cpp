// psxworld mod unpack
#include <fmt/format.h>
#include <algorithm>
#include <memory>
#include <numeric>
#include <set>
#include <stdexcept>

#include "platform/files/input_guard.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "tools/assets/outputs.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/mod/project.hpp"
#include "tools/mod_commands/commands.hpp"

namespace psx::cli {
namespace {

struct UnpackArguments {
    GameArguments game;
    std::filesystem::path out;
    std::vector<std::string> segments;
    bool files_only = false;
};

/// From lists such as "273,305-307". No list means every segment.
std::vector<int> chosen_segments(const std::vector<std::string>& lists, int count) {
    std::set<int> chosen;
    const auto add = [&](std::string_view range) {
        const std::size_t dash = range.find('-');
        const std::optional<std::int64_t> first = files::parse_integer(range.substr(0, dash));
        const std::optional<std::int64_t> last =
            dash == std::string_view::npos ? first : files::parse_integer(range.substr(dash + 1));
        if (!first || !last || *first > *last || *last >= count) {
            throw std::invalid_argument(
                fmt::format("--segments: {} is not a segment from 0 to {}, a range such as 305-307, or none",
                            files::in_quotes(range), count - 1));
        }
        for (auto segment = static_cast<int>(*first); segment <= *last; ++segment) {
            chosen.insert(segment);
        }
    };
    for (const std::string& list : lists.empty() ? std::vector{fmt::format("0-{}", count - 1)} : lists) {
        for (const std::string_view range : files::split_words(list, ",")) {
            if (files::lower_case(range) != "none") {
                add(range);
            }
        }
    }
    return {chosen.begin(), chosen.end()};
}

/// The files that --mod has changed must be packed again, because a player's game does not have those changes.
std::vector<std::string> files_from_mods(const GameArguments& arguments, const game::Game& game) {
    game::GameOptions plain = arguments.options();
    if (plain.mods.empty()) {
        return {};
    }
    plain.mods.clear();
    const mod::WorldFiles with(game.files());
    const mod::WorldFiles without(game::find_game_files(plain));
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < mod::WorldFiles::kCount; ++i) {
        if (with.all()[i].bytes != without.all()[i].bytes) {
            paths.push_back(with.all()[i].path);
        }
    }
    return paths;
}

std::vector<assets::Output> game_files_of(const game::Game& game) {
    std::vector<assets::Output> outputs;
    mod::WorldFiles world(game.files());
    for (mod::NamedFile& file : world.all()) {
        if (!file.bytes.empty()) {
            outputs.push_back({file.path, game::Source::of_bytes(file.path, std::move(file.bytes))});
        }
    }
    return outputs;
}

std::vector<assets::Output> project_files_of(const UnpackArguments& arguments, const game::Game& game) {
    const std::vector<int> segments = chosen_segments(arguments.segments, static_cast<int>(game.data().segment_count));
    const mod::Manifest manifest = {.id = mod::random_guid(),
                                    .language = game.files().language,
                                    .always_pack = files_from_mods(arguments.game, game)};
    files::Progress progress("mod unpack", segments.size(), "segments");
    std::vector<assets::Output> outputs;
    mod::unpack_project(game, manifest, segments, [&](const std::string& name, const files::Bytes& bytes) {
        outputs.push_back({name, game::Source::of_bytes(name, bytes)});
        progress.advance(name.starts_with("terrain/") ? 1 : 0);
    });
    return outputs;
}

/// The lines of both lists. For a file that both have, the old line stays, unless the file is about to be written.
game::Source merged_hash_list(const std::filesystem::path& folder, const game::Source& fresh) {
    const files::ReadingOwnFiles own;
    std::error_code missing;
    const std::filesystem::path path = folder / mod::kHashList;
    const std::string old =
        std::filesystem::is_regular_file(path, missing) ? files::read_text(path, mod::kMaxProjectTextBytes) : "";
    const std::string added = files::text_of(fresh.read(0, fresh.size()), fresh.name());
    std::map<std::string_view, std::string_view> lines;
    for (const std::string* list : {&old, &added}) {
        for (const std::string_view line : files::split_words(*list, "\r\n")) {
            const std::string_view name = line.substr(line.find(' ') + 1);
            if (list == &old || !lines.contains(name) || !std::filesystem::exists(folder / name, missing)) {
                lines[name] = line;
            }
        }
    }
    files::Bytes merged;
    for (const auto& [name, line] : lines) {
        merged.insert(merged.end(), line.begin(), line.end());
        merged.push_back('\n');
    }
    return game::Source::of_bytes(fresh.name(), merged);
}

/// Writes the files that the folder lacks, and replaces none. In a project, a file that differs is its author's work;
/// in any other folder, it is in the way. Returns how many were written.
std::size_t write_missing_files(const std::filesystem::path& folder, std::vector<assets::Output> outputs) {
    const bool is_project = mod::is_project(folder);
    std::erase_if(outputs, [&](assets::Output& output) {
        const std::filesystem::path file = folder / output.path;
        std::error_code missing;
        if (output.path == mod::kHashList) {
            output.content = merged_hash_list(folder, output.content);
            return assets::holds_already(file, output.content);
        }
        if (!std::filesystem::exists(file, missing)) {
            return false;
        }
        const bool is_original = output.path.starts_with(mod::kOriginalFolder);
        if ((is_original || !is_project) && output.path != ".gitattributes" &&
            !assets::holds_already(file, output.content)) {
            throw files::InputError(
                file.string(),
                is_project ? "the project was unpacked from other game files; give the same --game, or a new folder"
                           : "is in the way, so nothing was written; give a new or empty folder");
        }
        return true;
    });
    for (const assets::Output& output : outputs) {
        files::write_file(folder / output.path, output.content.read(0, output.content.size()));
    }
    return outputs.size();
}

ExitStatus run_unpack(const UnpackArguments& arguments) {
    if (arguments.files_only && !arguments.segments.empty()) {
        throw std::invalid_argument("--files-only writes whole files, so it takes no --segments");
    }
    const game::Game game = arguments.game.open();
    const std::size_t count = write_missing_files(
        arguments.out, arguments.files_only ? game_files_of(game) : project_files_of(arguments, game));
    files::print_lines(fmt::format("wrote {} file{} to {}\n", count, count == 1 ? "" : "s", arguments.out.string()));
    return ExitStatus::kFine;
}

}  // namespace

void add_mod_unpack_command(Command& group) {
    auto arguments = std::make_shared<UnpackArguments>();
    Command command = group.command("unpack", "Write the world as a project of glTF, PNG, CSV and script files");
    command
        .output_folder("--out", arguments->out,
                       "The project's folder. An existing project gets the files that it lacks")
        .required();
    command.option("--segments", arguments->segments, "Write the terrain of only these, such as 273,305-307, or none")
        .value_name("LIST");
    command.flag("--files-only", arguments->files_only, "Just extract the game's own files, from an archive or a disc");
    arguments->game.add_to(command);
    command.runs([arguments] { return run_unpack(*arguments); });
}

}  // namespace psx::cli
