// Undoing work, such as a temporary file, both when a scope ends and when a signal ends the program.
#pragma once

#include <functional>

namespace psx::files {

/// From now on, a signal that ends the program first runs every pending Cleanup, newest first. Signals that are ignored
/// or handled already stay so. Only a program's main() should call this: a library leaves signals to its user.
void clean_up_on_signals();

/// Calls `work`, which no signal's cleaning overlaps, and no other such call. It may not create or destroy a Cleanup.
void uninterrupted(const std::function<void()>& work);

/// A signal's cleaning never overlaps `make`, `undo` or `keep`, so none of them may create or destroy another Cleanup.
class Cleanup {
public:
    /// Calls `make` now. Unless that throws, `undo` is called once, later, and must not throw.
    Cleanup(const std::function<void()>& make, std::function<void()> undo);
    Cleanup(const Cleanup&) = delete;
    Cleanup& operator=(const Cleanup&) = delete;
    ~Cleanup();

    /// Calls `keep`. Unless that throws, `undo` is never called.
    void dismiss(const std::function<void()>& keep);

private:
    std::function<void()> undo_;
};

}  // namespace psx::files
