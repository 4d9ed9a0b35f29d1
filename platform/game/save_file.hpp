// The game's saves: memory cards in their wrappers, single PlayStation saves, and the PC releases' files.
//
//     const game::SaveFile file("card.mcr");
//     world::SaveData save = file.read();
//     ...
//     file.write_new(game::unused_save_path("card.mcr"), save);
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "platform/game/savemap.hpp"
#include "platform/game/source.hpp"

namespace psx::game {

inline constexpr std::uint32_t kMaxSaveFileBytes = 1U << 20;

struct SaveSlot {
    /// A card's block, 1 to 15. Other files have slot 1 alone.
    int number = 1;
    /// From a card's directory, in printable ASCII.
    std::string name;
    /// False for another game's file, or Chocobo World.
    bool is_ours = true;
    /// Why it cannot be loaded; empty if it can.
    std::string fault;
};

struct SaveChoice {
    /// 0 for the first that can be loaded.
    int slot = 0;
    SaveLayout layout = SaveLayout::kUsual;
};

/// Failures throw files::InputError.
class SaveFile {
public:
    /// Goes by the content, not the name.
    explicit SaveFile(const std::filesystem::path& path);
    explicit SaveFile(const Source& source);
    /// A single block that holds nothing but what is written to it, for a world that did not start from a save.
    static SaveFile blank();

    /// Whether the file starts as one of the containers does. It may still be damaged.
    static bool is_save(const Source& source);

    const std::string& container() const { return container_; }
    /// The slots that are in use.
    const std::vector<SaveSlot>& slots() const { return slots_; }
    /// The slot that `number` means, if it can be loaded.
    const SaveSlot& slot(int number) const;

    world::SaveData read(const SaveChoice& choice = {}) const;
    SavePreview preview(int slot_number) const;

    /// The whole file, with `save` written into the slot by write_savemap() and every other byte kept.
    files::Bytes with(const world::SaveData& save, const SaveChoice& choice = {}) const;
    /// Writes with(). Refuses a path that exists.
    void write_new(const std::filesystem::path& path, const world::SaveData& save, const SaveChoice& choice = {}) const;

private:
    void list_card();
    std::size_t savemap_offset(const SaveSlot& slot) const;

    std::string name_;
    std::string container_;
    files::Bytes file_;
    /// The file, or what its LZS stream unpacks to.
    files::Bytes content_;
    /// The offset of slot 1's block in `content_`.
    std::size_t first_block_ = 0;
    /// The offset of the LZS stream in `file_`, after its length words; 0 if there is none.
    std::size_t stream_at_ = 0;
    std::vector<SaveSlot> slots_;
};

/// Goes by the content, or by the name if the content is too damaged to tell.
bool is_meant_as_save(const std::filesystem::path& path);

/// The first of "card-1.mcr", "card-2.mcr" and so on, beside "card.mcr", that does not exist.
std::filesystem::path unused_save_path(const std::filesystem::path& original);

}  // namespace psx::game
