#pragma once

#include <cstdint>

namespace psx::world {

/// The sources give two meanings to some script instructions. docs/script-opcodes.md lists the differences.
enum class RuleSet : std::uint8_t {
    kRetail,     ///< what the game's own files need
    kReference,  ///< what the FF8 Modding Wiki's page describes
};

/// All that differs between the rule sets. The defaults are the retail rules [klavierworks], and the opposite values
/// are from the [wiki].
struct Rules {
    /// FF01 opens a guard, and nothing counts before it or FF04. Otherwise FF01 does nothing.
    bool guards = true;
    bool unknown_word_ends_list = false;
    /// Each global script may run a list in one frame, and not only the first that has one.
    bool every_event_script = false;
    /// FF30 is "above" and FF31 "below".
    bool var_tests_swapped = false;
    /// FF17 measures from the camera's focus, and not from the player.
    bool sees_from_camera = false;
    /// FF1C and FF1D want the object within 512 of straight ahead, on either side.
    bool facing_is_a_cone = false;
    /// FF2C asks only whether the window is open, and not whether it has printed.
    bool open_window_is_ready = false;
    bool trigger_test_inverted = false;
    /// FF35 tests for an escape, and not for a win.
    bool tests_escape = false;
    /// In a wildcard query every position test passes. Otherwise they test the square that is asked about.
    bool wildcard_passes_position = false;
};

inline constexpr Rules kRetailRules;
inline constexpr Rules kReferenceRules = {.guards = false,
                                          .unknown_word_ends_list = true,
                                          .every_event_script = true,
                                          .var_tests_swapped = true,
                                          .sees_from_camera = true,
                                          .facing_is_a_cone = true,
                                          .open_window_is_ready = true,
                                          .trigger_test_inverted = true,
                                          .tests_escape = true,
                                          .wildcard_passes_position = true};

constexpr const Rules& rules_of(RuleSet set) { return set == RuleSet::kRetail ? kRetailRules : kReferenceRules; }

}  // namespace psx::world
