psxworld_suite(machine USES psxworld::machine psxworld::c psxworld::commands psxworld::recordings fmt::fmt)
add_dependencies(test_machine machine_test_programs)
