psxworld_suite(script USES psxworld::world_draw psxworld::script_tools psxworld::writers psxworld::gpu)
target_sources(test_script PRIVATE ../motion/yard.cpp)
set_source_files_properties(../motion/yard.cpp PROPERTIES UNITY_GROUP script)
