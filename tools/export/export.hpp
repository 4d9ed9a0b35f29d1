// A world as files for other programs. Every name that is written is made of our own words and of numbers.
#pragma once

#include <filesystem>
#include <functional>

#include "platform/game/game.hpp"

namespace psx::exports {

/// Is called after each of a job's steps.
using Progress = std::function<void(int done, int total)>;

/// terrain.gltf has a node for each segment of the map; story.gltf has the story's replacements, in their places.
void export_terrain(const game::Game& game, const std::filesystem::path& folder, const Progress& progress);
/// model-NN.gltf, by object model number. Characters have their skeleton and animations.
void export_models(const game::Game& game, const std::filesystem::path& folder, const Progress& progress);
void export_textures(const game::Game& game, const std::filesystem::path& folder, const Progress& progress);
/// The world from above, and where each vehicle may go, at `scale` pixels to a square.
void export_maps(const game::Game& game, const std::filesystem::path& folder, int scale, const Progress& progress);
void export_text(const game::Game& game, const std::filesystem::path& folder, const Progress& progress);

}  // namespace psx::exports
