add_subdirectory(protocol)

psxworld_library(ps1 USES psxworld::gte psxworld::packets psxworld::ps1_protocol EXCLUDE "^programs/"
              SEPARATE runtime.cpp)
# Or the compiler would turn the loop in memcpy into a call to memcpy.
set_source_files_properties(runtime.cpp PROPERTIES COMPILE_OPTIONS
                            "-fno-builtin;-fno-strict-aliasing;-fno-lto")

add_subdirectory(programs)
