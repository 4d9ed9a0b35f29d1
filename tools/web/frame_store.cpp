#include "tools/web/frame_store.hpp"

#include <fmt/format.h>
#include <zstd.h>
#include <algorithm>
#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <psxworld/golden/recordings/player.hpp>
#include "golden/recordings/command_observer.hpp"

namespace psx::web {
namespace {

/// The GPU's whole state is kept before every so many frames.
constexpr std::size_t kFramesBetweenStates = 16;

/// An array of plain values, compressed.
template <class Value>
class Packed {
    static_assert(std::is_trivially_copyable_v<Value>);

public:
    Packed() = default;
    explicit Packed(std::span<const Value> values) : count_(values.size()) {
        std::vector<char> room(ZSTD_compressBound(values.size_bytes()));
        const std::size_t size =
            checked(ZSTD_compress(room.data(), room.size(), values.data(), values.size_bytes(), 1));
        bytes_.assign(room.data(), room.data() + size);
    }

    std::size_t bytes() const { return bytes_.size(); }
    void unpack(Value* values) const {
        checked(ZSTD_decompress(values, count_ * sizeof(Value), bytes_.data(), bytes_.size()));
    }
    std::vector<Value> unpacked() const {
        std::vector<Value> values(count_);
        unpack(values.data());
        return values;
    }

private:
    /// With enough room and our own data, zstd can fail only for want of memory.
    static std::size_t checked(std::size_t result) {
        if (ZSTD_isError(result) != 0) {
            throw std::bad_alloc();
        }
        return result;
    }

    std::size_t count_ = 0;
    std::vector<char> bytes_;
};

/// One thing that was done to the GPU's ports. Its words and the letters of its origin lie in lists of their own.
struct PortEvent {
    /// kGp0, kGp1, kRead, kFrame for any vertical blank, or kCase.
    golden::Event::Kind kind = golden::Event::Kind::kGp0;
    bool odd_field = false;
    /// For kRead, how many words were read.
    std::uint32_t word_count = 0;
    std::uint32_t origin_length = 0;
    std::optional<std::uint32_t> link;
    /// Only a recording has these two.
    std::optional<golden::Place> place;
    std::int64_t number = 0;
};

}  // namespace

struct FrameStore::Frame {
    Packed<PortEvent> events;
    Packed<std::uint32_t> words;
    Packed<char> origins;
    /// What was in force before the frame. The state is there only in every kFramesBetweenStates-th frame.
    std::string label;
    Packed<gpu::State> state;
};

struct FrameStore::Start {
    std::size_t index = 0;
    gpu::State state;
};

class FrameStore::Reader final : public golden::CommandObserver {
public:
    explicit Reader(FrameFeed feed) : feed_(std::move(feed)) {}
    ~Reader() override { stop_watching(); }

    /// Goes to the first wanted frame, and returns its number. This can throw, so it is no part of the constructor: the
    /// destructor must stop watching before the feed goes.
    std::int64_t start() {
        start_watching(*feed_.source, feed_.first_frame, SetUp::kSkipped);
        feed_.source->gpu().count_time(true);
        return frame();
    }

    /// Returns false at the end of the feed.
    bool read(bool with_state, Frame& stored, FrameSummary& summary) {
        gpu::Gpu& gpu = feed_.source->gpu();
        stored.label = label();
        if (with_state) {
            stored.state = Packed(std::span(&gpu.state(), 1));
        }
        events_.clear();
        words_.clear();
        origins_.clear();
        time_ = {};
        if (!watch_frame()) {
            return false;
        }
        stored.events = Packed<PortEvent>(events_);
        stored.words = Packed<std::uint32_t>(words_);
        stored.origins = Packed<char>(origins_);
        summary = {time_, gpu::field_clocks(gpu.display_registers().mode), golden::display_picture(gpu).hash()};
        return true;
    }

private:
    void add(golden::Event::Kind kind, std::span<const std::uint32_t> words = {}) {
        const std::optional<std::uint32_t> link = std::exchange(link_, std::nullopt);
        if (!watching()) {
            return;
        }
        if (events_.size() * sizeof(PortEvent) + words_.size() * 4 + origins_.size() > kMostBytesInAFrame) {
            throw std::length_error(fmt::format("frame {} has more than the limit of {} MiB of commands", frame(),
                                                kMostBytesInAFrame >> 20));
        }
        const golden::Step* const step = feed_.source->step();
        events_.push_back({.kind = kind,
                           .odd_field = feed_.source->gpu().odd_field(),
                           .word_count = static_cast<std::uint32_t>(words.size()),
                           .link = link,
                           .place = step != nullptr ? std::optional(step->place) : std::nullopt,
                           .number = step != nullptr ? step->number : 0});
        words_.insert(words_.end(), words.begin(), words.end());
    }

    void on_list_packet(std::uint32_t link) override { link_ = link; }
    void on_gp0(std::span<const std::uint32_t> words) override { add(golden::Event::Kind::kGp0, words); }
    void on_watched_gp1(std::uint32_t word) override { add(golden::Event::Kind::kGp1, {&word, 1}); }
    void on_vblank() override { add(golden::Event::Kind::kFrame); }

    void on_read(std::uint32_t /*word*/) override {
        if (!watching()) {
            return;
        }
        if (events_.empty() || events_.back().kind != golden::Event::Kind::kRead) {
            add(golden::Event::Kind::kRead);
        }
        ++events_.back().word_count;
    }

    /// No source replaces the state except to start a new case.
    void on_state_replaced() override {
        CommandObserver::on_state_replaced();
        add(golden::Event::Kind::kCase);
    }

    void on_watched_command(const gpu::ObservedCommand& command) override {
        time_ = time_ + command.time;
        if (!events_.empty() && events_.back().origin_length == 0) {
            const std::string origin = feed_.source->origin_of(command.link);
            events_.back().origin_length = static_cast<std::uint32_t>(origin.size());
            origins_ += origin;
        }
    }

    FrameFeed feed_;
    std::optional<std::uint32_t> link_;
    std::vector<PortEvent> events_;
    std::vector<std::uint32_t> words_;
    std::string origins_;
    gpu::DrawTime time_;
};

class FrameStore::Replay final : public golden::FrameSource {
public:
    explicit Replay(const FrameStore& store) : store_(store) {}

    gpu::Gpu& gpu() override { return gpu_; }
    std::string origin_of(std::optional<std::uint32_t> /*packet_address*/) override { return origin_; }
    std::int64_t first_frame() const override { return store_.first_frame_; }
    const golden::Step* step() const override { return step_ ? &*step_ : nullptr; }

    bool run_frame() override {
        if (!positioned_) {
            skip_frames(0);
        }
        if (next_ == store_.frames_.size()) {
            return false;
        }
        play(gpu_, store_.frames_[next_++]);
        return true;
    }

    std::int64_t skip_frames(std::int64_t count) override {
        count = std::min<std::int64_t>(count, store_.frames_.size() - next_);
        next_ += static_cast<std::size_t>(count);
        positioned_ = true;
        if (next_ < store_.frames_.size()) {
            step_.reset();
            gpu_.restore(start_of(next_));
            gpu_.label(store_.frames_[next_].label);
        }
        return count;
    }

private:
    const gpu::State& start_of(std::size_t index) {
        const std::size_t kept = index - index % kFramesBetweenStates;
        std::unique_ptr<Start>& start = store_.last_start_;
        if (!start || start->index < kept || start->index > index) {
            start = std::make_unique<Start>();
            start->index = kept;
            store_.frames_[kept].state.unpack(&start->state);
        }
        if (start->index < index) {
            gpu::Gpu unobserved;
            unobserved.restore(start->state);
            for (std::size_t passed = start->index; passed < index; ++passed) {
                play(unobserved, store_.frames_[passed]);
            }
            start->state = unobserved.state();
            start->index = index;
        }
        return start->state;
    }

    void play(gpu::Gpu& gpu, const Frame& frame) {
        const std::vector<std::uint32_t> all_words = frame.words.unpacked();
        const std::vector<char> all_origins = frame.origins.unpacked();
        const std::uint32_t* words = all_words.data();
        const char* origin = all_origins.data();
        for (const PortEvent& event : frame.events.unpacked()) {
            origin_.assign(origin, event.origin_length);
            origin += event.origin_length;
            if (event.place) {
                step_.emplace().place = *event.place;
                step_->number = event.number;
            }
            words += send(gpu, event, words);
        }
        step_.reset();
    }

    /// Returns how many of the words were the event's.
    static std::size_t send(gpu::Gpu& gpu, const PortEvent& event, const std::uint32_t* words) {
        switch (event.kind) {
            case golden::Event::Kind::kGp0:
                if (gpu.odd_field() != event.odd_field) {
                    gpu.set_odd_field(event.odd_field);
                }
                event.link ? gpu.write_packet(*event.link, {words, event.word_count})
                           : gpu.write_gp0({words, event.word_count});
                return event.word_count;
            case golden::Event::Kind::kGp1:
                gpu.write_gp1(*words);
                return 1;
            case golden::Event::Kind::kRead:
                for (std::uint32_t left = event.word_count; left > 0; --left) {
                    gpu.read();
                }
                return 0;
            case golden::Event::Kind::kCase:
                gpu.power_on();
                return 0;
            default:
                gpu.vblank();
                return 0;
        }
    }

    const FrameStore& store_;
    gpu::Gpu gpu_;
    std::size_t next_ = 0;
    bool positioned_ = false;
    std::string origin_;
    std::optional<golden::Step> step_;
};

FrameStore::FrameStore(FrameFeed feed)
    : reader_(std::make_unique<Reader>(std::move(feed))), first_frame_(reader_->start()) {}

FrameStore::~FrameStore() = default;

void FrameStore::read_frame() {
    std::unique_ptr<Reader> reader = std::move(reader_);
    Frame frame;
    FrameSummary summary;
    if (!reader || !reader->read(frames_.size() % kFramesBetweenStates == 0, frame, summary)) {
        return;
    }
    bytes_ += frame.events.bytes() + frame.words.bytes() + frame.origins.bytes() + frame.state.bytes();
    if (bytes_ > kMostBytes || frames_.size() == kMostFrames) {
        throw std::length_error(
            fmt::format("only the first {} frames are shown: the page holds at most {} frames, in {} MiB. The psxworld "
                        "program has no such limit",
                        frames_.size(), kMostFrames, kMostBytes >> 20));
    }
    frames_.push_back(std::move(frame));
    summaries_.push_back(summary);
    reader_ = std::move(reader);
}

std::unique_ptr<golden::FrameSource> FrameStore::open() const { return std::make_unique<Replay>(*this); }

}  // namespace psx::web
