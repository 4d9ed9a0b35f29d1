#include "world/data/scenery.hpp"

#include <algorithm>

namespace psx::world {

Scenery read_scenery(Bytes section, const PartReporter& report) {
    RecordReader reader(section);
    const std::span<const SceneryHeader> header = reader.take<SceneryHeader>(1);
    if (header.empty() || header[0].tag != SceneryHeader::kTag) {
        return {};
    }
    if (header[0].version != SceneryHeader::kVersion) {
        report.warn(offsetof(SceneryHeader, version), "the scenery is of a version that this program does not know");
        return {};
    }
    Scenery scenery = {.extended = true};
    scenery.billboards = reader.take<Billboard>(header[0].billboard_count);
    scenery.particle_kinds = reader.take<ParticleKind>(header[0].particle_kind_count);
    if (!reader.complete()) {
        report.warn(reader.offset(), "the scenery is cut short");
        return {};
    }
    if (scenery.billboards.size() > kMaxBillboards) {
        report.warn(offsetof(SceneryHeader, billboard_count), "only the first 8 billboards are drawn");
        scenery.billboards = scenery.billboards.first(kMaxBillboards);
    }
    return scenery;
}

}  // namespace psx::world
