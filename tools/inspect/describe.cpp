#include <fmt/format.h>
#include <xxhash.h>
#include <bitset>
#include <nlohmann/json.hpp>

#include "platform/game/segment_reader.hpp"
#include "tools/checks/checks.hpp"
#include "tools/inspect/report.hpp"

namespace psx::inspect {
namespace {

Json describe_file(const char* role, const game::Source& file) {
    // No more than the engine reads of any file.
    constexpr std::uint64_t kMaxHashedBytes = 64U << 20;
    constexpr std::uint64_t kChunk = 1U << 18;
    const std::unique_ptr<XXH64_state_t, decltype(&XXH64_freeState)> hash(XXH64_createState(), XXH64_freeState);
    XXH64_reset(hash.get(), 0);
    for (std::uint64_t at = 0; at < std::min(file.size(), kMaxHashedBytes); at += kChunk) {
        const files::Bytes chunk = file.peek(at, kChunk);
        XXH64_update(hash.get(), chunk.data(), chunk.size());
    }
    return {{"role", role},
            {"bytes", file.size()},
            {"xxh64", fmt::format("{:016x}", XXH64_digest(hash.get()))},
            {"from", file.name()}};
}

Json describe_files(const game::GameFiles& files) {
    constexpr std::array kRoles = {"wmx", "texl", "rail", "wmset", "chara"};
    Json list = Json::array();
    for (std::size_t i = 0; i < kRoles.size(); ++i) {
        if (!files.world[i].name().empty()) {
            list.push_back(describe_file(kRoles[i], files.world[i]));
        }
    }
    for (const auto& [role, file] :
         {std::pair{"wm2field", &files.entrances}, {"namedic", &files.words}, {"overlay", &files.overlay}}) {
        if (const std::optional<game::Source>& present = *file) {
            list.push_back(describe_file(role, *present));
        }
    }
    return list;
}

Json describe_terrain(const game::Game& game) {
    std::size_t triangles = 0, vertices = 0, triggers = 0, most_triangles = 0;
    std::bitset<256> has_ground;
    game::SegmentReader reader(game);
    for (int index = 0; index < static_cast<int>(game.data().segment_count); ++index) {
        for (const world::Block& block : reader.read(index).blocks) {
            triangles += block.triangles.size();
            vertices += block.vertices.size();
            most_triangles = std::max(most_triangles, block.triangles.size());
            for (const world::Triangle& triangle : block.triangles) {
                has_ground.set(triangle.ground);
                triggers += (triangle.flags & world::surface::kTrigger) != 0 ? 1 : 0;
            }
        }
    }
    Json grounds = Json::array();
    for (std::size_t ground = 0; ground < has_ground.size(); ++ground) {
        if (has_ground[ground]) {
            grounds.push_back(ground);
        }
    }
    return {{"segments", game.data().segment_count},       {"triangles", triangles},        {"vertices", vertices},
            {"most_triangles_in_a_block", most_triangles}, {"trigger_triangles", triggers}, {"ground_types", grounds},
            {"texture_slots", game.data().texl_slot_count}};
}

/// Notes are kept apart from the findings, because they never fail a check.
void describe_issues(const game::Game& game, Json& report, game::Findings& findings) {
    const game::FileNames names = game.files().names();
    for (const checks::Issue& issue : checks::summarize(checks::check_world(game))) {
        const game::Finding finding = {.file = names[static_cast<std::size_t>(issue.subject.file)],
                                       .place = issue.subject.describe(),
                                       .cause = issue.cause};
        if (issue.level == checks::Level::kNote) {
            report["notes"].push_back({{"file", finding.file}, {"place", finding.place}, {"note", finding.cause}});
        } else {
            findings.add(finding);
        }
    }
}

Json describe_contents(const world::GameData& data) {
    const auto scripts = [&data](world::Section section) { return world::OffsetList(data.section(section)).size(); };
    return {{"rails", data.rails.size()},
            {"characters", data.characters.size()},
            {"rigid_models", data.rigid_model_count},
            {"pictures", data.world_pictures.size() + data.road_pictures.size() + data.variant_pictures.size() +
                             data.model_pictures.size()},
            {"texture_animations", data.pixel_animations.size() + data.palette_animations.size()},
            {"zones", data.zones.size()},
            {"landing_points", data.landing_points.size()},
            {"spawn_places", data.spawn_places.size()},
            {"destinations", data.destinations.size()},
            {"texts", data.texts.size()},
            {"entrance_scripts", scripts(world::Section::kEntranceScripts)},
            {"spawn_scripts", scripts(world::Section::kSpawnScripts)},
            {"station_scripts", scripts(world::Section::kStationScripts)},
            {"event_scripts", scripts(world::Section::kEventScripts)}};
}

Json describe_slot(const game::SaveFile& file, const game::SaveSlot& slot) {
    Json row = {{"slot", slot.number},
                {"name", slot.name},
                {"state", slot.fault.empty() ? "fine"
                          : slot.is_ours     ? "damaged"
                                             : "other"}};
    if (slot.fault.empty()) {
        const world::SaveData save = file.read({slot.number});
        const game::SavePreview preview = file.preview(slot.number);
        row.update({{"disc", preview.disc},
                    {"seconds_played", preview.seconds_played},
                    {"on_world_map", preview.on_world_map},
                    {"story", save.story},
                    {"gil", save.gil},
                    {"vehicle", save.world.transfer.vehicle},
                    {"x", save.world.party.x},
                    {"y", save.world.party.y}});
    }
    return row;
}

}  // namespace

void describe_game(const game::Game& game, Json& report, game::Findings& findings) {
    const game::GameFiles& files = game.files();
    report["container"] = files.container;
    report["language"] = files.language.empty() ? Json() : Json(files.language);
    report["languages"] = files.languages;
    report["disc_constants"] = game.disc_constants();
    report["files"] = describe_files(files);
    for (const game::Finding& finding : game.findings().all()) {
        findings.add(finding);
    }
    if (findings.first_error() != nullptr) {
        return;
    }
    report["terrain"] = describe_terrain(game);
    report["contents"] = describe_contents(game.data());
    for (const world::SectionRange& section : game.data().layout) {
        report["section_bytes"].push_back(section.size);
    }
    describe_issues(game, report, findings);
}

void describe_save(const game::Source& source, Json& report, game::Findings& findings) {
    const game::SaveFile file(source);
    report["container"] = file.container();
    report["slots"] = Json::array();
    for (const game::SaveSlot& slot : file.slots()) {
        report["slots"].push_back(describe_slot(file, slot));
        if (slot.is_ours && !slot.fault.empty()) {
            findings.add({world::Severity::kError, source.name(), fmt::format("slot {}", slot.number), slot.fault});
        }
    }
}

}  // namespace psx::inspect
