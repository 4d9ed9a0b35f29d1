#include "tools/golden/frame_input.hpp"

#include <fmt/format.h>
#include <stdexcept>
#include <vector>

#include <psxworld/platform/files/input_error.hpp>
#include "golden/sets/member.hpp"
#include "golden/sets/scenario_source.hpp"
#include "platform/files/file_io.hpp"
#include "tools/game_options/places.hpp"

namespace psx::cli {
namespace {

void copy_from_pipe(const std::filesystem::path& pipe, const std::filesystem::path& copy) {
    constexpr std::uint64_t kMostBytes = std::uint64_t{4} << 30;
    files::InputFile from(pipe);
    files::AtomicFile to(copy);
    std::vector<std::uint8_t> piece(128 << 10);
    for (std::uint64_t bytes = 0; !from.ended(); bytes += piece.size()) {
        if (bytes > kMostBytes) {
            throw files::InputError(pipe.string(), "more than the limit of 4 GiB comes through it; save it as a file");
        }
        to.write(std::span(piece).first(from.read(piece)));
    }
    to.commit();
}

}  // namespace

FrameInput::FrameInput(const std::filesystem::path& file, const GameArguments& game, gpu::Options options)
    : name_(file.string()), path_(file), game_arguments_(game), options_(std::move(options)) {
    if (golden::named_as_scenario(file)) {
        scenario_ = runtime::load_scenario(file, places());
    } else if (std::filesystem::is_fifo(file) || std::filesystem::is_socket(file)) {
        path_ = scratch_.emplace() / file.filename();
        copy_from_pipe(file, path_);
    }
}

std::unique_ptr<golden::FrameSource> FrameInput::open() const {
    if (!scenario_) {
        return golden::open_recording_source(path_, options_);
    }
    const auto game = [this]() -> const game::Game& {
        if (!game_) {
            game_.reset(new game::Game(game_arguments_.open()));  // make_unique would need to move the game
        }
        return *game_;
    };
    return golden::open_scenario_source(*scenario_, game, options_);
}

void FrameInput::require_frame(std::int64_t frame) const {
    const std::string place = fmt::format("frame {}", frame);
    if (scenario_) {
        if (frame < 1 || frame > scenario_->frames) {
            throw files::InputError(name_, place, fmt::format("the scenario has frames 1 to {}", scenario_->frames));
        }
        return;
    }
    golden::StepReader steps(path_);
    while (const golden::Step* step = steps.next()) {
        if (step->frame == frame) {
            return;
        }
    }
    throw files::InputError(name_, place, fmt::format("the recording has {} frames, counted from 0", steps.frames()));
}

ExitStatus FrameInput::run(const std::function<ExitStatus()>& work) const {
    try {
        return work();
    } catch (const files::InputError& error) {
        if (scratch_ && error.file() == path_.string()) {
            throw files::InputError(name_, error.place(), error.cause());
        }
        throw;
    }
}

void FrameRangeArguments::add_to(Command& command) {
    constexpr std::int64_t kEnd = golden::FrameRange::kEnd;
    command.option("--frame", only_, "Only this frame").between(0, kEnd).value_name("N");
    command.option("--from", first_, "Start at this frame").between(0, kEnd).value_name("N");
    command.option("--to", last_, "Stop after this frame").between(0, kEnd).value_name("N");
}

golden::FrameRange FrameRangeArguments::in(const FrameInput& input) const {
    if (only_ && (first_ || last_)) {
        throw std::invalid_argument("--frame cannot be combined with --from or --to");
    }
    const golden::FrameRange range{only_.value_or(first_.value_or(0)),
                                   only_.value_or(last_.value_or(golden::FrameRange::kEnd))};
    if (range.first > range.last) {
        throw std::invalid_argument(fmt::format("--from {} comes after --to {}", range.first, range.last));
    }
    for (const std::optional<std::int64_t>& named : {only_, first_, last_}) {
        if (named) {
            input.require_frame(*named);
        }
    }
    return range;
}

}  // namespace psx::cli
