#include "tools/checks/checks.hpp"

#include <algorithm>

#include "tools/checks/picture_rules.hpp"
#include "tools/checks/retail_counts.hpp"
#include "tools/checks/script_rules.hpp"
#include "tools/checks/seams.hpp"
#include "tools/checks/table_rules.hpp"
#include "tools/checks/terrain_rules.hpp"
#include "tools/checks/text_rules.hpp"

namespace psx::checks {

bool is_retail(const game::Game& game) {
    constexpr std::size_t kSoundSection = 20;
    constexpr std::uint32_t kAkaoTag = 0x4F414B41;
    const world::GameData& data = game.data();
    const files::Bytes sound = game.files()[world::GameFile::kWmset].peek(data.layout[kSoundSection].offset, 4);
    return world::read_u32(sound, 0) == kAkaoTag && world::read_u32(data.section(world::Section::kScenery), 0) == 0;
}

Issues check_world(const game::Game& game) {
    const assets::Terrain terrain(game);
    const bool retail = is_retail(game);
    Issues issues;
    check_tables(game, terrain, issues);
    check_pictures(game, issues);
    check_scripts(game.data(), terrain, issues);
    check_texts(game.data(), issues);
    check_far_pages(game, terrain, issues);
    check_seams(terrain, issues);
    check_triangles(game.data(), terrain, retail, issues);
    if (retail) {
        compare_with_retail(game, terrain, issues);
    }
    return issues;
}

}  // namespace psx::checks
