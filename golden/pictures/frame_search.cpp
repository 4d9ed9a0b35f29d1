#include "golden/pictures/frame_search.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <unordered_map>

// The search proposes placements in three ways, and keeps the placement that agrees best:
//   - by size: the frame fills the screenshot, or all of it but a plain border, or is centered;
//   - by outline: what differs from the border's color has the same bounding box in both pictures;
//   - by vote: each 4 x 4 patch of the screenshot that is rare in the frame votes for the offset that pairs the two.

namespace psx::golden {
namespace {

/// Reads a picture's colors as 15 bits, which are the same however an emulator widened them.
class ColorKeys {
public:
    explicit ColorKeys(const Picture& picture)
        : width(picture.width),
          height(picture.height),
          pixels_(picture.pixels.data()),
          halfwords_(picture.format == PixelFormat::kHalfword) {}

    std::uint16_t at(int x, int y) const {
        const std::uint32_t pixel = pixels_[static_cast<std::size_t>(y) * width + x];
        return halfwords_ ? static_cast<std::uint16_t>(pixel & 0x7FFF) : top_bits_of(pixel);
    }

    int width, height;

private:
    const std::uint32_t* pixels_;
    bool halfwords_;
};

/// The bounding box of the pixels that do not have the color `border`. Empty if there are none.
PixelBox content_box(const ColorKeys& picture, std::uint16_t border) {
    int left = picture.width, right = 0, top = picture.height, bottom = 0;
    for (int y = 0; y < picture.height; ++y) {
        int first = 0, end = picture.width;
        while (first < end && picture.at(first, y) == border) {
            ++first;
        }
        while (first < end && picture.at(end - 1, y) == border) {
            --end;
        }
        if (first < end) {
            left = std::min(left, first);
            right = std::max(right, end);
            top = std::min(top, y);
            bottom = y + 1;
        }
    }
    return left < right ? PixelBox{left, top, right - left, bottom - top} : PixelBox{};
}

/// The placement that lays `part` of the frame exactly over `area` of the screenshot, if a whole-number scale does.
std::optional<FramePlacement> fit_exactly(const PixelBox& part, const PixelBox& area) {
    if (part.area() == 0 || area.area() == 0 || area.width % part.width != 0 || area.height % part.height != 0) {
        return std::nullopt;
    }
    const int scale_x = area.width / part.width;
    const int scale_y = area.height / part.height;
    if (std::max(scale_x, scale_y) > kMaxScreenshotScale) {
        return std::nullopt;
    }
    return FramePlacement{area.left - part.left * scale_x, area.top - part.top * scale_y, scale_x, scale_y};
}

bool shows_enough(int shown, int whole) { return 4 * shown >= 3 * whole; }

/// Along one axis of a screenshot: enlarged pixels are `scale` long, and begin at `phase` plus multiples of `scale`.
struct PixelGrid {
    int scale = 1, phase = 0;

    /// The nearest start of an enlarged pixel that is not after `position`.
    int snap(int position) const { return position - ((position - phase) % scale + scale) % scale; }
};

/// The grids on which most color changes lie. `changes` has the number of changes at each position along the axis.
std::vector<PixelGrid> likely_grids(const std::vector<int>& changes, int frame_length) {
    const std::int64_t total = std::accumulate(changes.begin(), changes.end(), std::int64_t{0});
    const int length = static_cast<int>(changes.size());
    std::vector<PixelGrid> grids = {{}};
    for (int scale = 2; total > 0 && scale <= kMaxScreenshotScale && shows_enough(length, frame_length * scale);
         ++scale) {
        std::vector<std::int64_t> by_phase(scale);
        for (int position = 0; position < length; ++position) {
            by_phase[position % scale] += changes[position];
        }
        const auto most = std::ranges::max_element(by_phase);
        if (4 * *most >= 3 * total) {
            grids.push_back({scale, static_cast<int>(most - by_phase.begin())});
        }
    }
    return grids;
}

std::array<std::vector<PixelGrid>, 2> likely_grids(const ColorKeys& screenshot, const ColorKeys& frame) {
    std::vector<int> across(screenshot.width);
    std::vector<int> down(screenshot.height);
    for (int y = 0; y < screenshot.height; ++y) {
        for (int x = 0; x < screenshot.width; ++x) {
            const std::uint16_t key = screenshot.at(x, y);
            across[x] += x > 0 && key != screenshot.at(x - 1, y) ? 1 : 0;
            down[y] += y > 0 && key != screenshot.at(x, y - 1) ? 1 : 0;
        }
    }
    return {likely_grids(across, frame.width), likely_grids(down, frame.height)};
}

/// Calls `visit(hash, x, y)` for each 4 x 4 patch of grid cells that has more than one color. (x, y) is where the
/// patch's last cell starts.
template <class Visit>
void for_each_patch(const ColorKeys& picture, PixelGrid across, PixelGrid down, const Visit& visit) {
    constexpr int kSide = 4;
    constexpr std::uint64_t kEveryCell = 0x0001000100010001;
    constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
    // For each column, the last four rows of the patch that ends there, each as four 16-bit keys.
    std::vector<std::array<std::uint64_t, kSide>> patches(picture.width);
    for (int y = down.phase, row = 1; y < picture.height; y += down.scale, ++row) {
        std::uint64_t run = 0;
        for (int x = across.phase, column = 1; x < picture.width; x += across.scale, ++column) {
            const std::uint16_t key = picture.at(x, y);
            run = run << 16 | key;
            std::array<std::uint64_t, kSide>& patch = patches[x];
            patch = {patch[1], patch[2], patch[3], run};
            const bool plain = run == key * kEveryCell && patch[0] == run && patch[1] == run && patch[2] == run;
            if (row < kSide || column < kSide || plain) {
                continue;
            }
            std::uint64_t hash = 0;
            for (const std::uint64_t part : patch) {
                hash = (hash ^ hash >> 29 ^ part) * kMixer;
            }
            visit(hash, x, y);
        }
    }
}

/// The patches that occur only a few times in the frame, and so say where the frame lies.
class Landmarks {
public:
    explicit Landmarks(const ColorKeys& frame) : filter_(std::size_t{1} << kFilterBits) {
        std::vector<Patch> all;
        for_each_patch(frame, {}, {}, [&](std::uint64_t hash, int x, int y) { all.push_back({hash, x, y}); });
        std::ranges::sort(all, {}, &Patch::hash);
        for (auto first = all.begin(); first != all.end();) {
            const auto end = std::find_if(first, all.end(), [&](const Patch& at) { return at.hash != first->hash; });
            if (end - first <= kMaxRepeats) {
                rare_.insert(rare_.end(), first, end);
                filter_[first->hash >> (64 - kFilterBits)] = true;
            }
            first = end;
        }
    }

    /// The placements on these grids that get the most votes.
    std::vector<FramePlacement> elect(const ColorKeys& screenshot, PixelGrid across, PixelGrid down) const {
        constexpr int kBias = 1 << 24;  // makes offsets positive, so that two of them pack into one key
        std::unordered_map<std::uint64_t, int> votes;
        for_each_patch(screenshot, across, down, [&](std::uint64_t hash, int x, int y) {
            if (!filter_[hash >> (64 - kFilterBits)]) {
                return;
            }
            for (auto at = std::ranges::lower_bound(rare_, hash, {}, &Patch::hash);
                 at != rare_.end() && at->hash == hash; ++at) {
                const Patch& patch = *at;
                const std::uint64_t offset = static_cast<std::uint64_t>(y - patch.y * down.scale + kBias) << 32 |
                                             static_cast<std::uint64_t>(x - patch.x * across.scale + kBias);
                if (votes.size() < kMaxOffsets || votes.contains(offset)) {
                    ++votes[offset];
                }
            }
        });
        std::vector<std::pair<std::uint64_t, int>> leaders(kLeaders);
        leaders.erase(std::partial_sort_copy(votes.begin(), votes.end(), leaders.begin(), leaders.end(),
                                             [](const auto& a, const auto& b) {
                                                 return a.second != b.second ? a.second > b.second : a.first < b.first;
                                             }),
                      leaders.end());
        std::vector<FramePlacement> placements;
        placements.reserve(leaders.size());
        for (const auto& [offset, count] : leaders) {
            placements.push_back({static_cast<int>(offset & 0xFFFFFFFF) - kBias, static_cast<int>(offset >> 32) - kBias,
                                  across.scale, down.scale});
        }
        return placements;
    }

private:
    struct Patch {
        std::uint64_t hash;
        int x, y;
    };

    static constexpr int kMaxRepeats = 4;
    static constexpr int kFilterBits = 23;
    static constexpr std::size_t kLeaders = 4;
    static constexpr std::size_t kMaxOffsets = 1 << 19;

    std::vector<Patch> rare_;   ///< sorted by hash
    std::vector<bool> filter_;  ///< by the top bits of a hash: whether `rare_` may have it
};

/// How well a placement fits, judged by two opposite corners of each enlarged pixel.
struct Agreement {
    /// Pixels of the frame that differ from the pixel to their left or above, and how many of those edges the
    /// screenshot has too. Plain areas agree almost anywhere, so only edges count as evidence.
    std::int64_t edges = 0, shared_edges = 0;
    std::int64_t differing = 0;

    bool convincing() const { return shared_edges > 0 && 8 * shared_edges >= edges; }
};

Agreement measure_agreement(const ColorKeys& frame, const ColorKeys& screenshot, const FramePlacement& placement,
                            const PixelBox& shown) {
    const auto agrees = [&](int x, int y) {
        const int left = placement.left + x * placement.scale_x;
        const int top = placement.top + y * placement.scale_y;
        return frame.at(x, y) == screenshot.at(std::max(0, left), std::max(0, top)) &&
               frame.at(x, y) == screenshot.at(std::min(screenshot.width, left + placement.scale_x) - 1,
                                               std::min(screenshot.height, top + placement.scale_y) - 1);
    };
    Agreement agreement;
    for (int y = shown.top; y < shown.bottom(); ++y) {
        for (int x = shown.left; x < shown.right(); ++x) {
            const int left = std::max(shown.left, x - 1);
            const int above = std::max(shown.top, y - 1);
            const bool same = agrees(x, y);
            agreement.differing += same ? 0 : 1;
            if (frame.at(x, y) != frame.at(left, y) || frame.at(x, y) != frame.at(x, above)) {
                ++agreement.edges;
                agreement.shared_edges += same && agrees(left, y) && agrees(x, above) ? 1 : 0;
            }
        }
    }
    return agreement;
}

struct Proposal {
    FramePlacement placement;
    /// The sizes alone speak for this placement, so it stands even if the pixels disagree.
    bool fits_by_size = false;
};

std::vector<Proposal> propose_placements(const ColorKeys& frame, const ColorKeys& screenshot) {
    std::vector<Proposal> proposals;
    const auto propose = [&](const std::optional<FramePlacement>& placement, bool fits_by_size = false) {
        if (placement && std::ranges::find(proposals, *placement, &Proposal::placement) == proposals.end()) {
            proposals.push_back({*placement, fits_by_size});
        }
    };
    const PixelBox whole_frame = {0, 0, frame.width, frame.height};
    propose(fit_exactly(whole_frame, {0, 0, screenshot.width, screenshot.height}), true);
    for (const std::uint16_t border :
         {screenshot.at(0, 0), screenshot.at(screenshot.width - 1, screenshot.height - 1)}) {
        const PixelBox content = content_box(screenshot, border);
        propose(fit_exactly(whole_frame, content), true);
        propose(fit_exactly(content_box(frame, border), content));
    }
    const Landmarks landmarks(frame);
    const std::array<std::vector<PixelGrid>, 2> grids = likely_grids(screenshot, frame);
    for (const PixelGrid across : grids[0]) {
        for (const PixelGrid down : grids[1]) {
            propose(FramePlacement{across.snap((screenshot.width - frame.width * across.scale) / 2),
                                   down.snap((screenshot.height - frame.height * down.scale) / 2), across.scale,
                                   down.scale});
            propose(FramePlacement{0, 0, across.scale, down.scale});
            for (const FramePlacement& placement : landmarks.elect(screenshot, across, down)) {
                propose(placement);
            }
        }
    }
    return proposals;
}

}  // namespace

PixelBox shown_in_screenshot(const FramePlacement& placement, const Picture& frame, const Picture& screenshot) {
    const int left = std::max(0, placement.left);
    const int top = std::max(0, placement.top);
    const int right = std::min(screenshot.width, placement.left + frame.width * placement.scale_x);
    const int bottom = std::min(screenshot.height, placement.top + frame.height * placement.scale_y);
    return left < right && top < bottom ? PixelBox{left, top, right - left, bottom - top} : PixelBox{};
}

PixelBox shown_of_frame(const FramePlacement& placement, const Picture& frame, const Picture& screenshot) {
    const PixelBox area = shown_in_screenshot(placement, frame, screenshot);
    if (area.area() == 0) {
        return {};
    }
    const int left = (area.left - placement.left) / placement.scale_x;
    const int top = (area.top - placement.top) / placement.scale_y;
    return {left, top, (area.right() - 1 - placement.left) / placement.scale_x + 1 - left,
            (area.bottom() - 1 - placement.top) / placement.scale_y + 1 - top};
}

std::optional<FramePlacement> find_frame(const Picture& frame, const Picture& screenshot) {
    if (frame.pixels.empty() || screenshot.pixels.empty() || std::ssize(frame.pixels) > kMaxFramePixels) {
        return std::nullopt;
    }
    const ColorKeys frame_keys(frame);
    const ColorKeys screenshot_keys(screenshot);
    std::optional<FramePlacement> best;
    std::tuple<std::int64_t, std::int64_t> best_merit;
    for (const auto& [placement, fits_by_size] : propose_placements(frame_keys, screenshot_keys)) {
        const PixelBox shown = shown_of_frame(placement, frame, screenshot);
        if (!shows_enough(shown.width, frame.width) || !shows_enough(shown.height, frame.height)) {
            continue;
        }
        const Agreement agreement = measure_agreement(frame_keys, screenshot_keys, placement, shown);
        const std::tuple merit(agreement.shared_edges - agreement.differing,
                               shown_in_screenshot(placement, frame, screenshot).area());
        if ((fits_by_size || agreement.convincing()) && (!best || merit > best_merit)) {
            best = placement;
            best_merit = merit;
        }
    }
    return best;
}

}  // namespace psx::golden
