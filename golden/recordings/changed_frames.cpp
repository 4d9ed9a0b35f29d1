#include "golden/recordings/changed_frames.hpp"

#include <fmt/format.h>

#include "golden/recordings/pairing.hpp"

namespace psx::golden {
namespace {

class CapturedSource {
public:
    CapturedSource(FrameSource& source, std::int64_t skipped_frames) : capture_(source.gpu()) {
        capture_.start_watching(source, source.first_frame() + skipped_frames, CommandObserver::SetUp::kSkipped);
    }

    /// Nothing after the last frame.
    std::optional<std::vector<Primitive>> next_frame() {
        return capture_.watch_frame() ? std::optional(capture_.take()) : std::nullopt;
    }
    bool overflowed() const { return capture_.overflowed(); }

private:
    FrameCapture capture_;
};

}  // namespace

ChangeCount list_changed_frames(FrameSource& before, FrameSource& after, const ChangeListing& listing,
                                const std::function<void(const std::string&)>& report) {
    CapturedSource first(before, listing.skipped_frames), second(after, listing.skipped_frames);
    ChangeCount count;
    for (; count.compared < listing.frames; ++count.compared) {
        const std::optional<std::vector<Primitive>> was = first.next_frame(), is = second.next_frame();
        if (!was || !is) {
            break;
        }
        if (const std::vector<PrimitiveChange> changes = pair_primitives(*was, *is); !changes.empty()) {
            ++count.changed;
            report(fmt::format("the primitives of frame {}: {}",
                               before.first_frame() + listing.skipped_frames + count.compared,
                               describe_changes(changes, listing.most_shown)));
        }
    }
    if (first.overflowed() || second.overflowed()) {
        report(fmt::format("only the first {} primitives of a frame were paired", FrameCapture::kMostPrimitives));
    }
    return count;
}

}  // namespace psx::golden
