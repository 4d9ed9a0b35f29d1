// A golden set is a folder of scenarios and recordings, its members. Each has its golden data in a folder beside it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace psx::golden {

struct Member {
    /// The path from the top of the set.
    std::string name;
    std::filesystem::path source;
    /// walk.golden for walk.toml, and intro.psxgpu.zst.golden for intro.psxgpu.zst.
    std::filesystem::path golden;
};

bool named_as_scenario(const std::filesystem::path& path);

/// The set that a folder holds, at any depth, or the set of one file. Symbolic links to folders are followed, and each
/// folder is searched once. Hidden files and folders are passed over.
struct GoldenSet {
    std::filesystem::path root;
    /// By name. A recording that has golden data is a member even if it is missing.
    std::vector<Member> members;
    /// Every folder that was searched.
    std::vector<std::filesystem::path> folders;
    /// What the search met that looks like a member and is not checked, such as golden data whose scenario has gone.
    std::vector<std::string> warnings;

    /// Throws files::InputError if there is no member, or a folder cannot be read.
    static GoldenSet find(const std::filesystem::path& path);

    /// Keeps every `count`th member, from the `index`th. The first is 1.
    void keep_shard(std::size_t index, std::size_t count);
};

}  // namespace psx::golden
