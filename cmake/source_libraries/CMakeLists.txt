# The third-party libraries of a cross build, compiled from the folder that scripts/fetch-sources.sh fills.
# PSXWORLD_LIBRARY_SOURCES names that folder. The targets have the names that dependencies.cmake and
# toolkit_dependencies.cmake give to the system's libraries. Each has only the files that psxworld calls.
cmake_path(ABSOLUTE_PATH PSXWORLD_LIBRARY_SOURCES BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE root)
set(generated ${CMAKE_CURRENT_BINARY_DIR})

# source_library(NAME ALIAS IN folder FILES patterns... [EXCLUDE regex] [HEADERS folders...] [INCLUDES folders...]
#                [DEFINES names...] [USES targets...] [LEVEL n] [UNITY] [DLL])
# HEADERS are passed on to users, and INCLUDES are not. All are relative to IN, which is the default for HEADERS.
# DLL applies to Windows. It is for SDL2, and for the libraries under the LGPL, which the user must be able to replace.
function(source_library name alias)
    cmake_parse_arguments(PARSE_ARGV 2 arg "UNITY;DLL" "IN;EXCLUDE;LEVEL" "FILES;HEADERS;INCLUDES;DEFINES;USES")
    cmake_path(ABSOLUTE_PATH arg_IN BASE_DIRECTORY ${root})
    foreach(list IN ITEMS arg_FILES arg_HEADERS arg_INCLUDES)
        list(TRANSFORM ${list} PREPEND ${arg_IN}/ REGEX "^[^/]")
    endforeach()
    if(NOT arg_HEADERS)
        set(arg_HEADERS ${arg_IN})
    endif()
    if(NOT DEFINED arg_LEVEL)
        set(arg_LEVEL 1)
    elseif(EMSCRIPTEN AND arg_LEVEL EQUAL 0)
        set(arg_LEVEL z)
    endif()
    file(GLOB files ${arg_FILES})
    if(arg_EXCLUDE)
        list(FILTER files EXCLUDE REGEX "/(${arg_EXCLUDE})\\.c$")
    endif()
    if(arg_DLL AND WIN32)
        add_library(${name} SHARED EXCLUDE_FROM_ALL ${files})
        # Or it would also export the static libraries in it, which the program has too.
        target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL)
    else()
        add_library(${name} STATIC EXCLUDE_FROM_ALL ${files})
    endif()
    add_library(${alias} ALIAS ${name})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${arg_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${name} PRIVATE ${arg_INCLUDES})
    target_include_directories(${name} SYSTEM PUBLIC ${arg_HEADERS})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
    target_compile_options(${name} PRIVATE -w -O${arg_LEVEL} -ffile-prefix-map=${root}/=)
    target_link_libraries(${name} PRIVATE ${arg_USES})
endfunction()

# Both compilers link their threads unasked.
add_library(Threads::Threads INTERFACE IMPORTED GLOBAL)

foreach(name IN ITEMS CLI11::CLI11 nlohmann_json::nlohmann_json)
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${name} INTERFACE ${root}/headers)
endforeach()

file(CONFIGURE OUTPUT toml.cpp CONTENT "#include <toml++/toml.h>\n")
source_library(toml tomlplusplus::tomlplusplus IN headers FILES ${generated}/toml.cpp DEFINES TOML_IMPLEMENTATION LEVEL 0)
target_compile_definitions(toml PUBLIC TOML_HEADER_ONLY=0 TOML_ENABLE_WINDOWS_COMPAT=0)

file(CONFIGURE OUTPUT tiny_gltf.cpp CONTENT "#include <fstream>\n#include <tiny_gltf.h>\n")
source_library(tinygltf PkgConfig::tinygltf IN headers FILES ${generated}/tiny_gltf.cpp DEFINES TINYGLTF_IMPLEMENTATION
               LEVEL 0)
target_compile_definitions(tinygltf PUBLIC TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)

source_library(fmt fmt::fmt IN fmtlib FILES src/format.cc HEADERS include)
source_library(hwy hwy::hwy IN highway FILES hwy/targets.cc hwy/per_target.cc)
source_library(xxhash PkgConfig::xxhash IN xxhash FILES xxhash.c LEVEL 2)
# lz4's folder stays off our include path, because it holds an old xxhash.h that would hide the real header.
configure_file(${root}/lz4/lib/lz4.h lz4/lz4.h COPYONLY)
source_library(lz4 PkgConfig::lz4 IN lz4/lib FILES lz4.c HEADERS ${generated}/lz4 DEFINES "LZ4_FORCE_INLINE=static inline")
source_library(gif GIF::GIF IN giflib FILES quantize.c)
source_library(csv csv::csv IN libcsv FILES libcsv.c DLL)
source_library(fixmath libfixmath::libfixmath IN libfixmath FILES libfixmath/fix16.c libfixmath/fix16_sqrt.c LEVEL 2)
source_library(zlib ZLIB::ZLIB IN zlib FILES *.c EXCLUDE "gz[a-z]*|infback")
source_library(spng PkgConfig::spng IN libspng/spng FILES spng.c USES zlib)
target_compile_definitions(spng PUBLIC SPNG_STATIC)
source_library(deflate PkgConfig::libdeflate IN libdeflate FILES lib/*.c lib/x86/*.c EXCLUDE "gzip_.*|.*_decompress")

source_library(zstd PkgConfig::zstd IN libzstd/lib FILES common/*.c compress/*.c decompress/*.c
               EXCLUDE "pool|threading|zstdmt_compress" UNITY
               DEFINES ZSTD_NO_INLINE ZSTD_DISABLE_ASM DYNAMIC_BMI2=0 ZSTD_TRACE=0 XXH_NAMESPACE=ZSTD_ XXH_PRIVATE_API
                       XXH_INLINE_ALL)

set(lzma_features CHECK_CRC32 CHECK_CRC64 CHECK_SHA256 ENCODERS ENCODER_LZMA1 ENCODER_LZMA2 DECODERS DECODER_LZMA1
    DECODER_LZMA2 MF_HC3 MF_HC4 MF_BT4 STDBOOL_H STDINT_H INTTYPES_H)
list(TRANSFORM lzma_features PREPEND HAVE_)
source_library(lzma PkgConfig::lzma IN xz-utils/src/liblzma
               FILES check/*.c lz/*.c lzma/*.c rangecoder/*.c common/block_*.c common/common.c common/easy_encoder.c
                     common/easy_preset.c common/filter_*.c common/index*.c common/stream_*.c common/vli_*.c
               EXCLUDE ".*_(small|tablegen|mt)|(filter|stream)_buffer_.*|block_buffer_decoder|index_decoder"
               HEADERS api INCLUDES ../common check common delta lz lzma rangecoder simple DEFINES ${lzma_features}
               LEVEL 2)
target_compile_definitions(lzma PUBLIC LZMA_API_STATIC)

file(STRINGS ${root}/nettle/configure.ac nettle_version REGEX "^AC_INIT")
string(REGEX MATCH "([0-9]+)\\.([0-9]+)" nettle_version "${nettle_version}")
file(CONFIGURE OUTPUT nettle/nettle/version.h CONTENT "#define NETTLE_VERSION_MAJOR ${CMAKE_MATCH_1}\n")
foreach(header IN ITEMS base64.h nettle-types.h sha1.h)
    configure_file(${root}/nettle/${header} nettle/nettle/${header} COPYONLY)
endforeach()
source_library(nettle PkgConfig::nettle IN nettle FILES base64-encode.c sha1.c sha1-compress.c write-be32.c
               HEADERS ${generated}/nettle DLL)

# libelf is written for glibc. libelf/config.h has all that it needs from the headers that other systems lack.
set(lacking error.h libintl.h)
if(WIN32)
    list(APPEND lacking ar.h byteswap.h endian.h sys/mman.h)
endif()
foreach(header IN LISTS lacking)
    file(CONFIGURE OUTPUT libelf/${header} CONTENT "\n")
endforeach()
source_library(elf PkgConfig::elf IN elfutils/libelf
               FILES elf_begin.c elf_compress.c elf_end.c elf_error.c elf_getdata.c elf_getphdrnum.c elf_getscn.c
                     elf_getshdrnum.c gelf_xlatetof.c
                     elf_memory.c elf_next.c elf_nextscn.c elf_readall.c elf_strptr.c elf_version.c elf??_fsize.c
                     elf??_getchdr.c elf??_getphdr.c elf??_getshdr.c elf??_xlatetof.c gelf_fsize.c gelf_getchdr.c
                     gelf_getehdr.c gelf_getphdr.c gelf_getshdr.c gelf_getsym.c gelf_xlate.c
               INCLUDES ${CMAKE_CURRENT_SOURCE_DIR}/libelf ${generated}/libelf ../lib DEFINES HAVE_CONFIG_H _GNU_SOURCE
               USES zlib LEVEL 0 DLL)
if(WIN32)
    target_compile_definitions(elf PUBLIC uid_t=int gid_t=int)
endif()

if(WIN32)
    source_library(SDL2 SDL2::SDL2 IN libsdl2/src
                   FILES *.c atomic/*.c core/windows/*.c cpuinfo/*.c events/*.c file/*.c joystick/*.c joystick/windows/*.c
                         libm/*.c loadso/windows/*.c render/SDL_render.c stdlib/*.c thread/*.c
                         thread/generic/SDL_syscond.c thread/windows/*.c timer/*.c timer/windows/*.c video/*.c
                         video/dummy/*.c video/windows/*.c
                   EXCLUDE "SDL_(immdevice|rawinputjoystick|windows_gaming_input|windowsopengl.*|windowsvulkan|egl)"
                   HEADERS ../include INCLUDES . DEFINES DLL_EXPORT LEVEL 0 DLL
                   USES cfgmgr32 imm32 ole32 oleaut32 setupapi uuid version winmm)
    target_precompile_headers(SDL2 PRIVATE sdl/config.h)
    set_target_properties(SDL2 PROPERTIES PREFIX "")
endif()
