# Precompiled headers. Most of a small library's build time would go on parsing the same standard headers and fmt again.
# They are used only in a unity build of psxworld itself, so a project that embeds it sees none of this.

# psxworld_precompile(NAME [FOR_PROGRAMS] [OPTIONS flags...] [HEADERS headers...] [USES targets...])
# Makes the target precompiled_NAME. A compiler accepts the result only under the same flags, so there is one for each
# level of optimization, and programs cannot share one with libraries.
function(psxworld_precompile name)
    if(NOT PSXWORLD_UNITY OR NOT PROJECT_IS_TOP_LEVEL)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "FOR_PROGRAMS" "" "OPTIONS;HEADERS;USES")
    set(target precompiled_${name})
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    psxworld_set_flags(${target})
    if(NOT arg_FOR_PROGRAMS)
        psxworld_make_position_independent(${target})
    endif()
    target_compile_options(${target} PRIVATE ${arg_OPTIONS})
    target_link_libraries(${target} PRIVATE fmt::fmt $<TARGET_NAME_IF_EXISTS:Threads::Threads> ${arg_USES})
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <bit> <chrono> <cmath> <cstdint> <cstdlib> <cstring> <deque> <filesystem> <functional> <map>
        <memory> <optional> <set> <span> <sstream> <stdexcept> <string> <string_view> <thread> <vector>
        <fmt/format.h> <fmt/ranges.h> ${arg_HEADERS})
endfunction()

# Has the target's unity unit start from precompiled_NAME, if there is one.
function(psxworld_use_precompiled target name)
    if(NOT TARGET precompiled_${name})
        return()
    endif()
    # Where another library's macro makes GCC refuse the precompiled header, it reads the headers as usual.
    set_target_properties(${target} PROPERTIES PCH_WARN_INVALID OFF)
    target_precompile_headers(${target} REUSE_FROM precompiled_${name})
    target_link_libraries(${target} PRIVATE fmt::fmt $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
endfunction()
