#include <psxworld/tools/game_options/places.hpp>

#include <psxworld/tools/demo/demo.hpp>

namespace psx::cli {

std::span<const golden::NamedStart> places() {
    static const std::vector<golden::NamedStart> starts = [] {
        std::vector<golden::NamedStart> all = {{"new-game", demo::new_game()}};
        for (const demo::Place& place : demo::places()) {
            all.push_back({std::string(place.name), demo::start_at(place)});
        }
        return all;
    }();
    return starts;
}

}  // namespace psx::cli
