#pragma once

#include <deque>

#include "tools/cli/declaration.hpp"

namespace psx::cli {

/// What every command goes through before its work starts. Throws files::InputError for an input that is missing, and
/// for an output that cannot be written, is another output too, or would replace an input or a file in an input folder.
void check_paths(const std::deque<Declaration>& options);

}  // namespace psx::cli
