#include "tools/web/world_files.hpp"

#include <algorithm>
#include <utility>

#include "golden/recordings/compression.hpp"
#include "tools/demo/demo.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"
#include "tools/world/start_arguments.hpp"

namespace psx::web {

void unpack_demo(const std::filesystem::path& packed, const std::filesystem::path& folder) {
    for (const world::GameFile file : world::kGameFiles) {
        golden::ByteSource source(packed / (std::string(world::file_name(file)) + ".xz"));
        std::string content;
        for (std::string_view piece; !(piece = source.peek()).empty(); source.consume(piece.size())) {
            content += piece;
        }
        // In one write, because a file in the browser's memory is copied whole each time that it grows.
        files::write_file(folder / demo::path_of(file), content);
    }
}

WorldFiles::WorldFiles(std::filesystem::path demo) : demo_(std::move(demo)) { open_game(); }

void WorldFiles::open_game() {
    game::GameOptions options = {.path = game_path_, .mods = mods_};
    cli::complete_options(options, [this] { return demo_; });
    game_ = std::make_shared<const game::Game>(options);
    cli::print_warnings(*game_);
}

WorldFiles WorldFiles::with(const DroppedFiles& dropped) const {
    WorldFiles next = *this;
    if (!dropped.game.empty()) {
        next.game_path_ = dropped.game;
        next.mods_.clear();
        next.save_.reset();
    }
    for (const std::filesystem::path& mod : dropped.mods) {
        // A mod that is dropped again has been edited, and replaces its earlier self.
        std::erase_if(next.mods_, [&](const std::filesystem::path& old) { return old.filename() == mod.filename(); });
        next.mods_.push_back(mod);
    }
    if (!dropped.game.empty() || !dropped.mods.empty()) {
        next.open_game();
    }
    if (!dropped.save.empty()) {
        next.save_.emplace(dropped.save).slot(0);
        next.save_name_ = dropped.save.filename().string();
    }
    return next;
}

Json WorldFiles::describe() const {
    Json description = {{"game", game_path_.empty() ? Json() : Json(game_path_.filename().string())},
                        {"mods", Json::array()},
                        {"places", Json::array()},
                        {"slots", Json::array()},
                        {"save", save_ ? Json(save_name_) : Json()},
                        {"slot", slot_}};
    for (const std::filesystem::path& mod : mods_) {
        description["mods"].push_back(mod.filename().string());
    }
    for (const runtime::NamedStart& place : cli::places().first(game_path_.empty() ? cli::places().size() : 0)) {
        description["places"].push_back(place.name);
    }
    for (const game::SaveSlot& slot : save_ ? std::span(save_->slots()) : std::span<const game::SaveSlot>()) {
        if (slot.fault.empty()) {
            description["slots"].push_back(slot.number);
        }
    }
    return description;
}

world::Start WorldFiles::choose_start(const Json& request) {
    const cli::StartArguments arguments = {.place = request.value("place", ""),
                                           .vehicle = request.value("vehicle", ""),
                                           .no_encounters = !request.value("encounters", true)};
    slot_ = save_ ? request.value("slot", 0) : 0;
    return save_ && slot_ != 0 ? arguments.applied_to({save_->read({slot_})}) : arguments.to_play(game_path_.empty());
}

Json WorldFiles::usual_start() const { return {{"slot", save_ ? save_->slot(0).number : 0}}; }

files::Bytes WorldFiles::write_save(const world::SaveData& data) {
    const bool fresh = !save_ || slot_ == 0;
    files::Bytes bytes = save_ && !fresh ? save_->with(data, {slot_}) : game::SaveFile::blank().with(data);
    save_name_ = fresh ? "psxworld.sav" : save_name_;
    slot_ = fresh ? 1 : slot_;
    save_.emplace(game::Source::of_bytes(save_name_, bytes));
    return bytes;
}

}  // namespace psx::web
