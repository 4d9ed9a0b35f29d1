# What is installed. A header listed here is a promise to users, and has a row in docs/embedding.md.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/psxworld)

# Installs libraries as the CMake export psxworld-PART and as a pkg-config module. LIBRARIES are in the order of linking.
# STATIC_REQUIRES are the modules that only static libraries leave for their users to link.
function(psxworld_install part)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PKG_CONFIG;DESCRIPTION" "LIBRARIES;HEADERS;REQUIRES;STATIC_REQUIRES")
    foreach(header IN LISTS arg_HEADERS)
        cmake_path(GET header PARENT_PATH folder)
        install(FILES include/psxworld/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/psxworld/${folder})
    endforeach()

    set(libraries "")
    foreach(library IN LISTS arg_LIBRARIES)
        install(TARGETS psxworld_${library} EXPORT psxworld-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        get_target_property(type psxworld_${library} TYPE)
        if(NOT type STREQUAL "INTERFACE_LIBRARY")
            list(APPEND libraries psxworld_${library})
            set_target_properties(psxworld_${library} PROPERTIES INSTALL_RPATH "$ORIGIN")
        endif()
    endforeach()
    install(EXPORT psxworld-${part} NAMESPACE psxworld:: DESTINATION ${package_dir})

    if(NOT PSXWORLD_SHARED)
        list(APPEND arg_REQUIRES ${arg_STATIC_REQUIRES})
        list(APPEND libraries ${PSXWORLD_CXX_RUNTIME})
    endif()
    list(JOIN arg_REQUIRES " " requires)
    list(TRANSFORM libraries PREPEND -l REGEX "^[^/-]")
    list(JOIN libraries " " libraries)
    file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
    set(prefix "\${prefix}")
    cmake_path(APPEND prefix ${CMAKE_INSTALL_LIBDIR} OUTPUT_VARIABLE pc_libdir)
    cmake_path(APPEND prefix ${CMAKE_INSTALL_INCLUDEDIR} OUTPUT_VARIABLE pc_includedir)
    configure_file(cmake/psxworld.pc.in ${arg_PKG_CONFIG}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${arg_PKG_CONFIG}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

psxworld_install(core
    PKG_CONFIG psxworld
    DESCRIPTION "An exact PlayStation GTE and GPU"
    LIBRARIES c machine gpu packets gte
    STATIC_REQUIRES libhwy
    HEADERS c/gpu.h c/gte.h c/machine.h c/result.h machine/machine.hpp
            gte/fix16.hpp gte/fixed.hpp gte/gte.hpp gte/matrix.hpp gte/registers.hpp gte/software_gte.hpp gte/trig.hpp
            gte/types.hpp gte/detail/cop2.hpp
            gpu/commands.hpp gpu/gpu.hpp gpu/observer.hpp gpu/registers.hpp gpu/scan_out.hpp gpu/state.hpp gpu/vram.hpp
            gpu/draw_time.hpp gpu/snapshot.hpp gpu/packets/label.hpp gpu/packets/ports.hpp
            gpu/packets/environments.hpp gpu/packets/fields.hpp gpu/packets/ordering_table.hpp
            gpu/packets/primitives.hpp gpu/packets/settings.hpp gpu/packets/transfers.hpp)

if(TARGET psxworld_recordings)
    psxworld_install(toolkit
        PKG_CONFIG psxworld-toolkit
        DESCRIPTION "Golden pictures and recordings for psxworld's GPU"
        LIBRARIES c_golden recordings pictures files
        REQUIRES psxworld
        STATIC_REQUIRES fmt spng libxxhash libzstd liblzma zlib
        HEADERS c/golden/golden.h platform/files/input_error.hpp
                golden/pictures/catch_matcher.hpp golden/pictures/compare.hpp golden/pictures/golden_file.hpp
                golden/pictures/picture.hpp golden/pictures/png.hpp
                golden/recordings/player.hpp golden/recordings/reader.hpp golden/recordings/recorder.hpp
                golden/recordings/steps.hpp golden/recordings/writer.hpp)
    install(FILES cmake/toolkit_dependencies.cmake DESTINATION ${package_dir})
endif()

configure_package_config_file(cmake/psxworld-config.cmake.in psxworld-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(psxworld-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/psxworld-config.cmake ${PROJECT_BINARY_DIR}/psxworld-config-version.cmake
        DESTINATION ${package_dir})

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN CMakeLists.txt EXCLUDE)

if(PSXWORLD_TOOLS)
    install(TARGETS psxworld)
    if(PSXWORLD_SHARED)
        file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(psxworld PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
    endif()
    install(FILES golden/scenarios/tour.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/psxworld)
endif()
