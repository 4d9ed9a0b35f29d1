#include "tools/mod/pictures.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bitset>

#include <psxworld/golden/pictures/png.hpp>
#include "platform/files/little_endian.hpp"
#include "tools/assets/texels.hpp"
#include "tools/mod/picture_list.hpp"
#include "tools/mod/repaint.hpp"
#include "tools/writers/wmset.hpp"

namespace psx::mod {
namespace {

using GroupKind = PictureGroup::Kind;
/// A bit for each palette of a near page or of a pair of far pages.
using CellSet = std::bitset<2 * assets::kCellsPerPage>;

/// A picture group's indices and palettes, taken out of its file.
class UnpackedGroup {
public:
    UnpackedGroup(const PictureGroup& group, const Bytes& file)
        : group_(group), four_bit_(group.tim.depth == world::TimDepth::k4Bit) {
        for (const TexelPlane& plane : group.planes) {
            std::vector<std::uint8_t>& indices = planes_.emplace_back(plane.width * plane.height);
            for (std::size_t i = 0; i < indices.size(); ++i) {
                indices[i] = static_cast<std::uint8_t>(four_bit_ ? file[plane.offset + i / 2] >> i % 2 * 4 & 15
                                                                 : file[plane.offset + i]);
            }
        }
        for (const std::uint32_t offset : group.palettes) {
            Palette& palette = palettes_.emplace_back(assets::colors_per_palette(group.tim.depth));
            for (std::size_t i = 0; i < palette.size(); ++i) {
                palette[i] = world::read_u16(file, offset + 2 * i);
            }
        }
    }

    void store(Bytes& file) const {
        for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
            const std::vector<std::uint8_t>& indices = planes_[plane];
            for (std::size_t i = 0; i < indices.size(); i += four_bit_ ? 2 : 1) {
                file[group_.planes[plane].offset + (four_bit_ ? i / 2 : i)] =
                    static_cast<std::uint8_t>(four_bit_ ? indices[i] | indices[i + 1] << 4 : indices[i]);
            }
        }
        for (std::size_t palette = 0; palette < palettes_.size(); ++palette) {
            for (std::size_t i = 0; i < palettes_[palette].size(); ++i) {
                files::store_little_endian(file, group_.palettes[palette] + 2 * i, palettes_[palette][i], 2);
            }
        }
    }

    const std::vector<Palette>& palettes() const { return palettes_; }
    std::uint16_t entry_at(std::size_t plane, std::size_t texel) const {
        return palettes_[cell_of(texel)][planes_[plane][texel]];
    }

    std::vector<Shade> shades(std::size_t plane) const {
        std::vector<Shade> shades(planes_[plane].size());
        for (std::size_t texel = 0; texel < shades.size(); ++texel) {
            shades[texel] = shade_of_entry(entry_at(plane, texel));
        }
        return shades;
    }

    /// How many parts have palettes of their own. A plain picture is one such cell.
    std::size_t cell_count() const { return has_cells() ? palettes_.size() : 1; }
    std::size_t cell_of(std::size_t texel) const {
        constexpr std::size_t kPageWidth = 256;
        const auto u = static_cast<int>(texel % kPageWidth);
        const auto v = static_cast<int>(texel / kPageWidth);
        return !has_cells()                          ? 0
               : group_.kind == GroupKind::kNearPage ? assets::cell_at(u, v)
                                                     : assets::far_palette_at(u, v);
    }

    /// Leaves the cell with no colors but `only`, from which new entries then take their blending bit.
    void clear_cell(std::size_t cell, std::uint16_t only) {
        std::ranges::fill(palettes_[cell], 0);
        palettes_[cell].back() = only;
    }

    /// `wanted` has the shades of each whole plane.
    Repainted repaint_cell(std::size_t cell, const std::vector<std::vector<Shade>>& wanted) {
        IndexedTexels texels = {.palettes = has_cells() ? std::vector<Palette>{palettes_[cell]} : palettes_};
        std::vector<Shade> shades;
        std::vector<std::uint8_t*> places;
        for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
            for (std::size_t texel = 0; texel < planes_[plane].size(); ++texel) {
                if (cell_of(texel) == cell) {
                    places.push_back(&planes_[plane][texel]);
                    texels.indices.push_back(*places.back());
                    shades.push_back(wanted[plane][texel]);
                }
            }
        }
        const Repainted result = repaint(texels, shades);
        for (std::size_t i = 0; i < places.size(); ++i) {
            *places[i] = texels.indices[i];
        }
        std::ranges::copy(texels.palettes, palettes_.begin() + static_cast<std::ptrdiff_t>(cell));
        return result;
    }

private:
    bool has_cells() const { return group_.kind == GroupKind::kNearPage || group_.kind == GroupKind::kFarPages; }

    const PictureGroup& group_;
    bool four_bit_;
    std::vector<std::vector<std::uint8_t>> planes_;
    std::vector<Palette> palettes_;
};

std::optional<golden::Picture> read_edited_png(ProjectFiles& project, const std::string& name) {
    const std::optional<Bytes> bytes = project.read_if_edited(name);
    return bytes ? std::optional(golden::decode_png(*bytes, project.title(name))) : std::nullopt;
}

std::vector<Shade> shades_in(const golden::Picture& picture) {
    std::vector<Shade> shades;
    shades.reserve(picture.pixels.size());
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            shades.push_back(shade_of(picture.color(x, y)));
        }
    }
    return shades;
}

std::vector<Shade> painted_shades(const golden::Picture& picture, const TexelPlane& plane,
                                  const std::vector<Shade>& old, ProjectFiles& project) {
    if (picture.width != plane.width || picture.height != plane.height) {
        project.fail(plane.name, "",
                     fmt::format("is {} x {} pixels, and must stay {} x {}", picture.width, picture.height, plane.width,
                                 plane.height));
    }
    std::vector<Shade> shades = shades_in(picture);
    const auto has_transparent = [](const std::vector<Shade>& list) {
        return std::ranges::find(list, kTransparent) != list.end();
    };
    if (has_transparent(old) && !has_transparent(shades)) {
        project.warn(plane.name, "",
                     "had transparent pixels, and now has none; if that is a mistake, save it with its alpha channel");
    }
    return shades;
}

void note_reduction(const std::string& name, std::size_t colors, const std::string& where, ProjectFiles& project) {
    project.note(name, fmt::format("{} had more than {} colors, so they were reduced", where, colors));
}

/// Returns the cells that changed.
CellSet repaint_group(const PictureGroup& group, const std::vector<std::optional<golden::Picture>>& edits,
                      ProjectFiles& project, Bytes& file) {
    UnpackedGroup unpacked(group, file);
    std::vector<std::vector<Shade>> wanted;
    for (std::size_t plane = 0; plane < edits.size(); ++plane) {
        wanted.push_back(unpacked.shades(plane));
        if (const std::optional<golden::Picture>& edit = edits[plane]) {
            wanted.back() = painted_shades(*edit, group.planes[plane], wanted.back(), project);
        }
    }
    CellSet changed;
    for (std::size_t cell = 0; cell < unpacked.cell_count(); ++cell) {
        const Repainted result = unpacked.repaint_cell(cell, wanted);
        changed[cell] = result != Repainted::kNothing;
        if (result == Repainted::kReduced) {
            note_reduction(group.planes[0].name, unpacked.palettes()[0].size(),
                           unpacked.cell_count() == 1 ? "the picture" : fmt::format("cell {}", cell), project);
        }
    }
    unpacked.store(file);
    return changed;
}

/// The mean of the opaque texels in 2 x 2 of a near page, or transparent if fewer than two are opaque.
Shade halved_shade(const std::vector<Shade>& near, std::size_t first) {
    constexpr std::size_t kRow = 256;
    std::array<int, 3> sum{};
    int count = 0;
    for (const std::size_t texel : {first, first + 1, first + kRow, first + kRow + 1}) {
        if (const Shade shade = near[texel]; shade != kTransparent) {
            sum = {sum[0] + (shade & 31), sum[1] + (shade >> 5 & 31), sum[2] + (shade >> 10)};
            ++count;
        }
    }
    const auto mean = [&](std::size_t channel) { return (sum[channel] + count / 2) / count << 5 * channel; };
    return count < 2 ? kTransparent : static_cast<Shade>(mean(0) | mean(1) | mean(2));
}

void remake_far_cells(const UnpackedGroup& near, const CellSet& cells, const assets::FarPage& page,
                      UnpackedGroup& far) {
    constexpr std::size_t kRow = 256;
    constexpr std::uint16_t kBlendBit = 0x8000;
    const std::vector<Shade> near_shades = near.shades(0);
    std::vector<std::vector<Shade>> wanted = {far.shades(0)};
    // For each cell, by how many its blending texels outnumber its other opaque ones, and one such texel.
    std::array<std::pair<int, std::uint16_t>, assets::kCellsPerPage> blending{};
    for (std::size_t v = 0; v < assets::kFarPageSide; ++v) {
        for (std::size_t u = 0; u < assets::kFarPageSide; ++u) {
            const std::size_t texel = 2 * v * kRow + 2 * u;
            wanted[0][v * kRow + page.left() + u] = halved_shade(near_shades, texel);
            auto& [lead, example] = blending[near.cell_of(texel)];
            const std::uint16_t entry = near.entry_at(0, texel);
            lead += entry > kBlendBit ? 1 : entry % kBlendBit != 0 ? -1 : 0;
            example = entry > kBlendBit ? entry : example;
        }
    }
    for (std::size_t cell = 0; cell < assets::kCellsPerPage; ++cell) {
        if (cells[cell]) {
            const std::size_t far_cell = page.page % 2 * assets::kCellsPerPage + cell;
            far.clear_cell(far_cell, blending[cell].first > 0 ? blending[cell].second : std::uint16_t{0});
            far.repaint_cell(far_cell, wanted);
        }
    }
}

/// A far cell that was itself painted stays as it was painted.
void remake_far_pages(const std::vector<PictureGroup>& groups, const std::vector<CellSet>& changed,
                      const world::GameData& data, WorldFiles& world) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const bool is_changed_page = groups[i].kind == GroupKind::kNearPage && changed[i].any();
        const std::optional<assets::FarPage> page =
            is_changed_page ? assets::far_page_of(groups[i].subject.part, data) : std::nullopt;
        if (!page) {
            continue;
        }
        const auto far_group = std::ranges::find(
            groups, checks::Subject::section(page->section, static_cast<int>(page->picture)), &PictureGroup::subject);
        const CellSet painted = changed[far_group - groups.begin()] >> page->page % 2 * assets::kCellsPerPage;
        Bytes& wmset = world[world::GameFile::kWmset];
        UnpackedGroup far(*far_group, wmset);
        remake_far_cells({groups[i], world[world::GameFile::kTexl]}, changed[i] & ~painted, *page, far);
        far.store(wmset);
    }
}

/// A TIM in the same place as the group's, with as many palettes, but of the picture's size.
Bytes resized_tim(const PictureGroup& group, const golden::Picture& picture, const Bytes& file, ProjectFiles& project) {
    constexpr int kPageSide = 256, kTexelsPerHalfword = 4;
    const std::string& name = group.planes[0].name;
    if (picture.width > kPageSide || picture.height > kPageSide || picture.width % kTexelsPerHalfword != 0) {
        project.fail(
            name, "",
            fmt::format("is {} x {} pixels; a model's picture has at most {} a side, and its width is a multiple of {}",
                        picture.width, picture.height, kPageSide, kTexelsPerHalfword));
    }
    const bool is_new = group.palettes.empty();
    IndexedTexels texels = {std::vector<std::uint8_t>(picture.pixels.size()),
                            is_new ? std::vector<Palette>(1, Palette(16)) : UnpackedGroup(group, file).palettes()};
    if (repaint(texels, shades_in(picture)) == Repainted::kReduced) {
        note_reduction(name, texels.palettes[0].size(), "the picture", project);
    }
    const world::Tim& old = group.tim;
    writers::TimPicture tim = {.depth = is_new ? world::TimDepth::k4Bit : old.depth};
    tim.image = writers::pack_indices(texels.indices, picture.width, tim.depth, old.image.x, old.image.y);
    tim.palette = is_new ? writers::VramBlock{old.palette.x, old.palette.y, 16, 1}
                         : writers::VramBlock{old.palette.x, old.palette.y, old.palette.width, old.palette.height};
    tim.palette.halfwords.resize(std::size_t{tim.palette.width} * tim.palette.height);
    for (std::size_t i = 0; i < texels.palettes.size(); ++i) {
        std::ranges::copy(texels.palettes[i],
                          tim.palette.halfwords.begin() + (is_new ? 0 : (group.palettes[i] - old.palette.offset) / 2));
    }
    if (tim.palette.halfwords.size() % 2 != 0) {
        project.fail(name, "", "cannot change its size, because the game's palette for it has an odd number of colors");
    }
    return writers::write_tim(tim);
}

void replace_model_pictures(const std::map<int, Bytes>& resized, const world::GameData& data, WorldFiles& world) {
    const world::Bytes section = world.section(world::Section::kModelPictures);
    const std::uint32_t start = data.layout[static_cast<std::size_t>(world::Section::kModelPictures)].offset;
    const world::OffsetList list(section);
    std::vector<Bytes> tims;
    for (std::size_t i = 0; i < data.model_pictures.size(); ++i) {
        const world::TimBlock& image = data.model_pictures[i].image;
        const auto replacement = resized.find(static_cast<int>(i));
        tims.push_back(replacement != resized.end() ? replacement->second
                                                    : Bytes(section.data() + list.offset(i),
                                                            section.data() + (image.offset - start) + image.bytes()));
    }
    world.replace(world::Section::kModelPictures, writers::list_section(tims));
}

}  // namespace

void unpack_pictures(const world::GameData& data, const WorldFiles& world, const Emit& emit) {
    for (const PictureGroup& group : picture_groups(data, world)) {
        const UnpackedGroup unpacked(group, world[group.tim.file]);
        for (std::size_t plane = 0; !group.tim.image.empty() && plane < group.planes.size(); ++plane) {
            golden::Picture picture = golden::Picture::filled(group.planes[plane].width, group.planes[plane].height);
            for (std::size_t texel = 0; texel < picture.pixels.size(); ++texel) {
                picture.pixels[texel] = assets::widen_color(unpacked.entry_at(plane, texel)).word();
            }
            emit(group.planes[plane].name, golden::encode_png(picture));
        }
    }
}

void build_pictures(const world::GameData& data, ProjectFiles& project, Draft& draft) {
    const std::vector<PictureGroup> groups = picture_groups(data, draft.files);
    std::vector<CellSet> changed;
    std::map<int, Bytes> resized;
    for (const PictureGroup& group : groups) {
        std::vector<std::optional<golden::Picture>> edits;
        edits.reserve(group.planes.size());
        for (const TexelPlane& plane : group.planes) {
            edits.push_back(read_edited_png(project, plane.name));
        }
        changed.emplace_back();
        if (std::ranges::count(edits, std::optional<golden::Picture>()) == std::ssize(edits)) {
            continue;
        }
        const TexelPlane& image = group.planes[0];
        const std::optional<golden::Picture>& edit = edits[0];
        Bytes& file = draft.files[group.tim.file];
        if (group.kind == GroupKind::kRigidModel && edit &&
            (edit->width != image.width || edit->height != image.height)) {
            resized[group.subject.entry] = resized_tim(group, *edit, file, project);
        } else {
            changed.back() = repaint_group(group, edits, project, file);
        }
        if (changed.back().any() || resized.contains(group.subject.entry)) {
            draft.origins.add(group.subject, {project.title(image.name), ""});
        }
    }
    remake_far_pages(groups, changed, data, draft.files);
    if (!resized.empty()) {
        replace_model_pictures(resized, data, draft.files);
    }
}

}  // namespace psx::mod
