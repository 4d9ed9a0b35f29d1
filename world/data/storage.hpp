#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace psx::world {

enum class GameFile : std::uint8_t { kWmx, kTexl, kRail, kWmset, kChara };

inline constexpr std::array kGameFiles = {GameFile::kWmx, GameFile::kTexl, GameFile::kRail, GameFile::kWmset,
                                          GameFile::kChara};

/// The English release's name for the file.
constexpr const char* file_name(GameFile file) {
    constexpr std::array kNames = {"wmx.obj", "texl.obj", "rail.obj", "wmsetus.obj", "chara.one"};
    return kNames[static_cast<std::size_t>(file)];
}

/// Where the game's files come from: a folder, an archive, or the console's CD drive.
class Storage {
public:
    /// 0 for a file that is absent.
    virtual std::uint32_t size(GameFile file) const = 0;

    /// Starts to fill `into`, and may return before it is filled. The range lies inside the file. At most 17 requests
    /// are open at a time, and no two of them fill the same memory.
    virtual void request(GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) = 0;
    /// Returns when the request for the memory that starts at `into` is complete.
    virtual void wait(const std::uint8_t* into) = 0;

    void read(GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) {
        request(file, offset, into);
        wait(into.data());
    }

protected:
    ~Storage() = default;
};

}  // namespace psx::world
