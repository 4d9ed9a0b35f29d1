#include "tools/match/stage_counts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include <psxworld/gpu/commands.hpp>

namespace psx::match {
namespace {

/// Commands with the same key may be paired.
using PairingKey = std::vector<std::uint32_t>;

/// A drawing command's words by what they mean. Any other command has only `kind`, which is all of its words.
struct CommandParts {
    PairingKey kind, corners, texture;
};

CommandParts parts_of(const TableCommand& command) {
    const std::vector<std::uint32_t>& words = command.words;
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    CommandParts parts = {{command.code()}};
    if (opcode.kind() == gpu::CommandKind::kPolygon) {
        const std::size_t stride = 1 + (opcode.gouraud() ? 1 : 0) + (opcode.textured() ? 1 : 0);
        for (std::size_t point = 1; point < words.size(); point += stride) {
            parts.corners.push_back(words[point]);
            if (opcode.textured()) {
                parts.texture.push_back(words[point + 1]);
            }
        }
    } else if (opcode.kind() == gpu::CommandKind::kRectangle) {
        // A rectangle's size counts as a second corner.
        parts.corners = {words[1]};
        for (std::size_t i = 2; i < words.size(); ++i) {
            (i == 2 && opcode.textured() ? parts.texture : parts.corners).push_back(words[i]);
        }
    } else {
        parts.kind = words;
    }
    return parts;
}

PairingKey joined(PairingKey first, const PairingKey& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The farthest that any corner has moved, along either axis.
int move_between(const PairingKey& from, const PairingKey& to) {
    int farthest = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
        const auto a = std::bit_cast<gpu::packets::Point>(from[i]), b = std::bit_cast<gpu::packets::Point>(to[i]);
        farthest = std::max({farthest, std::abs(a.x - b.x), std::abs(a.y - b.y)});
    }
    return farthest;
}

struct Unpaired {
    const StagedCommand* command;
    CommandParts parts;
    bool paired = false;
};

std::vector<Unpaired> unpaired(std::span<const StagedCommand> commands) {
    std::vector<Unpaired> all;
    for (const StagedCommand& command : commands) {
        all.push_back({&command, parts_of(command)});
    }
    return all;
}

class Pairer {
public:
    Pairer(std::span<const StagedCommand> ours, std::span<const StagedCommand> games)
        : ours_(unpaired(ours)), games_(unpaired(games)) {}

    /// Gives each of our commands that is still unpaired the game's command with the same key and the nearest corners.
    void pair(Outcome outcome, PairingKey (*key_of)(const Unpaired&)) {
        std::map<PairingKey, std::vector<Unpaired*>> candidates;
        for (Unpaired& theirs : games_) {
            candidates[key_of(theirs)].push_back(&theirs);
        }
        for (Unpaired& mine : ours_) {
            Unpaired* best = nullptr;
            int least = kFarthestMove + 1;
            for (Unpaired* theirs : candidates[key_of(mine)]) {
                const int move = theirs->paired ? least : move_between(mine.parts.corners, theirs->parts.corners);
                if (move < least) {
                    best = theirs;
                    least = move;
                }
            }
            if (best != nullptr) {
                mine.paired = best->paired = true;
                count(mine, outcome);
            }
        }
        for (std::vector<Unpaired>* side : {&ours_, &games_}) {
            std::erase_if(*side, [](const Unpaired& each) { return each.paired; });
        }
    }

    StageCounts finish() {
        for (const Unpaired& mine : ours_) {
            count(mine, Outcome::kExtra);
        }
        for (const Unpaired& theirs : games_) {
            count(theirs, Outcome::kMissing);
        }
        return result_;
    }

private:
    void count(const Unpaired& each, Outcome outcome) {
        ++result_.counts[static_cast<std::size_t>(each.command->stage)][static_cast<std::size_t>(outcome)];
    }

    std::vector<Unpaired> ours_, games_;
    StageCounts result_;
};

}  // namespace

Stage stage_of(world::PacketOrigin::Kind origin, std::int32_t otz) {
    using Kind = world::PacketOrigin::Kind;
    switch (origin) {
        case Kind::kSky:
        case Kind::kBillboard:
            return Stage::kSky;
        case Kind::kFog:
            return Stage::kFog;
        case Kind::kTerrain:
            return Stage::kTerrain;
        case Kind::kObject:
        case Kind::kShadow:
            return Stage::kObjects;
        case Kind::kParticle:
        case Kind::kDecal:
            return Stage::kParticles;
        case Kind::kMap:
            return Stage::kMap;
        default:
            return otz == world::otz::kFade ? Stage::kFade : Stage::kWindows;
    }
}

Stage stage_in_game(const TableCommand& command) {
    // The particles' quads are the only textured quads that their kind and slot do not give away. [decomp:
    // func_800A9254]
    constexpr std::uint32_t kParticleQuadsAt = 0x0D88B0, kParticleQuadsEnd = 0x0D9CB0;
    if (command.otz >= world::otz::kBillboards) {
        return Stage::kSky;
    }
    if (command.otz == world::otz::kMap) {
        return Stage::kMap;
    }
    if (command.otz <= world::otz::kInterface) {
        return command.otz == world::otz::kFade ? Stage::kFade : Stage::kWindows;
    }
    const gpu::Opcode opcode = gpu::Opcode::of(command.words[0]);
    if (opcode.kind() == gpu::CommandKind::kRectangle ||
        (command.packet_at >= kParticleQuadsAt && command.packet_at < kParticleQuadsEnd)) {
        return Stage::kParticles;
    }
    if (opcode.kind() != gpu::CommandKind::kPolygon || !opcode.textured()) {
        return Stage::kFog;
    }
    return opcode.gouraud() ? Stage::kTerrain : Stage::kObjects;
}

std::size_t StageCounts::total(Outcome outcome) const {
    return std::accumulate(counts.begin(), counts.end(), std::size_t{0}, [outcome](std::size_t sum, const auto& row) {
        return sum + row[static_cast<std::size_t>(outcome)];
    });
}

bool StageCounts::all_equal() const {
    return std::ranges::all_of(counts, [](const auto& row) {
        return std::all_of(row.begin() + 1, row.end(), [](std::size_t count) { return count == 0; });
    });
}

std::string StageCounts::text() const {
    std::string table = fmt::format("{:<10}{:>12}\n", "stage", fmt::join(kOutcomeNames, ""));
    for (std::size_t stage = 0; stage < counts.size(); ++stage) {
        table += fmt::format("{:<10}{:>12}\n", kStageNames[stage], fmt::join(counts[stage], ""));
    }
    table += fmt::format("{:<10}", "all");
    for (std::size_t outcome = 0; outcome < kOutcomeNames.size(); ++outcome) {
        table += fmt::format("{:>12}", total(static_cast<Outcome>(outcome)));
    }
    return table + '\n';
}

StageCounts count_outcomes(std::span<const StagedCommand> ours, std::span<const StagedCommand> games) {
    Pairer pairer(ours, games);
    pairer.pair(Outcome::kEqual, [](const Unpaired& each) {
        return joined(each.command->words, {static_cast<std::uint32_t>(each.command->otz)});
    });
    pairer.pair(Outcome::kOtherDepth, [](const Unpaired& each) { return each.command->words; });
    pairer.pair(Outcome::kRecolored, [](const Unpaired& each) { return joined(each.parts.kind, each.parts.corners); });
    pairer.pair(Outcome::kMoved, [](const Unpaired& each) { return joined(each.parts.kind, each.parts.texture); });
    return pairer.finish();
}

}  // namespace psx::match
