#include "world/data/rigid_model.hpp"

#include <algorithm>

namespace psx::world {
namespace {

template <class Face>
bool corners_below(std::span<const Face> faces, std::size_t count) {
    return std::all_of(faces.begin(), faces.end(), [count](const Face& face) {
        return *std::max_element(face.vertices.begin(), face.vertices.end()) < count;
    });
}

bool read_rigid_model(RecordReader& reader, RigidModel& model) {
    const std::span<const RigidHeader> header = reader.take<RigidHeader>(1);
    if (header.empty()) {
        return false;
    }
    RigidModel read = {header[0].page, reader.take<RigidTriangle>(header[0].triangle_count),
                       reader.take<RigidQuad>(header[0].quad_count),
                       reader.take<gte::ShortVector>(header[0].vertex_count)};
    // A face names its vertices in single bytes, so later vertices can never be used.
    read.vertices = read.vertices.first(std::min<std::size_t>(read.vertices.size(), 256));
    if (!reader.complete() || !corners_below(read.triangles, read.vertices.size()) ||
        !corners_below(read.quads, read.vertices.size())) {
        return false;
    }
    model = read;
    return true;
}

}  // namespace

std::size_t read_rigid_models(Bytes section, std::span<RigidModel> models, const PartReporter& report) {
    const OffsetList list(section);
    if (list.size() > models.size()) {
        report.warn(0, "there are more than 64 rigid models; the rest are left out");
    }
    const std::size_t count = std::min(list.size(), models.size());
    std::size_t previous_end = 0;
    for (std::size_t i = 0; i < count; ++i) {
        std::size_t offset = list.offset(i);
        if (offset >= section.size()) {
            report.warn(4 * i, "a model's offset is outside the section; trying after the previous model");
            offset = (previous_end + 15) / 16 * 16;
        }
        RecordReader reader(section, offset);
        if (read_rigid_model(reader, models[i])) {
            previous_end = reader.offset();
        } else {
            report.warn(offset, "a model is cut short or names a vertex that it does not have; it is left empty");
        }
    }
    return count;
}

}  // namespace psx::world
