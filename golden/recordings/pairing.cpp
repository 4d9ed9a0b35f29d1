#include "golden/recordings/pairing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>
#include <algorithm>
#include <array>
#include <limits>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "golden/recordings/coverage.hpp"
#include "golden/recordings/describe.hpp"

namespace psx::golden {
namespace {

std::uint64_t mixed(std::uint64_t hash, std::initializer_list<std::int64_t> values) {
    return XXH3_64bits_withSeed(values.begin(), values.size() * sizeof(std::int64_t), hash);
}

/// A primitive taken apart into what can change by itself. Each part but `points` is a hash.
struct Traits {
    std::uint64_t kind = 0, color = 0, texture = 0, settings = 0, label = 0;
    /// The vertices, or a rectangle's two corners. The rest repeat the first.
    std::array<Point, 4> points{};
    bool has_own_texture = false;

    std::uint64_t position() const { return hash_of_points({}); }
    std::uint64_t outline() const { return hash_of_points(points[0]); }

    std::uint64_t hash_of_points(Point origin) const {
        std::uint64_t hash = 0;
        for (const Point point : points) {
            hash = mixed(hash, {point.x - origin.x, point.y - origin.y});
        }
        return hash;
    }

    /// The mean of how far the points are apart, across plus down.
    int distance_to(const Traits& other) const {
        int sum = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            sum +=
                std::abs(points[index].x - other.points[index].x) + std::abs(points[index].y - other.points[index].y);
        }
        return (sum + 3) / 4;
    }
};

void set_corners(Traits& traits, const gpu::Transfer& area) {
    const Point far{area.x + area.width, area.y + area.height};
    traits.points = {Point{area.x, area.y}, far, Point{area.x, area.y}, far};
}

void add_drawing_traits(Traits& traits, std::span<const std::uint32_t> words, const gpu::DrawRegisters& registers) {
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    const Point move{registers.offset.x() - registers.top_left.x(), registers.offset.y() - registers.top_left.y()};
    gpu::DrawMode page = registers.mode;
    gpu::PaletteAddress palette;
    std::vector<gpu::Vertex> vertices;
    if (opcode.kind() == gpu::CommandKind::kPolygon) {
        const gpu::Polygon polygon = gpu::Polygon::decode(words);
        vertices.assign(polygon.vertices.begin(), polygon.vertices.begin() + polygon.count);
        page = opcode.textured() ? polygon.page : page;
        palette = polygon.palette;
    } else if (opcode.kind() == gpu::CommandKind::kLine) {
        const gpu::Line line = gpu::Line::decode(words);
        vertices = {line.from, line.to};
    } else {
        const gpu::Rectangle rectangle = gpu::Rectangle::decode(words);
        vertices = {rectangle.corner, rectangle.corner};
        vertices[1].x += rectangle.width;
        vertices[1].y += rectangle.height;
        palette = rectangle.palette;
    }
    for (std::size_t index = 0; index < traits.points.size(); ++index) {
        const gpu::Vertex& vertex = vertices[index % vertices.size()];
        traits.points[index] = {vertex.x + move.x, vertex.y + move.y};
        traits.color = opcode.raw_texture() ? 0 : mixed(traits.color, {vertex.r, vertex.g, vertex.b});
        traits.texture = mixed(traits.texture, {vertex.u, vertex.v});
    }
    if (opcode.textured()) {
        traits.has_own_texture = true;
        traits.texture = mixed(traits.texture, {page.page_x(), page.page_y(), static_cast<int>(page.depth()),
                                                page.depth() == gpu::TextureDepth::k15Bit ? 0 : palette.bits,
                                                registers.window.bits, page.flip_x(), page.flip_y()});
    }
    const bool dithered = registers.mode.dither() && opcode.kind() != gpu::CommandKind::kRectangle;
    traits.settings = mixed(0, {opcode.semi_transparent() ? static_cast<int>(page.blend()) : -1, dithered,
                                registers.mask.bits, registers.top_left.bits, registers.bottom_right.bits});
}

Traits traits_of(const Primitive& primitive) {
    const std::span<const std::uint32_t> words = primitive.command.words;
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    const std::string& label = primitive.command.label;
    Traits traits{.kind = mixed(0, {static_cast<int>(opcode.kind()), opcode.quad()}),
                  .label = label.empty() ? 0 : XXH3_64bits(label.data(), label.size())};
    switch (opcode.kind()) {
        case gpu::CommandKind::kFill:
            set_corners(traits, gpu::Fill::decode(words).area);
            traits.color = words[0];
            break;
        case gpu::CommandKind::kCopy:
            set_corners(traits, gpu::Copy::decode(words).to);
            traits.texture = words[1];
            traits.settings = primitive.command.registers.mask.bits;
            break;
        case gpu::CommandKind::kUpload:
            set_corners(traits, gpu::Transfer::decode(words));
            traits.color = primitive.pixels_hash;
            break;
        default:
            add_drawing_traits(traits, words, primitive.command.registers);
    }
    return traits;
}

constexpr std::size_t kUnpaired = std::numeric_limits<std::size_t>::max();

/// Pairs in rounds, from the surest likeness to the weakest. Each round sees only what is still unpaired.
class Pairer {
public:
    Pairer(std::span<const Primitive> before, std::span<const Primitive> after) {
        for (std::size_t side = 0; side < 2; ++side) {
            std::ranges::transform(side == 0 ? before : after, std::back_inserter(traits_[side]), traits_of);
            partners_[side].assign(traits_[side].size(), kUnpaired);
        }
        constexpr int kAnyDistance = std::numeric_limits<int>::max();
        constexpr int kNearby = 16;
        const auto look = [](const Traits& t) { return t.color ^ t.texture * 3; };
        pair_by(0, [&](const Traits& t) { return key(t, {t.position(), look(t), t.settings}); });
        pair_by(0, [&](const Traits& t) { return key(t, {t.position(), look(t)}); });
        pair_by(kAnyDistance, [&](const Traits& t) { return t.label == 0 ? kNoKey : key(t, {t.label, look(t)}); });
        pair_by(0, [&](const Traits& t) { return key(t, {t.label, t.position()}); });
        pair_by(kAnyDistance, [&](const Traits& t) { return key(t, {t.label, t.outline(), look(t)}); });
        pair_by(kAnyDistance, [&](const Traits& t) { return key(t, {t.label, look(t)}); });
        pair_by(kAnyDistance, [&](const Traits& t) { return t.label == 0 ? kNoKey : key(t, {t.label}); });
        pair_by(4 * kNearby, [&](const Traits& t) {
            return t.has_own_texture ? key(t, {t.label, t.texture}) : kNoKey;
        });
        pair_by(kNearby, [&](const Traits& t) { return key(t, {t.label, t.texture}); });
    }

    const Traits& traits(std::size_t side, std::size_t index) const { return traits_[side][index]; }
    const std::vector<std::size_t>& partners(std::size_t side) const { return partners_[side]; }

private:
    static constexpr std::uint64_t kNoKey = 0;
    using Group = std::array<std::vector<std::size_t>, 2>;

    static std::uint64_t key(const Traits& traits, std::initializer_list<std::uint64_t> parts) {
        return XXH3_64bits_withSeed(parts.begin(), parts.size() * sizeof(std::uint64_t), traits.kind);
    }

    void pair_by(int farthest, const std::function<std::uint64_t(const Traits&)>& key_of) {
        std::unordered_map<std::uint64_t, Group> groups;
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t index = 0; index < traits_[side].size(); ++index) {
                if (partners_[side][index] == kUnpaired) {
                    groups[key_of(traits_[side][index])][side].push_back(index);
                }
            }
        }
        groups.erase(kNoKey);
        for (const auto& [group_key, group] : groups) {
            pair_nearest(group, farthest);
        }
    }

    /// To keep the time linear, a primitive is compared only with those at about the same rank in its group.
    void pair_nearest(const Group& group, int farthest) {
        const std::size_t reach = farthest == 0 ? 0 : std::max(group[0].size(), group[1].size()) > 5000 ? 4 : 64;
        std::vector<std::tuple<int, std::size_t, std::size_t, std::size_t>> candidates;
        for (std::size_t rank = 0; rank < group[0].size(); ++rank) {
            const std::size_t end = std::min(rank + reach + 1, group[1].size());
            for (std::size_t other = rank - std::min(rank, reach); other < end; ++other) {
                const int distance = traits_[0][group[0][rank]].distance_to(traits_[1][group[1][other]]);
                if (distance <= farthest) {
                    candidates.emplace_back(distance, std::max(rank, other) - std::min(rank, other), group[0][rank],
                                            group[1][other]);
                }
            }
        }
        std::ranges::sort(candidates);
        for (const auto& [distance, ranks_apart, before, after] : candidates) {
            if (partners_[0][before] == kUnpaired && partners_[1][after] == kUnpaired) {
                partners_[0][before] = after;
                partners_[1][after] = before;
            }
        }
    }

    std::array<std::vector<Traits>, 2> traits_;
    std::array<std::vector<std::size_t>, 2> partners_;
};

/// Marks the longest sequence of pairs that keep their order. The other pairs are the ones that were reordered.
std::vector<bool> pairs_in_order(const std::vector<std::size_t>& partners) {
    std::vector<std::size_t> ends, previous(partners.size(), kUnpaired);
    for (std::size_t index = 0; index < partners.size(); ++index) {
        if (partners[index] == kUnpaired) {
            continue;
        }
        const auto place =
            std::ranges::lower_bound(ends, partners[index], {}, [&](std::size_t end) { return partners[end]; });
        previous[index] = place == ends.begin() ? kUnpaired : *(place - 1);
        if (place == ends.end()) {
            ends.push_back(index);
        } else {
            *place = index;
        }
    }
    std::vector<bool> in_order(partners.size());
    for (std::size_t index = ends.empty() ? kUnpaired : ends.back(); index != kUnpaired; index = previous[index]) {
        in_order[index] = true;
    }
    return in_order;
}

constexpr std::array<std::pair<bool PrimitiveChange::*, std::string_view>, 5> kChangeNames{
    {{&PrimitiveChange::moved, "moved"},
     {&PrimitiveChange::recolored, "recolored"},
     {&PrimitiveChange::retextured, "retextured"},
     {&PrimitiveChange::other_settings, "with other settings"},
     {&PrimitiveChange::reordered, "reordered"}}};

}  // namespace

std::vector<Primitive> FrameCapture::take() {
    hash_last_upload();
    return std::exchange(primitives_, {});
}

void FrameCapture::on_watched_command(const gpu::ObservedCommand& command) {
    hash_last_upload();
    const gpu::Opcode opcode = gpu::Opcode::of(command.words[0]);
    if (!opcode.writes_vram()) {
        return;
    }
    if (primitives_.size() == kMostPrimitives) {
        overflowed_ = true;
        return;
    }
    primitives_.push_back({name_command(command)});
    upload_unhashed_ = opcode.kind() == gpu::CommandKind::kUpload;
}

void FrameCapture::hash_last_upload() {
    if (!std::exchange(upload_unhashed_, false)) {
        return;
    }
    Primitive& upload = primitives_.back();
    const gpu::Transfer area = gpu::Transfer::decode(upload.command.words);
    const int before_edge = std::min(area.width, gpu::kVramWidth - area.x);
    for (int y = area.y; y < area.y + area.height; ++y) {
        const auto row = gpu_.vram().row(y);
        for (const auto part : {row.subspan(area.x, before_edge), row.subspan(0, area.width - before_edge)}) {
            upload.pixels_hash = XXH3_64bits_withSeed(part.data(), part.size_bytes(), upload.pixels_hash);
        }
    }
}

std::vector<PrimitiveChange> pair_primitives(std::span<const Primitive> before, std::span<const Primitive> after) {
    const Pairer pairer(before, after);
    const std::vector<bool> in_order = pairs_in_order(pairer.partners(0));
    std::vector<PrimitiveChange> changes;
    std::size_t next_after = 0;
    const auto list_added_before = [&](std::size_t end) {
        for (; next_after < end; ++next_after) {
            if (pairer.partners(1)[next_after] == kUnpaired) {
                changes.push_back({.after = &after[next_after]});
            }
        }
    };
    for (std::size_t index = 0; index < before.size(); ++index) {
        const std::size_t partner = pairer.partners(0)[index];
        if (partner == kUnpaired) {
            changes.push_back({.before = &before[index]});
            continue;
        }
        list_added_before(in_order[index] ? partner : 0);
        const Traits &was = pairer.traits(0, index), &is = pairer.traits(1, partner);
        const PrimitiveChange change{&before[index],        &after[partner],           was.distance_to(is) != 0,
                                     was.color != is.color, was.texture != is.texture, was.settings != is.settings,
                                     !in_order[index]};
        if (std::ranges::any_of(kChangeNames, [&](const auto& name) { return change.*name.first; })) {
            changes.push_back(change);
        }
    }
    list_added_before(after.size());
    return changes;
}

std::string PrimitiveChange::summary() const {
    if (before == nullptr || after == nullptr) {
        return before == nullptr ? "added" : "removed";
    }
    std::vector<std::string> parts;
    for (const auto& [flag, name] : kChangeNames) {
        if (this->*flag) {
            parts.emplace_back(name);
        }
    }
    if (const Traits was = traits_of(*before), is = traits_of(*after); moved && was.outline() == is.outline()) {
        parts[0] += fmt::format(" by ({}, {})", is.points[0].x - was.points[0].x, is.points[0].y - was.points[0].y);
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string PrimitiveChange::text() const {
    std::string text = fmt::format("{}: {}", summary(), (after != nullptr ? after : before)->command.name());
    const auto add_line = [&](std::string_view verb, const SentCommand& command) {
        const std::string settings = describe_settings(command.words, command.registers);
        // A change that the words do not show lies in the settings.
        const bool shows_settings = before != nullptr && after != nullptr && !settings.empty() &&
                                    (other_settings || before->command.words == after->command.words);
        text += fmt::format("\n    {}{}{}", verb, command.description(), shows_settings ? "; with " + settings : "");
    };
    if (before == nullptr || after == nullptr) {
        add_line("", (after != nullptr ? after : before)->command);
    } else if (summary() == "reordered") {
        add_line(fmt::format("was command {}: ", before->command.number), before->command);
    } else {
        add_line("was ", before->command);
        add_line("is  ", after->command);
    }
    return text;
}

std::string describe_changes(std::span<const PrimitiveChange> changes, std::size_t most) {
    if (changes.empty()) {
        return "none differs";
    }
    std::vector<std::string> counts;
    const auto count = [&](std::string_view name, const auto& is_such) {
        if (const auto number = std::ranges::count_if(changes, is_such); number > 0) {
            counts.push_back(fmt::format("{} {}", number, name));
        }
    };
    count("added", [](const PrimitiveChange& change) { return change.before == nullptr; });
    count("removed", [](const PrimitiveChange& change) { return change.after == nullptr; });
    for (const auto& [flag, name] : kChangeNames) {
        count(name, flag);
    }
    std::string text = fmt::format("{}", fmt::join(counts, ", "));
    for (const PrimitiveChange& change : changes.first(std::min(most, changes.size()))) {
        text += "\n  " + change.text();
    }
    return changes.size() > most ? fmt::format("{}\n  and {} more", text, changes.size() - most) : text;
}

}  // namespace psx::golden
