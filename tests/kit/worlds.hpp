// Worlds for testing the readers. Each is five files under the names that `demo build` uses.
#pragma once

#include "platform/game/game_files.hpp"
#include "tests/kit/containers.hpp"

namespace psx::kit {

/// One of everything, in as few bytes as can be. Its wmx.obj is one level segment of grass, which is not a whole file.
FileSet small_world();
/// With the first segment of its wmx.obj repeated to make 835.
FileSet with_whole_terrain(FileSet world);
/// The same in memory, without the copies.
game::GameFiles as_game_files(FileSet world);

FileSet demo_world();
/// The demo at every limit of the retail world: 835 segments whose blocks fill them, no empty section among the 48,
/// 20 texture slots, and 14 rails, the last with 127 points and 4 stations.
FileSet full_world();

}  // namespace psx::kit
