#include "platform/files/input_guard.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "platform/files/system.hpp"

namespace psx::files {
namespace {

using os::FileIdentity;
using FilesByIdentity = std::map<FileIdentity, std::filesystem::path>;

std::atomic<bool> guarding = false;
thread_local int own_file_readers = 0;

struct GuardedFiles {
    std::mutex mutex;
    FilesByIdentity inputs, planned_outputs;
};

GuardedFiles& guarded_files() {
    static GuardedFiles files;
    return files;
}

/// Only a regular file has contents to lose.
std::optional<FileIdentity> identity_of(const std::filesystem::path& path) {
    return guarding ? os::identity_of_regular_file(path) : std::nullopt;
}

/// Null if the file is not listed. A new file may have been given the identity of a listed file that has gone.
const std::filesystem::path* listed_name(const FilesByIdentity& files, const FileIdentity& identity) {
    const auto found = files.find(identity);
    return found != files.end() && identity_of(found->second) == identity ? &found->second : nullptr;
}

}  // namespace

void guard_inputs() { guarding = true; }

void note_input(const std::filesystem::path& path) {
    if (const std::optional<FileIdentity> identity = own_file_readers == 0 ? identity_of(path) : std::nullopt) {
        GuardedFiles& files = guarded_files();
        const std::scoped_lock lock(files.mutex);
        if (const std::filesystem::path* output = listed_name(files.planned_outputs, *identity)) {
            throw OutputIsInput(*output);
        }
        files.inputs[*identity] = path;
    }
}

void plan_output(const std::filesystem::path& path) {
    refuse_if_input(path);
    if (const std::optional<FileIdentity> identity = identity_of(path)) {
        GuardedFiles& files = guarded_files();
        const std::scoped_lock lock(files.mutex);
        files.planned_outputs[*identity] = path;
    }
}

void refuse_if_input(const std::filesystem::path& path) {
    if (const std::optional<FileIdentity> identity = identity_of(path)) {
        GuardedFiles& files = guarded_files();
        const std::scoped_lock lock(files.mutex);
        if (listed_name(files.inputs, *identity) != nullptr) {
            throw OutputIsInput(path);
        }
    }
}

ReadingOwnFiles::ReadingOwnFiles() { ++own_file_readers; }
ReadingOwnFiles::~ReadingOwnFiles() { --own_file_readers; }

}  // namespace psx::files
