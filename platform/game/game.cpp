#include "platform/game/game.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "platform/game/name_files.hpp"
#include "platform/game/overlay.hpp"

namespace psx::game {

struct Game::Parts final : world::Storage {
    explicit Parts(GameFiles found) : files(std::move(found)), findings(files.names()) {}

    std::uint32_t size(world::GameFile file) const override {
        return static_cast<std::uint32_t>(
            std::min<std::uint64_t>(files[file].size(), std::numeric_limits<std::uint32_t>::max()));
    }
    void request(world::GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) override {
        files[file].read(offset, into);
    }
    void wait(const std::uint8_t* /*into*/) override {}

    void load() {
        for (const Finding& warning : files.warnings) {
            findings.add(warning);
        }
        if (files.overlay && files.use_overlay) {
            disc_constants = take_overlay_constants(*files.overlay, data.tuning, findings);
        }
        if (files.main_program && !disc_constants.empty()) {
            std::ranges::copy(take_main_program_constants(*files.main_program, data.tuning, findings),
                              std::back_inserter(disc_constants));
        }
        if (files.kernel) {
            take_kernel_names(*files.kernel, data.tuning.names, findings);
        }
        if (files.words) {
            take_dictionary_words(*files.words, data.tuning.names, findings);
        }
        memory.resize(world::game_data_bytes(*this));
        files::Bytes scratch(world::kSegmentBytes);
        if (world::load_game_data(data, *this, memory, findings)) {
            world::check_terrain(data, *this, scratch, findings);
        }
    }

    GameFiles files;
    Findings findings;
    files::Bytes memory;
    world::GameData data;
    std::vector<std::string> disc_constants;
};

Game::Game(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) { parts_->load(); }

Game::Game(GameFiles files) : Game(std::make_unique<Parts>(std::move(files))) { findings().raise_error(); }

Game::Game(const GameOptions& options) : Game(find_game_files(options)) {}

Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Game Game::examine(GameFiles files) { return Game(std::make_unique<Parts>(std::move(files))); }

const world::GameData& Game::data() const { return parts_->data; }
world::Storage& Game::storage() const { return *parts_; }
const GameFiles& Game::files() const { return parts_->files; }
const std::vector<std::string>& Game::disc_constants() const { return parts_->disc_constants; }
const Findings& Game::findings() const { return parts_->findings; }

}  // namespace psx::game
