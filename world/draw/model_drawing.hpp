// Places rigid and skeletal models in the view, and draws them.
#pragma once

#include <span>

#include "world/draw/frame.hpp"
#include "world/draw/pose.hpp"
#include "world/draw/shadows.hpp"

namespace psx::world {

/// matrix * v, with each component saturated to 16 bits. [psyq: ApplyMatrixSV]
gte::ShortVector apply_matrix_sv(const gte::Matrix& matrix, const gte::ShortVector& v);

/// The GTE's matrix for a model at `local`, which counts from the corner of View::origin. [decomp: DrawBankModel]
/// `height_scale` flattens a model that stands on the rim; 4096 leaves it as it is. [ours]
/// It overwrites the GTE's rotation.
Placement place_model(gte::Gte& gte, const View& view, std::uint8_t model, const gte::ShortVector& local,
                      const gte::Angles& angles, std::int32_t height_scale = gte::kOne);

/// Loads the placement into the GTE, and projects the vertices with it.
void project_model(gte::Gte& gte, const Projection& projection, const Placement& placement,
                   std::span<const gte::ShortVector> vertices, ScreenVertex* out);

/// Draws every object that is in range, with its shadow. `bones` is scratch memory for kMaxBones placements.
void draw_objects(Frame& frame, const ObjectsInView& view, const ModelSizes& sizes, std::span<Placement> bones);

}  // namespace psx::world
