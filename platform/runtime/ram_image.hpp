// An emulator's copy of the console's 2 MiB of RAM, taken while the USA release of the game is on the world map. The
// addresses are from the decompilation. This has been tested only on images that our tests lay out, and never on one of
// the game itself.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "platform/files/file_io.hpp"
#include "world/data/game_data.hpp"
#include "world/sim/director/state.hpp"

namespace psx::runtime {

class RamImage {
public:
    static constexpr std::uint32_t kBytes = 2U << 20;

    /// Throws files::InputError if the file has another size, or does not hold a view of the world map.
    explicit RamImage(const std::filesystem::path& path);

    const std::string& name() const { return name_; }
    world::Bytes bytes() const { return bytes_; }
    /// From a console's address, in any of its mirrors, to the end of RAM.
    world::Bytes at(std::uint32_t address) const { return world::tail(bytes_, address % kBytes); }

    /// Enters the world with the image's save, vehicle and position.
    world::Start start() const;
    /// `entered` is the state that start() leads to. Returns that state with all that we know how to read from the
    /// image: the player, the camera, the objects, the particles, the fog, the detail pages, the clocks and the
    /// generators. Trains, windows, speeds and the poses of skeletal models are not read.
    world::State state(const world::State& entered, const world::GameData& data) const;

    /// Throws files::InputError if the image is from a ride, a take-off or a landing, whose progress we cannot read.
    void require_playable() const;
    /// state(), for going on from: any question, draw point or autopilot flight that was under way has ended.
    world::State playable_state(const world::State& entered, const world::GameData& data) const;

private:
    std::string name_;
    files::Bytes bytes_;
};

}  // namespace psx::runtime
