add_subdirectory(protocol)

psxworld_room(ps1 USES psxworld::gte psxworld::packets psxworld::ps1_protocol EXCLUDE "^programs/"
              SEPARATE runtime.cpp)
# Or the compiler would turn the loop in memcpy into a call to memcpy.
set_source_files_properties(runtime.cpp PROPERTIES COMPILE_OPTIONS
                            "-fno-builtin;-fno-strict-aliasing;-fno-lto")
# On the console, gte.hpp includes cop2.hpp.
target_include_directories(psxworld_gte INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/ps1>)

add_subdirectory(programs)
