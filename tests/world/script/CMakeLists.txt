psxworld_suite(script USES psxworld::world_draw psxworld::authoring psxworld::writers psxworld::gpu)
target_sources(test_script PRIVATE ../motion/motion_fixture.cpp)
set_source_files_properties(../motion/motion_fixture.cpp PROPERTIES UNITY_GROUP all)
