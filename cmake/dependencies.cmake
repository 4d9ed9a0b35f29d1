# What the tools need. The gte and gpu libraries need none of it. scripts/packages.txt names the Debian packages.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(lzma REQUIRED IMPORTED_TARGET liblzma)
pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)

find_library(LIBFIXMATH_LIBRARY NAMES libfixmath fixmath REQUIRED)
find_path(LIBFIXMATH_INCLUDE_DIR libfixmath/fix16.h REQUIRED)
add_library(libfixmath::libfixmath UNKNOWN IMPORTED)
set_target_properties(libfixmath::libfixmath PROPERTIES IMPORTED_LOCATION ${LIBFIXMATH_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${LIBFIXMATH_INCLUDE_DIR})
