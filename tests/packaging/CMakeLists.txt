# These build other projects against this one, which cannot link sanitized libraries.
if(PSXWORLD_INSTALL AND NOT PSXWORLD_SANITIZED)
    psxworld_suite(packaging USES nlohmann_json::nlohmann_json)
    target_compile_definitions(test_packaging PRIVATE PSXWORLD_LIBDIR="${CMAKE_INSTALL_LIBDIR}")
endif()
