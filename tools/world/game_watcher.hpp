// Opens the game again, on a thread of its own, whenever one of its editable files is saved.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

#include "tools/game_options/game_options.hpp"

namespace psx::cli {

/// Either a game or the reason why it could not be opened.
struct ReopenedGame {
    std::optional<game::Game> game;
    std::string error;
};

/// Watches everything under each --mod, and the files of a --game that is made of loose files. A game that it opens
/// holds the watched files in memory, so that an editor may rewrite them while that game is played.
class GameWatcher {
public:
    /// `arguments` must outlive this object. The files that `play` itself writes are not watched: its screenshots
    /// and saves, and `recording` with its numbered parts.
    explicit GameWatcher(const GameArguments& arguments, const std::filesystem::path& recording = {});
    GameWatcher(const GameWatcher&) = delete;
    GameWatcher& operator=(const GameWatcher&) = delete;
    /// Waits for an opening that is under way.
    ~GameWatcher();

    /// Opens the game for the first time, and starts to watch. Throws files::InputError.
    game::Game open();

    bool is_watching() const { return !watched_.empty(); }
    bool is_reopening() const;
    /// The newest result that has not been taken yet.
    std::optional<ReopenedGame> take();

private:
    /// The path, size and time of change of each file, in order.
    using FileStamps = std::vector<std::tuple<std::string, std::uintmax_t, std::filesystem::file_time_type>>;

    FileStamps stamp_files() const;
    game::Game open_in_memory(game::GameFiles found) const;
    void watch(FileStamps opened);
    void reopen();

    const GameArguments& arguments_;
    std::filesystem::path recording_;
    std::vector<std::filesystem::path> watched_;

    mutable std::mutex mutex_;
    std::condition_variable stop_wanted_;
    bool stopping_ = false, reopening_ = false;
    std::optional<ReopenedGame> result_;
    std::thread thread_;
};

}  // namespace psx::cli
