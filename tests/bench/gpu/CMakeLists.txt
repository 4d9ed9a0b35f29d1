if(PSXWORLD_SANITIZED)
    return()
endif()

add_executable(bench_gpu bench_gpu.cpp plugin.cpp workload.cpp modes.cpp)
psxworld_configure_target(bench_gpu)
target_link_libraries(bench_gpu PRIVATE psxworld::recordings fmt::fmt ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_compile_definitions(bench_gpu PRIVATE PSXWORLD_GPU_PLUGIN="$<TARGET_FILE:psxworld_psemu>")
add_dependencies(bench_gpu psxworld_psemu)
