# A room is a folder with one job, built as the library psxworld::NAME. Its headers are included as
# <psxworld/FOLDER/...>, and are visible only to targets that link it, so a wrong include fails to build.

# The rooms that other projects link. BUILD_SHARED_LIBS applies to these alone.
set(PSXWORLD_PUBLIC_ROOMS gte packets gpu c files pictures recordings c_golden)
if(BUILD_SHARED_LIBS AND NOT PSXWORLD_CONSOLE)
    set(PSXWORLD_SHARED ON)
else()
    set(PSXWORLD_SHARED OFF)
endif()

# Where the tests spend their time. Optimising the other rooms under the sanitizers takes longer than it saves.
set(PSXWORLD_BUSY_ROOMS gte gpu world golden golden_sets pictures recordings demo writers)

# What a C compiler must be told to link, along with our static libraries.
set(PSXWORLD_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM PSXWORLD_CXX_RUNTIME ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})

# Warnings, and one translation unit per folder: the third-party headers are then parsed once per folder, which makes
# a clean build and clang-tidy several times faster. Names in anonymous namespaces must be unique within a folder.
function(psxworld_configure_target target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SEPARATE")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                           -Wno-missing-field-initializers -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
                           $<$<CXX_COMPILER_ID:GNU>:$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>>
                           $<$<BOOL:${PSXWORLD_WERROR}>:-Werror>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE local)
        if(source MATCHES "\\.cpp$" AND NOT local IN_LIST arg_SEPARATE)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(GET folder FILENAME group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()

# Every .cpp file in and below the current folder, except those whose relative path matches EXCLUDE.
function(psxworld_glob_sources out exclude)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    if(exclude)
        list(FILTER sources EXCLUDE REGEX "${exclude}")
    endif()
    set(${out} ${sources} PARENT_SCOPE)
endfunction()

# psxworld_room(NAME [USES targets...] [PRIVATE targets...] [EXCLUDE regex] [SEPARATE files...] [TYPE STATIC|SHARED]
#               [FOR_C])
# The users of a room FOR_C need no C++ compiler.
function(psxworld_room name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "FOR_C" "EXCLUDE;TYPE" "USES;PRIVATE;SEPARATE")
    set(target psxworld_${name})
    if(PSXWORLD_SHARED AND name IN_LIST PSXWORLD_PUBLIC_ROOMS)
        set(arg_TYPE SHARED)
    elseif(NOT arg_TYPE)
        set(arg_TYPE STATIC)
    endif()

    psxworld_glob_sources(sources "${arg_EXCLUDE}")
    if(sources)
        set(scope PUBLIC)
        add_library(${target} ${arg_TYPE} ${sources})
        psxworld_configure_target(${target} SEPARATE ${arg_SEPARATE})
        target_link_libraries(${target} PRIVATE ${arg_PRIVATE})
        if(NOT PSXWORLD_CONSOLE)
            set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
            target_compile_options(${target} PRIVATE -fno-semantic-interposition)
        endif()
        if(PSXWORLD_SANITIZED AND NOT PSXWORLD_FUZZ AND NOT name IN_LIST PSXWORLD_BUSY_ROOMS)
            target_compile_options(${target} PRIVATE -O0)
        endif()
        if(name IN_LIST PSXWORLD_PUBLIC_ROOMS)
            set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                                  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
        endif()
    else()
        set(scope INTERFACE)
        add_library(${target} INTERFACE)
    endif()
    add_library(psxworld::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})

    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    set(include_root ${PROJECT_BINARY_DIR}/include/${name})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${include_root}/psxworld/${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/psxworld/${folder} SYMBOLIC)
    target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${include_root}>)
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
