// What a failure leaves on disk: in OUT/NAME, findings.txt and the expected, actual and difference pictures.
#pragma once

#include <filesystem>

#include "golden/sets/verdict.hpp"

namespace psx::golden {

/// Removes what an earlier run left for this member, except files that the user has added or changed. Then writes the
/// verdict's evidence, and frees its pictures, so that memory does not grow with the number of failures.
void leave_evidence(const std::filesystem::path& out, Verdict& verdict);

/// A copy of one of the verdict's exhibits, with its pictures read back.
Exhibit with_pictures(const std::filesystem::path& out, const Verdict& verdict, Exhibit exhibit);

}  // namespace psx::golden
