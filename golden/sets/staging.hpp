// A member's new golden data, on its way into the golden folder.
//
// The staging folder is hidden in the golden folder, or beside it if there is none yet, so both are on one file system
// and every run that reaches the member finds it. It holds:
//
//     origin   the path of the update's journal, and a hash of the data that is to be replaced
//     data/    the new files, and NAME.remove for each file that is to go. It becomes ready/ when its files start to
//     move
#pragma once

#include <filesystem>
#include <optional>

namespace psx::golden {

class Staging {
public:
    /// Throws files::InputError if the member has a staging folder already.
    static Staging create(const std::filesystem::path& golden);
    static std::optional<Staging> find(const std::filesystem::path& golden);

    /// Only after create(), and only once.
    void write_origin(const std::filesystem::path& journal) const;
    /// Nothing if the update was stopped before it wrote that.
    std::optional<std::filesystem::path> journal() const;

    const std::filesystem::path& golden() const { return golden_; }
    std::filesystem::path data() const;
    void mark_for_removal(const std::filesystem::path& file) const;

    /// Whether its files have started to move, so that the golden folder is not whole without the rest.
    bool is_half_installed() const;
    /// Whether the golden folder has been given other data since this was staged, as by a checkout.
    bool is_outdated() const;

    /// Moves the files into place. It is safe to run again after stopping anywhere.
    void install() const;
    void discard() const;

private:
    Staging(std::filesystem::path golden, std::filesystem::path folder)
        : golden_(std::move(golden)), folder_(std::move(folder)) {}

    std::filesystem::path golden_, folder_;
};

/// The first release gathered a whole set's new files in this folder at its top, and renamed the folder to commit them.
inline constexpr std::string_view kWholeSetGatheringName = ".psxworld-update";
/// Finishes such an update if it was cut short after its commit.
void finish_whole_set_journal(const std::filesystem::path& top);

}  // namespace psx::golden
