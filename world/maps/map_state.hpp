#pragma once

namespace psx::world {

struct MapState {
    static constexpr void visit(auto& /*self*/, auto&& /*field*/) {}
};

}  // namespace psx::world
