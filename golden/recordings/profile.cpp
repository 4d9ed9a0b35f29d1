#include "golden/recordings/profile.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <utility>

#include "golden/recordings/describe.hpp"
#include "platform/files/text.hpp"

namespace psx::golden {
namespace {

/// An origin without the numbers that tell it from others of its kind: "object" for "object 3", and "draw_cube" for
/// "draw_cube+0x40".
std::string_view kind_of_origin(std::string_view origin) {
    for (std::size_t at = 1; at + 1 < origin.size(); ++at) {
        const char next = origin[at + 1];
        if (origin[at] == '+' || (origin[at] == ' ' && (next == '(' || (next >= '0' && next <= '9')))) {
            return origin.substr(0, at);
        }
    }
    return origin;
}

class Profiler final : public CommandObserver {
public:
    Profiler(gpu::Gpu& gpu, std::size_t most_listed) : gpu_(gpu), most_listed_(most_listed) {}

    FrameProfile take(std::int64_t number) {
        profile_.frame = number;
        profile_.field_clocks = gpu::field_clocks(gpu_.display_registers().mode);
        for (auto& [name, group] : std::exchange(groups_, {})) {
            profile_.groups.push_back({name, group.commands, group.time});
        }
        std::ranges::stable_sort(profile_.groups, std::greater(),
                                 [](const TimedGroup& group) { return group.time.total(); });
        profile_.groups.resize(std::min(profile_.groups.size(), most_listed_));
        return std::exchange(profile_, {});
    }

private:
    static constexpr std::size_t kMostGroups = 10'000;

    void on_watched_command(const gpu::ObservedCommand& command) override {
        if (command.time.total() == 0) {
            return;
        }
        profile_.time = profile_.time + command.time;
        ++profile_.commands;
        TimedGroup& group = groups_[groups_.size() < kMostGroups ? group_of(command) : "others"];
        ++group.commands;
        group.time = group.time + command.time;

        std::vector<TimedCommand>& list = profile_.costliest;
        const auto place = std::ranges::upper_bound(list, command.time.total(), std::greater(),
                                                    [](const TimedCommand& listed) { return listed.time.total(); });
        if (static_cast<std::size_t>(place - list.begin()) < most_listed_) {
            list.insert(place, {name_command(command), command.time});
            list.resize(std::min(list.size(), most_listed_));
        }
    }

    std::string group_of(const gpu::ObservedCommand& command) const {
        if (const std::string text = label(); !text.empty()) {
            return '"' + text + '"';
        }
        const std::string origin = source()->origin_of(command.link);
        return origin.empty() ? describe_kind(gpu::Opcode::of(command.words[0]))
                              : files::printable(kind_of_origin(origin));
    }

    gpu::Gpu& gpu_;
    std::size_t most_listed_;
    FrameProfile profile_;
    std::map<std::string, TimedGroup> groups_;
};

}  // namespace

std::int64_t profile_frames(FrameSource& source, FrameRange frames, std::size_t most_listed,
                            const std::function<void(FrameProfile)>& report) {
    source.gpu().count_time(true);
    Profiler profiler(source.gpu(), most_listed);
    return profiler.watch(source, frames, CommandObserver::SetUp::kSkipped,
                          [&](std::int64_t frame) { report(profiler.take(frame)); });
}

std::string describe_time(const gpu::DrawTime& time) {
    constexpr auto kClocks = gpu::DrawTime::to_clocks;
    return fmt::format("set-up {}, pixels {}, cache misses {}, palettes {}, transfers {}", kClocks(time.set_up),
                       kClocks(time.pixels), kClocks(time.cache_misses), kClocks(time.palettes),
                       kClocks(time.transfers));
}

std::string describe_costs(const FrameProfile& profile) {
    const auto cost = [&profile](const gpu::DrawTime& time) {
        return fmt::format("{:>9} {:>3}%", time.clocks(),
                           (100 * time.total() + profile.time.total() / 2) / profile.time.total());
    };
    if (profile.time.total() == 0) {
        return "it has no commands that take time";
    }
    std::string text = "the costliest groups of commands:";
    for (const TimedGroup& group : profile.groups) {
        text += fmt::format("\n{}  {}, {} {}: {}", cost(group.time), group.name, group.commands,
                            group.commands == 1 ? "command" : "commands", describe_time(group.time));
    }
    text += "\nthe costliest commands:";
    for (const TimedCommand& listed : profile.costliest) {
        text += fmt::format("\n{}  {}\n{:18}{}", cost(listed.time), listed.command.name(), "",
                            listed.command.description());
    }
    return text;
}

}  // namespace psx::golden
