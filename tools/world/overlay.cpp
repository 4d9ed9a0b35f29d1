#include <psxworld/tools/world/overlay.hpp>

namespace psx::cli {

void draw_overlay(golden::Session& /*session*/, bool /*help*/, std::string_view /*status*/) {}

}  // namespace psx::cli
