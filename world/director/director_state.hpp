#pragma once

namespace psx::world {

struct DirectorState {
    static constexpr void visit(auto& /*self*/, auto&& /*field*/) {}
};

}  // namespace psx::world
