// The game, the mods and the save that the page's world is played from. Failures throw files::InputError.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "platform/game/game.hpp"
#include "platform/game/save_file.hpp"
#include "tools/opening/dropped_files.hpp"
#include "tools/web/replies.hpp"
#include "world/sim/director/start.hpp"

namespace psx::web {

/// Unpacks the demo world's files, each of which is NAME.xz in the folder `packed`, into `folder`.
void unpack_demo(const std::filesystem::path& packed, const std::filesystem::path& folder);

class WorldFiles {
public:
    /// `demo` is the folder of the demo world.
    explicit WorldFiles(std::filesystem::path demo);

    /// These files with the dropped ones added. Another game starts with no mods and no save.
    WorldFiles with(const DroppedFiles& dropped) const;

    const std::shared_ptr<const game::Game>& game() const { return game_; }
    Json describe() const;

    /// The request may choose a `slot` of the save, or a `place`; a `vehicle`; and whether there are `encounters`.
    world::Start choose_start(const Json& request);
    /// The request that starts from the save if there is one, and else as `psxworld play` does.
    Json usual_start() const;

    /// Puts `data` into the slot that the world started from, or into a new save. Returns the whole file.
    files::Bytes write_save(const world::SaveData& data);

private:
    void open_game();

    std::filesystem::path demo_;
    /// Empty for the demo.
    std::filesystem::path game_path_;
    std::vector<std::filesystem::path> mods_;
    std::shared_ptr<const game::Game> game_;
    std::optional<game::SaveFile> save_;
    std::string save_name_;
    /// 0 if the world did not start from the save.
    int slot_ = 0;
};

}  // namespace psx::web
