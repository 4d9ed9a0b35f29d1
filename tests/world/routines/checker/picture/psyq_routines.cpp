// Adapters for the mathematics of PsyQ's libgte.
#include <psxworld/gte/matrix.hpp>
#include "tests/world/routines/checker/picture/picture_inputs.hpp"
#include "world/draw/model_drawing.hpp"

namespace psx::routines {
namespace {

Numbers run_sine(Inputs& in) {
    const gte::Angle angle(in.next());
    return results(gte::rsin(angle), gte::rcos(angle));
}

Numbers run_ratan2(Inputs& in) {
    const std::int32_t y = in.next();
    const std::int32_t x = in.next();
    return results(gte::signed_ratan2(y, x));
}

Numbers run_square_root0(Inputs& in) { return results(gte::square_root0(in.next())); }

Numbers run_rot_matrix(Inputs& in) { return numbers_of(gte::rot_matrix(next_angles(in))); }

Numbers run_rot_matrix_yxz(Inputs& in) { return numbers_of(gte::rot_matrix_yxz(next_angles(in))); }

Numbers run_mul_matrix(Inputs& in) {
    const gte::Matrix a = next_matrix(in);
    return numbers_of(gte::multiply(a, next_matrix(in)));
}

Numbers run_apply_matrix(Inputs& in) {
    const gte::Matrix matrix = next_matrix(in);
    const gte::ShortVector vector = next_short_vector(in);
    Numbers numbers = numbers_of(gte::apply_matrix(matrix, vector));
    append(numbers, numbers_of(gte::widen(world::apply_matrix_sv(matrix, vector))));
    return numbers;
}

Numbers run_apply_matrix_lv(Inputs& in) {
    const world::View view = {.rotation = next_matrix(in), .translation = next_vector(in)};
    Numbers numbers = numbers_of(gte::apply_matrix_lv(view.rotation, view.translation));
    append(numbers, numbers_of(world::eye_offset(view)));
    return numbers;
}

const Registration kPsyqRoutines = {{"sine", run_sine},
                                    {"ratan2", run_ratan2},
                                    {"square_root0", run_square_root0},
                                    {"rot_matrix", run_rot_matrix},
                                    {"rot_matrix_yxz", run_rot_matrix_yxz},
                                    {"mul_matrix", run_mul_matrix},
                                    {"apply_matrix", run_apply_matrix},
                                    {"apply_matrix_lv", run_apply_matrix_lv}};

}  // namespace
}  // namespace psx::routines
