#pragma once

namespace psx::world {

struct EffectsState {
    static constexpr void visit(auto& /*self*/, auto&& /*field*/) {}
};

}  // namespace psx::world
