#pragma once

namespace psx::world {

struct SceneryState {
    static constexpr void visit(auto& /*self*/, auto&& /*field*/) {}
};

}  // namespace psx::world
