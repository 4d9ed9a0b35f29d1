#include "platform/files/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace psx::files {

void in_parallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto worker = [&] {
        try {
            for (std::size_t i = next++; i < count; i = next++) {
                work(i);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    const unsigned threads = jobs > 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
    if (threads == 1) {
        worker();
        return;
    }
    std::vector<std::future<void>> workers(std::min<std::size_t>(threads, count));
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, worker); });
    std::ranges::for_each(workers, &std::future<void>::get);
}

}  // namespace psx::files
