#include "golden/recordings/frame_source.hpp"

#include <utility>

#include <psxworld/golden/recordings/player.hpp>

namespace psx::golden {
namespace {

class RecordingSource final : public FrameSource {
public:
    RecordingSource(const std::filesystem::path& path, const gpu::Options& options)
        : path_(path), player_(path, options) {}

    gpu::Gpu& gpu() override { return player_.gpu(); }
    std::string origin_of(std::optional<std::uint32_t> /*packet_address*/) override { return ""; }
    std::int64_t first_frame() const override { return 0; }
    const Step* step() const override { return step_; }

    bool run_frame() override {
        bool happened = std::exchange(at_first_frame_, false);
        while (run_step()) {
            if (step_->kind == Event::Kind::kFrame) {
                return true;
            }
            happened = happened || step_->is_command();
        }
        return happened;
    }

    void run_set_up() override {
        if (at_first_frame_ && has_set_up()) {
            while (run_step() && step_->kind != Event::Kind::kStart) {
            }
        }
    }

private:
    bool run_step() {
        step_ = player_.next();
        if (step_ != nullptr) {
            player_.run(*step_);
        }
        return step_ != nullptr;
    }

    bool has_set_up() const {
        StepReader steps(path_);
        const Step* step = steps.next();
        while (step != nullptr && step->kind != Event::Kind::kStart && step->kind != Event::Kind::kFrame) {
            step = steps.next();
        }
        return step != nullptr && step->kind == Event::Kind::kStart;
    }

    std::filesystem::path path_;
    Player player_;
    const Step* step_ = nullptr;
    bool at_first_frame_ = true;
};

}  // namespace

std::int64_t FrameSource::skip_frames(std::int64_t count) {
    std::int64_t skipped = 0;
    while (skipped < count && run_frame()) {
        ++skipped;
    }
    return skipped;
}

std::unique_ptr<FrameSource> open_recording_source(const std::filesystem::path& path, const gpu::Options& options) {
    return std::make_unique<RecordingSource>(path, options);
}

}  // namespace psx::golden
