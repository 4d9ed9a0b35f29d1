// The input of the `gpu` commands that take a recording or a scenario alike.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "golden/recordings/command_observer.hpp"
#include "platform/files/folders.hpp"
#include "platform/runtime/scenario.hpp"
#include "tools/cli/command.hpp"
#include "tools/game_options/game_options.hpp"

namespace psx::cli {

/// Can be run any number of times. A recording that comes through a pipe is first copied to a scratch file.
class FrameInput {
public:
    /// The game is opened only if a scenario needs it. `game` must outlive this object.
    FrameInput(const std::filesystem::path& file, const GameArguments& game, gpu::Options options = {});

    std::unique_ptr<golden::FrameSource> open() const;

    /// Null for a recording.
    const runtime::Scenario* scenario() const { return scenario_ ? &*scenario_ : nullptr; }
    /// The file as the user named it, and where it can be read.
    const std::string& name() const { return name_; }
    const std::filesystem::path& path() const { return path_; }

    /// Throws files::InputError unless the input has this frame.
    void require_frame(std::int64_t frame) const;

    /// Calls `work`. An error about the scratch copy is given the name that the user knows.
    ExitStatus run(const std::function<ExitStatus()>& work) const;

private:
    std::string name_;
    std::filesystem::path path_;
    const GameArguments& game_arguments_;
    gpu::Options options_;
    std::optional<runtime::Scenario> scenario_;
    std::optional<files::ScratchFolder> scratch_;
    mutable std::unique_ptr<game::Game> game_;
};

/// --frame, --from and --to.
class FrameRangeArguments {
public:
    /// This object must outlive the parsing.
    void add_to(Command& command);
    /// Throws if the input lacks a frame that was named.
    golden::FrameRange in(const FrameInput& input) const;

private:
    std::optional<std::int64_t> only_, first_, last_;
};

}  // namespace psx::cli
