#include "tools/checks/picture_rules.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bitset>
#include <cmath>

#include "tools/assets/texels.hpp"
#include "tools/script/paths.hpp"
#include "world/data/texl.hpp"

namespace psx::checks {
namespace {

using world::Section;

/// deling reads a fixed number of pictures from a section, and takes their sizes from the differences of their offsets.
void check_picture_list(Section section, const world::Pictures& pictures, std::size_t expected, Issues& issues) {
    if (pictures.size() < expected) {
        issues.push_back(
            {Level::kFault, Subject::section(section),
             fmt::format("there are {} pictures, and the game's tools read {}", pictures.size(), expected)});
    }
    for (std::size_t i = 0; i < std::min(pictures.size(), expected); ++i) {
        const Subject subject = Subject::section(section, static_cast<int>(i));
        if (pictures[i].image.empty()) {
            issues.push_back({Level::kFault, subject, "the picture is empty, and the game's tools need a real TIM"});
        } else if (i != 0 && pictures[i].image.offset <= pictures[i - 1].image.offset) {
            issues.push_back({Level::kFault, subject, "the picture must be stored after the picture listed before it"});
        }
    }
}

void check_picture_forms(const game::Game& game, Issues& issues) {
    constexpr std::size_t kWorldPictures = 36, kRoadPictures = 13;
    constexpr int kRoadSheetX = 832, kRoadSheetY = 256;
    const world::GameData& data = game.data();
    check_picture_list(Section::kWorldPictures, data.world_pictures, kWorldPictures, issues);
    check_picture_list(Section::kRoadPictures, data.road_pictures, kRoadPictures, issues);
    for (std::size_t i = 0; i < std::min(data.world_pictures.size(), assets::kFarPictures); ++i) {
        if (!data.world_pictures[i].image.empty() && !assets::is_far_picture(data.world_pictures[i])) {
            issues.push_back({Level::kFault, Subject::section(Section::kWorldPictures, static_cast<int>(i)),
                              "a pair of far pages must be 256 x 128 texels of 4 bits, with exactly 32 palettes"});
        }
    }
    const auto [x, y] = assets::joint_corner(data.road_pictures);
    if (!data.road_pictures.empty() && (x != kRoadSheetX || y != kRoadSheetY)) {
        issues.push_back({Level::kFault, Subject::section(Section::kRoadPictures),
                          fmt::format("the road pictures start at ({}, {}) in VRAM, and must start at ({}, {})", x, y,
                                      kRoadSheetX, kRoadSheetY)});
    }
    for (std::uint32_t slot = 0; slot < data.texl_slot_count; ++slot) {
        const std::uint32_t start = slot * world::kTexlSlotBytes;
        const files::Bytes bytes = game.files()[world::GameFile::kTexl].read(start, world::kTexlSlotBytes);
        const std::optional<world::Tim> tim = world::read_tim(bytes, world::GameFile::kTexl, start);
        const world::Tim page = world::texl_page(slot);
        if (!tim || tim->depth != page.depth || tim->image.offset != page.image.offset ||
            tim->image.width != page.image.width || tim->image.height != page.image.height) {
            issues.push_back({Level::kFault,
                              {world::GameFile::kTexl, static_cast<int>(slot)},
                              "the slot's header must describe a TIM of 256 x 256 texels of 8 bits, with 16 palettes"});
        }
    }
}

using ModelSet = std::bitset<world::kMaxRigidModels>;

/// For each rigid model, the other rigid models that can be in the world at the same time. The game loads only the
/// pictures of the models that are there, so other models' pictures may share their place.
std::array<ModelSet, world::kMaxRigidModels> models_seen_together(const world::GameData& data) {
    const world::Bytes section = data.section(Section::kSpawnScripts);
    const world::OffsetList scripts(section);
    script::PathFinder finder(section, Section::kSpawnScripts, world::RuleSet::kRetail);
    std::array<ModelSet, world::kMaxRigidModels> together{};
    ModelSet scripted;
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        for (const script::Path& path : finder.paths_from(scripts.offset(i))) {
            ModelSet listed;
            for (const std::uint32_t offset :
                 path.runs_list ? finder.actions_from(path.list_offset) : std::vector<std::uint32_t>()) {
                const auto model =
                    static_cast<std::size_t>(world::Instruction::at(section, offset).low() - world::kFirstRigidModel);
                if (model < listed.size()) {
                    listed.set(model);
                }
            }
            for (std::size_t model = 0; model < listed.size(); ++model) {
                together[model] |= listed[model] ? listed : ModelSet();
            }
            scripted |= listed;
        }
    }
    // The program itself adds the trains, the boats and the player's car, whatever the scripts spawn. It adds one car.
    ModelSet cars;
    for (const int model : {73, 74, 75, 81, 82, 83, 84, 85, 86, 87}) {
        cars.set(model - world::kFirstRigidModel);
    }
    for (std::size_t model = 0; model < together.size(); ++model) {
        if (scripted[model]) {
            together[model] |= ~scripted;
        } else {
            together[model] = cars[model] ? ~cars | scripted : ~ModelSet();
        }
    }
    return together;
}

/// A rectangle of VRAM that a picture or its palettes fill.
struct Upload {
    Subject subject;
    const char* what = "";
    world::TimBlock block;
};

bool overlap(const world::TimBlock& a, const world::TimBlock& b) {
    return !a.empty() && !b.empty() && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/// Two pictures may share a palette, for instance.
bool same_upload(const game::Game& game, const world::TimBlock& a, const world::TimBlock& b) {
    const game::Source& wmset = game.files()[world::GameFile::kWmset];
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height &&
           wmset.read(a.offset, a.bytes()) == wmset.read(b.offset, b.bytes());
}

void check_place_in_vram(const Upload& upload, Issues& issues) {
    static constexpr std::array<std::pair<const char*, world::TimBlock>, 5> kReserved = {
        {{"the first frame buffer", {0, 0, 320, 224}},
         {"the second frame buffer", {384, 0, 320, 224}},
         {"the near pages", {256, 256, 512, 256}},
         {"the near pages' palettes", {320, 224, 256, 32}},
         {"the near pages' palettes", {576, 224, 256, 32}}}};
    const world::TimBlock& block = upload.block;
    if (block.x + block.width > assets::kVramWidth || block.y + block.height > assets::kVramHeight) {
        issues.push_back(
            {Level::kWarning, upload.subject, fmt::format("its {} crosses the edge of VRAM", upload.what)});
    }
    for (const auto& [name, area] : kReserved) {
        if (overlap(block, area)) {
            issues.push_back(
                {Level::kWarning, upload.subject,
                 fmt::format("its {} at ({}, {}) overlaps {} in VRAM", upload.what, block.x, block.y, name)});
        }
    }
}

void check_vram(const game::Game& game, Issues& issues) {
    const world::GameData& data = game.data();
    std::vector<Upload> uploads;
    for (const auto& [section, pictures] : {std::pair{Section::kWorldPictures, &data.world_pictures},
                                            {Section::kRoadPictures, &data.road_pictures},
                                            {Section::kVariantPictures, &data.variant_pictures},
                                            {Section::kModelPictures, &data.model_pictures}}) {
        for (std::size_t i = 0; i < pictures->size(); ++i) {
            uploads.push_back({Subject::section(section, static_cast<int>(i)), "image", (*pictures)[i].image});
            uploads.push_back({Subject::section(section, static_cast<int>(i)), "palette", (*pictures)[i].palette});
        }
    }
    const auto together = models_seen_together(data);
    const auto is_in = [](const Upload& upload, Section section) {
        return upload.subject.part == static_cast<int>(section);
    };
    const auto can_meet = [&](const Upload& earlier, const Upload& later) {
        if (is_in(earlier, Section::kModelPictures) && earlier.subject != later.subject) {
            return together[earlier.subject.entry].test(later.subject.entry);
        }
        // A picture of section 39 is meant to replace a pair of far pages.
        return !is_in(later, Section::kVariantPictures) || !is_in(earlier, Section::kWorldPictures) ||
               static_cast<std::size_t>(earlier.subject.entry) >= assets::kFarPictures;
    };
    for (std::size_t i = 0; i < uploads.size(); ++i) {
        const Upload& later = uploads[i];
        check_place_in_vram(later, issues);
        for (const Upload& earlier : std::span(uploads).first(i)) {
            if (overlap(earlier.block, later.block) && can_meet(earlier, later) &&
                !same_upload(game, earlier.block, later.block)) {
                const std::string model =
                    is_in(earlier, Section::kModelPictures)
                        ? fmt::format(" (model {})", world::kFirstRigidModel + earlier.subject.entry)
                        : "";
                issues.push_back(
                    {Level::kWarning, later.subject,
                     fmt::format("its {} at ({}, {}) overlaps the {} of {}{} in VRAM", later.what, later.block.x,
                                 later.block.y, earlier.what, earlier.subject.describe(), model),
                     earlier.subject});
            }
        }
    }
}

/// The mean red, green and blue of a square's opaque texels, or nothing if most of the square is transparent.
std::optional<std::array<double, 3>> mean_color(const golden::Picture& picture, int left, int top, int side) {
    std::array<double, 3> sum{};
    int count = 0;
    for (int y = top; y < top + side; ++y) {
        for (int x = left; x < left + side; ++x) {
            if (const golden::Rgba color = picture.color(x, y); color.a != 0) {
                sum = {sum[0] + color.r, sum[1] + color.g, sum[2] + color.b};
                ++count;
            }
        }
    }
    if (2 * count < side * side) {
        return std::nullopt;
    }
    return std::array{sum[0] / count, sum[1] / count, sum[2] / count};
}

/// A far cell has half the texels and 16 colors, and nobody knows the filter that made the game's. So only the mean
/// colors of squares are compared, 4 x 4 to a cell, and only a difference that is plain to see counts.
bool far_cell_differs(const golden::Picture& near, const golden::Picture& far, int far_left, int cell) {
    constexpr int kSquare = 16;
    constexpr double kPlainDifference = 28;
    for (int square = 0; square < 16; ++square) {
        const int x = cell % 4 * assets::kCellSide + square % 4 * kSquare;
        const int y = cell / 4 * assets::kCellSide + square / 4 * kSquare;
        const auto near_mean = mean_color(near, x, y, kSquare);
        const auto far_mean = mean_color(far, far_left + x / 2, y / 2, kSquare / 2);
        for (std::size_t channel = 0; near_mean && far_mean && channel < 3; ++channel) {
            if (std::abs((*near_mean)[channel] - (*far_mean)[channel]) > kPlainDifference) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

void check_pictures(const game::Game& game, Issues& issues) {
    check_picture_forms(game, issues);
    check_vram(game, issues);
}

void check_far_pages(const game::Game& game, const assets::Terrain& terrain, Issues& issues) {
    // By a land triangle's texture byte, which is its page and then its cell.
    std::bitset<256> used;
    for (int index = 0; index < terrain.size(); ++index) {
        for (const world::Block& block : terrain[index].blocks) {
            for (const world::Triangle& triangle : block.triangles) {
                if (assets::sheet_of(triangle) == assets::Sheet::kLand) {
                    used.set(triangle.texture);
                }
            }
        }
    }
    const world::GameData& data = game.data();
    for (std::uint32_t slot = 0; slot < data.texl_slot_count; ++slot) {
        const std::optional<assets::FarPage> far_page = assets::far_page_of(slot, data);
        if (!far_page) {
            continue;
        }
        const golden::Picture near = assets::decode_tim(game.storage(), world::texl_page(slot), assets::cell_at);
        const golden::Picture far = assets::decode_tim(game.storage(), far_page->tim, assets::far_palette_at);
        for (int cell = 0; cell < assets::kCellsPerPage; ++cell) {
            if (used[far_page->page * assets::kCellsPerPage + cell] &&
                far_cell_differs(near, far, far_page->left(), cell)) {
                issues.push_back(
                    {Level::kWarning,
                     {world::GameFile::kTexl, static_cast<int>(slot), cell},
                     fmt::format("the far page is stale: wmset section {}, picture {} shows other colors, so "
                                 "the land changes color with distance",
                                 static_cast<int>(far_page->section), far_page->picture)});
            }
        }
    }
}

}  // namespace psx::checks
