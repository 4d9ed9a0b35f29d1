#include "platform/files/cleanup.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include "platform/files/system.hpp"

namespace psx::files {
namespace {

struct PendingCleanups {
    std::mutex mutex;
    std::vector<const std::function<void()>*> undos;
};

/// Never destroyed, since a signal may come while the program exits.
PendingCleanups& pending_cleanups() {
    static auto* const pending = new PendingCleanups;
    return *pending;
}

void clean_before_the_end() {
    PendingCleanups& pending = pending_cleanups();
    pending.mutex.lock();  // For good: no other thread may start new work.
    std::for_each(pending.undos.rbegin(), pending.undos.rend(), [](const auto* undo) { (*undo)(); });
}

}  // namespace

void clean_up_on_signals() { os::before_fatal_signals(clean_before_the_end); }

void uninterrupted(const std::function<void()>& work) {
    const std::scoped_lock lock(pending_cleanups().mutex);
    work();
}

Cleanup::Cleanup(const std::function<void()>& make, std::function<void()> undo) : undo_(std::move(undo)) {
    PendingCleanups& pending = pending_cleanups();
    const std::scoped_lock lock(pending.mutex);
    make();
    pending.undos.push_back(&undo_);
}

Cleanup::~Cleanup() {
    PendingCleanups& pending = pending_cleanups();
    const std::scoped_lock lock(pending.mutex);
    if (std::erase(pending.undos, &undo_) > 0) {
        undo_();
    }
}

void Cleanup::dismiss(const std::function<void()>& keep) {
    PendingCleanups& pending = pending_cleanups();
    const std::scoped_lock lock(pending.mutex);
    keep();
    std::erase(pending.undos, &undo_);
}

}  // namespace psx::files
