#pragma once

#include <cstddef>
#include <functional>

namespace psx::files {

/// Calls `work(i)` for each i below `count`, on `jobs` threads, or with 0 on one for each core. The first exception
/// stops new calls, and is thrown again.
void in_parallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace psx::files
