#include "tools/world/game_watcher.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "platform/game/listing.hpp"

namespace psx::cli {
namespace {

namespace fs = std::filesystem;

/// Version control's folders, editors' swap files and backups, and our own screenshots and saves.
bool is_unwatched(const std::string& name) {
    return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') || name.ends_with(".tmp") ||
           name.ends_with(".blend1") || name.starts_with("psxworld-");
}

/// Whether `file` is named as run-1.toml is for the recording run.toml.
bool is_part_of(const fs::path& recording, const fs::path& file) {
    const std::string stem = file.stem().string();
    return !recording.empty() && file.extension() == recording.extension() &&
           stem.substr(0, stem.find_last_not_of("0123456789") + 1) == recording.stem().string() + "-";
}

}  // namespace

GameWatcher::GameWatcher(const GameArguments& arguments, const fs::path& recording)
    : arguments_(arguments), recording_(recording.filename()) {}

GameWatcher::~GameWatcher() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    stop_wanted_.notify_one();
    if (thread_.joinable()) {
        thread_.join();
    }
}

game::Game GameWatcher::open() {
    const fs::file_time_type began = fs::file_time_type::clock::now();
    const game::GameOptions options = arguments_.options();
    watched_ = options.mods;  // A project that is given as --game is among these.
    game::GameFiles found = game::find_game_files(options);
    if (!arguments_.is_demo() && found.container == "loose files") {
        for (const game::Source& file : found.world) {
            if (std::error_code absent; fs::is_regular_file(file.name(), absent)) {
                watched_.emplace_back(file.name());
            }
        }
    }
    // A file that was saved while the game was being found must count as changed.
    FileStamps opened = stamp_files();
    const fs::file_time_type now = fs::file_time_type::clock::now();
    std::erase_if(opened, [&](const auto& stamp) { return std::get<2>(stamp) > began && std::get<2>(stamp) <= now; });

    game::Game game = open_in_memory(std::move(found));
    if (is_watching()) {
        thread_ = std::thread(&GameWatcher::watch, this, std::move(opened));
    }
    return game;
}

bool GameWatcher::is_reopening() const {
    const std::lock_guard lock(mutex_);
    return reopening_;
}

std::optional<ReopenedGame> GameWatcher::take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(result_, std::nullopt);
}

GameWatcher::FileStamps GameWatcher::stamp_files() const {
    FileStamps stamps;
    std::error_code vanished;
    const auto stamp = [&](const fs::directory_entry& entry) {
        if (entry.is_regular_file(vanished)) {
            stamps.emplace_back(entry.path().string(), entry.file_size(vanished), entry.last_write_time(vanished));
        }
    };
    constexpr auto kOptions =
        fs::directory_options::follow_directory_symlink | fs::directory_options::skip_permission_denied;
    for (const fs::path& root : watched_) {
        stamp(fs::directory_entry(root, vanished));
        std::error_code error;
        std::size_t seen = 0;
        for (fs::recursive_directory_iterator at(root, kOptions, error);
             !error && at != fs::recursive_directory_iterator() && ++seen <= game::kMaxFolderEntries;
             at.increment(error)) {
            const bool unwatched = is_unwatched(at->path().filename().string()) || is_part_of(recording_, at->path());
            if (unwatched || at.depth() >= game::kMaxFolderDepth) {
                at.disable_recursion_pending();
            }
            if (!unwatched) {
                stamp(*at);
            }
        }
    }
    std::ranges::sort(stamps);
    return stamps;
}

game::Game GameWatcher::open_in_memory(game::GameFiles found) const {
    constexpr std::uint64_t kMaxHeldBytes = 256 << 20;
    for (game::Source& file : found.world) {
        if (std::ranges::any_of(watched_,
                                [&](const fs::path& root) { return file.name().starts_with(root.string()); })) {
            file = game::Source::of_bytes(file.name(), file.read_all(kMaxHeldBytes));
        }
    }
    game::Game game(std::move(found));
    print_warnings(game);
    return game;
}

void GameWatcher::watch(FileStamps opened) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds kShortestPause(100);
    Clock::duration pause = kShortestPause;
    for (FileStamps previous = opened;;) {
        if (std::unique_lock lock(mutex_); stop_wanted_.wait_for(lock, pause, [this] { return stopping_; })) {
            return;
        }
        const Clock::time_point before = Clock::now();
        FileStamps stamps = stamp_files();
        // A mod of very many files is looked at less often, so that watching takes a small share of a core.
        pause = std::max<Clock::duration>(kShortestPause, 10 * (Clock::now() - before));
        // Two looks must agree, or the editor may still be writing.
        if (stamps != opened && stamps == previous) {
            opened = stamps;
            reopen();
        }
        previous = std::move(stamps);
    }
}

void GameWatcher::reopen() {
    {
        const std::lock_guard lock(mutex_);
        reopening_ = true;
    }
    ReopenedGame result;
    try {
        result.game = open_in_memory(game::find_game_files(arguments_.options()));
    } catch (const std::exception& error) {
        result.error = error.what();
    }
    const std::lock_guard lock(mutex_);
    reopening_ = false;
    result_ = std::move(result);
}

}  // namespace psx::cli
