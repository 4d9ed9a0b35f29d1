// world.exe: the world on the console. The same program plays a disc and answers `psxworld parity`.
#include <cstring>
#include <new>
#include <optional>

#include "platform/ps1/evidence.hpp"
#include "platform/ps1/io.hpp"
#include "platform/ps1/program.hpp"
#include "platform/ps1/programs/devices.hpp"
#include "world/data/texl.hpp"
#include "world/draw/renderer.hpp"
#include "world/sim/director/director.hpp"
#include "world/sim/director/serialize.hpp"

namespace psx::ps1 {
namespace {

/// Constructs the only object of its type in .bss, so that the linker counts its size and the PS-EXE stays small.
template <class Object, class... Arguments>
Object& make_static(Arguments&&... arguments) {
    alignas(Object) static std::array<std::byte, sizeof(Object)> storage;
    return *new (storage.data()) Object(arguments...);
}

class PadScript {
public:
    explicit PadScript(const WorldJob& job) : held_(reinterpret_cast<const HeldPad*>(&job + 1)) {}

    world::Pad next() {
        if (used_ == held_->frames) {
            ++held_;
            used_ = 0;
        }
        ++used_;
        return held_->pad;
    }

private:
    const HeldPad* held_;
    std::uint32_t used_ = 0;
};

class WorldProgram {
public:
    explicit WorldProgram(const WorldJob& job)
        : job_(job), script_(job), runtime_(load(), storage_, errors_), renderer_(runtime_, port_, scratchpad()) {
        world::begin(state_, runtime_, job.start);
    }

    /// The CPU makes each frame while the GPU draws the one before, which is shown when both are done.
    void play() {
        const bool timed = job_.mode == WorldMode::kTime;
        FrameTiming timing;
        for (std::uint32_t frame = 0; !timed || frame < job_.frames; ++frame) {
            const world::Pad controller = read_world_pad();
            const std::uint32_t waited = storage_.cycles_waited();
            timing.step = cycles_in([&] { world::step(state_, runtime_, timed ? script_.next() : controller); });
            timing.draw = cycles_in([&] { renderer_.build(state_, job_.view); });
            timing.gpu = cycles_in([&] { port_.finish_list(); });
            timing.vblanks_asked = state_.vblanks();
            timing.vblanks = wait_for_turn(timing.vblanks_asked);
            if (frame != 0) {
                renderer_.present();
            }
            timing.draw += cycles_in([&] { renderer_.submit(); });
            storage_.report_to(nullptr);
            timing.disc = storage_.cycles_waited() - waited;
            if (timed) {
                send(Report::kTiming, std::bit_cast<std::array<std::uint32_t, sizeof timing / 4>>(timing));
            }
        }
    }

    void compare() {
        for (std::uint32_t frame = 0; frame < job_.frames; ++frame) {
            world::step(state_, runtime_, script_.next());
            renderer_.draw(state_, job_.view);
            renderer_.present();
            const bool in_full = job_.mode == WorldMode::kShow && frame + 1 == job_.frames;
            send_state(Evidence(in_full));
            Evidence picture(in_full);
            picture.add_vram(renderer_.frame_area());
            picture.send_digest();
        }
    }

    void send_usage() const { send(Report::kUsage, {stack_bytes_left(), storage_.retries()}); }

private:
    /// About how much is read before the first frame can be shown.
    std::uint32_t bytes_to_load() const {
        constexpr std::uint32_t kSegmentsInView = 12, kDetailPages = 4;
        // Pictures are read once to be indexed, and again on their way to VRAM.
        return 2 * (storage_.size(world::GameFile::kWmset) + storage_.size(world::GameFile::kChara)) +
               storage_.size(world::GameFile::kRail) + kSegmentsInView * world::kSegmentBytes +
               kDetailPages * world::kTexlSlotBytes;
    }

    const world::GameData& load() {
        if (job_.mode == WorldMode::kPlay) {
            storage_.report_to(&loading_bar_.emplace(port_, bytes_to_load()));
        }
        if (!world::load_game_data(data_, storage_, free_memory(), errors_)) {
            fail(errors_.last_error);
        }
        data_.tuning = job_.tuning;
        return data_;
    }

    std::uint32_t cycles_in(auto work) {
        const std::uint32_t before = cycles() - storage_.cycles_waited();
        work();
        return cycles() - storage_.cycles_waited() - before;
    }

    /// Waits for the first vertical blank at which the picture on the screen has been shown for `interval` blanks.
    /// Returns how many blanks that picture was shown for.
    std::uint32_t wait_for_turn(std::uint32_t interval) {
        const std::uint32_t elapsed = std::max(vblanks() + 1 - shown_at_, interval);
        while (vblanks() - shown_at_ < elapsed) {
            relax();
        }
        shown_at_ += elapsed;
        return elapsed;
    }

    [[gnu::noinline]] void send_state(Evidence evidence) {
        std::array<std::uint32_t, world::kMaxStateBytes / 4 + 1> words;
        const std::span<std::uint8_t, world::kMaxStateBytes> bytes(reinterpret_cast<std::uint8_t*>(words.data()),
                                                                   world::kMaxStateBytes);
        const std::size_t size = world::serialize(state_, bytes).size();
        std::memset(bytes.data() + size, 0, 4 - size % 4);
        evidence.add(std::span(words).first((size + 3) / 4));
        evidence.send_digest();
    }

    const WorldJob& job_;
    PadScript script_;
    ChipPort port_;
    DiscStorage storage_;
    std::optional<LoadingBar> loading_bar_;
    ErrorKeeper errors_;
    world::GameData data_;
    world::Runtime runtime_;
    world::Renderer renderer_;
    world::State state_;
    std::uint32_t shown_at_ = 0;
};

}  // namespace

void program_main() {
    const auto& job = *reinterpret_cast<const WorldJob*>(payload().data());
    if (payload().size_bytes() < sizeof job || job.own_size != sizeof job) {
        fail("the program was not given a job by the psxworld that it was built with");
    }
    WorldProgram& program = make_static<WorldProgram>(job);
    if (job.mode == WorldMode::kPlay || job.mode == WorldMode::kTime) {
        program.play();
    } else {
        program.compare();
    }
    program.send_usage();
}

}  // namespace psx::ps1
