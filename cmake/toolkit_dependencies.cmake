# What the pictures and recordings libraries need. The installed package reads this file too, and there psxworld_need
# is REQUIRED only if the user asked for that.
if(PSXWORLD_LIBRARY_SOURCES)
    return()
endif()

find_package(PkgConfig ${psxworld_need})
find_package(Threads ${psxworld_need})
find_package(fmt ${psxworld_need})
find_package(ZLIB ${psxworld_need})
pkg_check_modules(spng ${psxworld_need} IMPORTED_TARGET spng)
pkg_check_modules(xxhash ${psxworld_need} IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd ${psxworld_need} IMPORTED_TARGET libzstd)
pkg_check_modules(lzma ${psxworld_need} IMPORTED_TARGET liblzma)
