#pragma once

namespace psx::world {

struct WindowsState {
    static constexpr void visit(auto& /*self*/, auto&& /*field*/) {}
};

}  // namespace psx::world
