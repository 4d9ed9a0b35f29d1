# What the tools need, beyond toolkit_dependencies.cmake. scripts/packages.txt names the Debian packages.
if(PSXWORLD_LIBRARY_SOURCES)
    return()
endif()

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)

find_library(LIBFIXMATH_LIBRARY NAMES libfixmath fixmath REQUIRED)
find_path(LIBFIXMATH_INCLUDE_DIR libfixmath/fix16.h REQUIRED)
add_library(libfixmath::libfixmath UNKNOWN IMPORTED)
set_target_properties(libfixmath::libfixmath PROPERTIES IMPORTED_LOCATION ${LIBFIXMATH_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${LIBFIXMATH_INCLUDE_DIR})

# For mod projects: reading glTF, reducing colors, and reading and writing CSV.
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
find_package(GIF REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
add_library(csv::csv UNKNOWN IMPORTED)
set_target_properties(csv::csv PROPERTIES IMPORTED_LOCATION ${LIBCSV_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${LIBCSV_INCLUDE_DIR})
