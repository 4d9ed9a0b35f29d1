# How the project's libraries and programs are declared. A library, psxworld::NAME, is one folder or several.
#
# Public headers are under include/, and are written <psxworld/gte/gte.hpp>. All other headers lie beside their sources,
# and are written from the project's root, as "world/sim/director/state.hpp". Only include/ is passed on to users.
# scripts/check_includes.py holds the folders to the order in which they may use each other.

include(${CMAKE_CURRENT_LIST_DIR}/optimization.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/precompiled_headers.cmake)

# The libraries that other projects link. BUILD_SHARED_LIBS applies to these alone.
set(PSXWORLD_PUBLIC_LIBRARIES gte packets gpu machine c files pictures recordings c_golden)
if(BUILD_SHARED_LIBS AND NOT PSXWORLD_CONSOLE)
    set(PSXWORLD_SHARED ON)
else()
    set(PSXWORLD_SHARED OFF)
endif()

# What a C compiler must be told to link, along with our static libraries.
set(PSXWORLD_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM PSXWORLD_CXX_RUNTIME ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})

# A unity build lists only its merged files in compile_commands.json. This target is never built: it adds an entry for
# each real source file, with the same flags, which is what editors look for.
function(psxworld_list_sources_for_editors target)
    set(listing editor_${target})
    add_library(${listing} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
        set_property(TARGET ${listing} PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
    endforeach()
endfunction()

# Compiles the target as one translation unit, so that third-party headers are parsed only once. Names in anonymous
# namespaces must therefore be unique within a target. ARGN are files to compile separately.
function(psxworld_use_unity_build target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(merged ${target} SOURCES)
    list(FILTER merged INCLUDE REGEX "\\.cpp$")
    if(ARGN)
        list(REMOVE_ITEM merged ${ARGN})
        set_source_files_properties(${ARGN} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
    set_source_files_properties(${merged} PROPERTIES UNITY_GROUP all)
    if(merged AND CMAKE_EXPORT_COMPILE_COMMANDS AND PROJECT_IS_TOP_LEVEL)
        psxworld_list_sources_for_editors(${target} ${merged})
    endif()
endfunction()

function(psxworld_set_flags target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                           -Wno-missing-field-initializers -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
                           $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
                           $<$<BOOL:${PSXWORLD_WERROR}>:-Werror>)
    if(PSXWORLD_UNITY)
        # Otherwise GCC spends a twentieth of its time on collecting its own garbage.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=524288>)
    endif()
    # GCC 12 takes a string in a temporary struct for uninitialized, if a later member's constructor may throw.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
    endif()
endfunction()

# psxworld_configure_target(TARGET [SEPARATE files...]) gives a target of ours its private include path and warnings.
function(psxworld_configure_target target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SEPARATE")
    psxworld_set_flags(${target})
    if(PSXWORLD_UNITY)
        psxworld_use_unity_build(${target} ${arg_SEPARATE})
    endif()
endfunction()

function(psxworld_make_position_independent target)
    if(NOT PSXWORLD_CONSOLE AND NOT EMSCRIPTEN)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# psxworld_library(NAME [USES targets...] [PRIVATE targets...] [FOLDERS folders...] [EXCLUDE regex]
#                  [SEPARATE files...] [TYPE STATIC|SHARED] [FOR_C])
# Builds every .cpp file in and below FOLDERS, or the current folder, except those whose relative path matches EXCLUDE.
# USES are the libraries that its headers need. The users of a library FOR_C need no C++ compiler.
function(psxworld_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "FOR_C" "EXCLUDE;TYPE" "USES;PRIVATE;FOLDERS;SEPARATE")
    set(target psxworld_${name})
    if(PSXWORLD_SHARED AND name IN_LIST PSXWORLD_PUBLIC_LIBRARIES)
        set(arg_TYPE SHARED)
    elseif(NOT arg_TYPE)
        set(arg_TYPE STATIC)
    endif()

    set(patterns *.cpp)
    if(arg_FOLDERS)
        list(TRANSFORM arg_FOLDERS APPEND /*.cpp OUTPUT_VARIABLE patterns)
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX "${arg_EXCLUDE}")
    endif()
    if(sources)
        set(scope PUBLIC)
        add_library(${target} ${arg_TYPE} ${sources})
        psxworld_configure_target(${target} SEPARATE ${arg_SEPARATE})
        target_link_libraries(${target} PRIVATE ${arg_PRIVATE})
        psxworld_make_position_independent(${target})
        psxworld_limit_optimization(${name})
        if(name IN_LIST PSXWORLD_PUBLIC_LIBRARIES)
            set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                                  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
        endif()
    else()
        set(scope INTERFACE)
        add_library(${target} INTERFACE)
    endif()
    add_library(psxworld::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})

    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    if(NOT arg_FOR_C)
        target_compile_features(${target} ${scope} cxx_std_20)
    elseif(arg_TYPE STREQUAL "STATIC")
        target_link_libraries(${target} PRIVATE ${PSXWORLD_CXX_RUNTIME})
    endif()
    target_link_libraries(${target} ${scope} ${arg_USES})
endfunction()

# Adds every subfolder that has a CMakeLists.txt, except those named.
function(psxworld_add_subfolders)
    file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        if(NOT folder IN_LIST ARGN)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()
