#pragma once

namespace psx::files {

/// Asks the C library to keep freed blocks of a few megabytes for reuse. Work on many small files takes and frees such
/// blocks for each file, and getting each block from the kernel anew costs more than the work. For a program's main().
void reuse_large_blocks();

}  // namespace psx::files
