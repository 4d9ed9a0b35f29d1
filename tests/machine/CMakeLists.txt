psxworld_suite(machine USES psxworld::machine psxworld::c psxworld::runtime psxworld::commands psxworld::recordings
                            psxworld::playing fmt::fmt)
add_dependencies(test_machine machine_test_programs)
