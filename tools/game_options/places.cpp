#include "tools/game_options/places.hpp"

#include "tools/demo/demo.hpp"

namespace psx::cli {

std::span<const runtime::NamedStart> places() {
    static const std::vector<runtime::NamedStart> starts = [] {
        std::vector<runtime::NamedStart> all = {{"new-game", demo::new_game()}};
        for (const demo::Place& place : demo::places()) {
            all.push_back({std::string(place.name), demo::start_at(place)});
        }
        return all;
    }();
    return starts;
}

}  // namespace psx::cli
