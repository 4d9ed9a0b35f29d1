// Keeps a run of the program from writing over a file that it reads. InputFile and AtomicFile report here by
// themselves, so inputs that are found on the way, such as the track that a cue sheet names, are covered too.
#pragma once

#include <filesystem>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::files {

class OutputIsInput : public InputError {
public:
    explicit OutputIsInput(const std::filesystem::path& output)
        : InputError(output.string(), "is an input too; give the output another name") {}
};

/// Until a program calls this, the functions below do nothing: a library's user may well read a file and replace it.
void guard_inputs();

/// Throws OutputIsInput if the file is a planned output.
void note_input(const std::filesystem::path& path);

/// Says that the run will write this file later. Throws OutputIsInput if it is an input, and so does a later
/// note_input().
void plan_output(const std::filesystem::path& path);

/// Throws OutputIsInput if the file is an input.
void refuse_if_input(const std::filesystem::path& path);

/// While one exists, what this thread reads is the program's own bookkeeping, such as a cache, and may be replaced.
class ReadingOwnFiles {
public:
    ReadingOwnFiles();
    ReadingOwnFiles(const ReadingOwnFiles&) = delete;
    ReadingOwnFiles& operator=(const ReadingOwnFiles&) = delete;
    ~ReadingOwnFiles();
};

}  // namespace psx::files
