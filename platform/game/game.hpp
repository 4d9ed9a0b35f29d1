// A player's game, or the demo, opened and checked.
//
//     const game::Game game({.path = "FINAL FANTASY VIII"});
//     game::Findings reporter(game.files().names(), game::print_finding);
//     auto runtime = std::make_unique<world::Runtime>(game.data(), game.storage(), reporter);
#pragma once

#include <memory>
#include <vector>

#include "platform/game/findings.hpp"
#include "platform/game/game_files.hpp"
#include "world/data/game_data.hpp"

namespace psx::game {

/// Any number of worlds and threads may share a Game. Moving a Game leaves data() and storage() where they are.
class Game {
public:
    /// Throws files::InputError if there is no world, or a damaged one.
    explicit Game(const GameOptions& options);
    explicit Game(GameFiles files);
    Game(Game&& other) noexcept;
    Game& operator=(Game&& other) noexcept;
    ~Game();

    /// Does not throw for damage: it is among findings(), and data() then holds only what came before it.
    static Game examine(GameFiles files);

    const world::GameData& data() const;
    /// Every request is complete when it returns.
    world::Storage& storage() const;
    const GameFiles& files() const;
    /// The names of the tables that were taken from a disc in place of our stand-ins.
    const std::vector<std::string>& disc_constants() const;
    /// The warnings and errors that opening the game gave.
    const Findings& findings() const;

private:
    struct Parts;
    explicit Game(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace psx::game
