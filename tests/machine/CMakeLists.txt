psxworld_suite(machine USES psxworld::machine psxworld::c psxworld::program psxworld::console psxworld::recordings
                            psxworld::game_options fmt::fmt)
add_dependencies(test_machine machine_test_programs)
