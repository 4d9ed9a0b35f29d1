# gte/, gpu/packets/, their C API and `gte check` share one suite, because a suite costs more to build than to run.
psxworld_suite(chips USES psxworld::gte psxworld::gpu psxworld::c_golden psxworld::recordings psxworld::commands)
add_dependencies(test_chips spinning_cube)
target_include_directories(test_chips SYSTEM PRIVATE ${LIBFIXMATH_INCLUDE_DIR})
