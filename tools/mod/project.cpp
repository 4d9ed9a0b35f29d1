#include "tools/mod/project.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "tools/checks/checks.hpp"
#include "tools/mod/characters.hpp"
#include "tools/mod/pictures.hpp"
#include "tools/mod/rigid_models.hpp"
#include "tools/mod/scripts.hpp"
#include "tools/mod/tables.hpp"
#include "tools/mod/terrain.hpp"

namespace psx::mod {
namespace {

/// The copies of world.fs, world.fi and world.fl. They have other names so that no search takes them for the world.
const std::array<std::string, 3> kArchiveCopies = {"original/pc-archive.fs", "original/pc-archive.fi",
                                                   "original/pc-archive.fl"};

WorldFiles read_original(const Manifest& manifest, ProjectFiles& project) {
    WorldFiles original(manifest.language);
    for (NamedFile& file : original.all()) {
        const std::string name = std::string(kOriginalFolder) + file.path;
        file.bytes = project.read(name).value_or(Bytes());
        const bool required =
            &file.bytes == &original[world::GameFile::kWmx] || &file.bytes == &original[world::GameFile::kWmset];
        if (project.differs_from_list(name, file.bytes) || (required && file.bytes.empty())) {
            project.fail(
                name, "",
                "is missing or has been changed; remove it, and run mod unpack on this project again to restore it");
        }
    }
    return original;
}

game::Finding finding_of(const checks::Issue& issue, const BuiltProject& built, const std::string& project_name) {
    const std::string& path = built.result.files.all()[static_cast<std::size_t>(issue.subject.file)].path;
    const Origin origin =
        built.result.origins.find(issue.subject).value_or(Origin{project_name + ": " + path, issue.subject.describe()});
    return {issue.level == checks::Level::kFault ? world::Severity::kError : world::Severity::kWarning, origin.file,
            origin.place, issue.cause};
}

}  // namespace

bool is_project(const std::filesystem::path& path) {
    std::error_code missing;
    // Other mod managers have a mod.toml too.
    return std::filesystem::is_regular_file(path / kManifestName, missing) &&
           std::filesystem::is_directory(path / kOriginalFolder, missing);
}

void unpack_project(const game::Game& game, const Manifest& manifest, const std::vector<int>& segments,
                    const Emit& emit) {
    constexpr std::string_view kGitAttributes =
        "# Git must not change the line endings of the game's own files.\noriginal/** -text\n";
    std::string hashes;
    const Emit emit_hashed = [&](const std::string& name, const Bytes& bytes) {
        hashes += hash_line(name, bytes);
        emit(name, bytes);
    };
    const auto emit_text = [&emit](std::string_view name, std::string_view text) {
        emit(std::string(name), Bytes(text.begin(), text.end()));
    };
    const WorldFiles world(game.files());
    for (const NamedFile& file : world.all()) {
        if (!file.bytes.empty()) {
            emit_hashed(std::string(kOriginalFolder) + file.path, file.bytes);
        }
    }
    if (const std::optional<game::FsArchiveFiles>& archive = game.files().archive) {
        emit(kArchiveCopies[0], archive->fs.read_all(kMaxProjectFileBytes));
        emit(kArchiveCopies[1], archive->fi.read_all(kMaxProjectFileBytes));
        emit(kArchiveCopies[2], archive->fl.read_all(kMaxProjectFileBytes));
    }
    for (const RecordTable& table : all_tables()) {
        unpack_table(table, world, emit);
    }
    unpack_texts(world, emit);
    unpack_scripts(world, emit);
    unpack_pictures(game.data(), world, emit_hashed);
    unpack_rigid_models(game.data(), emit_hashed);
    unpack_characters(game.data(), emit_hashed);
    unpack_terrain(game, segments, emit_hashed);
    emit_text(".gitattributes", kGitAttributes);
    emit_text(kHashList, hashes);
    emit_text(kManifestName, format_manifest(manifest));
}

std::vector<const NamedFile*> BuiltProject::changed_files() const {
    std::vector<const NamedFile*> changed;
    for (std::size_t i = 0; i < WorldFiles::kCount; ++i) {
        const NamedFile& file = result.files.all()[i];
        if (file.bytes != original.all()[i].bytes ||
            (!file.bytes.empty() && std::ranges::count(manifest.always_pack, file.path) != 0)) {
            changed.push_back(&file);
        }
    }
    return changed;
}

BuiltProject build_project(ProjectFiles& project) {
    const std::string manifest_name(kManifestName);
    const Manifest manifest =
        parse_manifest(project.read_text(manifest_name).value_or(""), project.title(manifest_name));
    BuiltProject built = {manifest, read_original(manifest, project), {WorldFiles(manifest.language)}};
    Draft& draft = built.result;
    draft.files = built.original;
    const game::Game original(built.original.as_game_files(std::string(kOriginalFolder)));

    // Pictures are painted in place, so they come before anything that moves a part of a file.
    build_pictures(original.data(), project, draft);
    build_characters(original.data(), project, draft);
    const std::set<NamedTriangle> displaced = build_terrain(original, project, draft);
    for (const RecordTable& table : all_tables()) {
        build_table(table, project, draft);
    }
    // The models follow their pictures, which the tables may have moved.
    build_rigid_models(original.data(), project, draft);
    build_texts(build_scripts(project, draft), project, draft);
    warn_of_displaced_triangles(displaced, original.data(), draft, project);
    project.warn_of_unused_files();

    const std::array archive = {project.open(kArchiveCopies[0]), project.open(kArchiveCopies[1]),
                                project.open(kArchiveCopies[2])};
    if (const auto& [fs, fi, fl] = archive; fs && fi && fl) {
        built.archive = {*fs, *fi, *fl};
    }
    return built;
}

std::vector<game::Finding> check_project(const BuiltProject& built, const std::string& project_name) {
    if (built.changed_files().empty()) {
        return {};
    }
    const game::Game before(built.original.as_game_files(project_name + ": "));
    const game::Game after(built.result.files.as_game_files(project_name + ": "));
    std::vector<game::Finding> findings;
    for (const game::Finding& finding : after.findings().all()) {
        if (std::ranges::count(before.findings().all(), finding.cause, &game::Finding::cause) == 0) {
            findings.push_back(finding);
        }
    }
    checks::Issues issues = checks::check_world(after);
    for (checks::Issue& issue : issues) {
        // In the real game's own terrain this is a note. In a part that the project has changed it is a warning.
        issue.level = issue.level == checks::Level::kNote && issue.subject.triangle != checks::Subject::kWhole
                          ? checks::Level::kWarning
                          : issue.level;
    }
    std::erase_if(issues, [](const checks::Issue& issue) { return issue.level == checks::Level::kNote; });
    if (!issues.empty()) {
        issues = checks::new_issues(checks::check_world(before), issues);
    }
    for (checks::Issue issue : checks::summarize(issues)) {
        // Of two things that clash, name the one that the project has changed.
        if (issue.other && !built.result.origins.find(issue.subject) && built.result.origins.find(*issue.other)) {
            issue.cause = fmt::format("{}: {}", issue.subject.describe(), issue.cause);
            issue.subject = *issue.other;
        }
        findings.push_back(finding_of(issue, built, project_name));
    }
    return findings;
}

std::optional<game::ModContents> open_project(const std::filesystem::path& folder) {
    if (!is_project(folder)) {
        return std::nullopt;
    }
    ProjectFiles project(folder);
    const BuiltProject built = build_project(project);
    game::ModContents mod = {.warnings = project.warnings()};
    for (const NamedFile* file : built.changed_files()) {
        mod.members.push_back({file->path, [source = game::Source::of_bytes(folder.string() + ": " + file->path,
                                                                            file->bytes)] { return source; }});
    }
    return mod;
}

}  // namespace psx::mod
