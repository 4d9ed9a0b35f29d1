// Configures libelf for systems without glibc. psxworld gives it bytes in memory, so it never reads or maps a file.
#pragma once

#define HAVE_ERROR_H 1
#define dgettext(domain, text) (text)

#ifdef _WIN32
#define HAVE_GCC_STRUCT 1
#define HAVE_DECL_MEMPCPY 1

#define bswap_16 __builtin_bswap16
#define bswap_32 __builtin_bswap32
#define bswap_64 __builtin_bswap64

#define pread(...) (-1)
#define pwrite(...) (-1)
#define fcntl(...) (-1)
#define mmap(...) MAP_FAILED
#define munmap(...) (-1)
#define MAP_FAILED ((void*)-1)

// The format of `ar` archives.
#define ARMAG "!<arch>\n"
#define SARMAG 8
#define ARFMAG "`\n"
struct ar_hdr {
    char ar_name[16], ar_date[12], ar_uid[6], ar_gid[6], ar_mode[8], ar_size[10], ar_fmag[2];
};

#else
#define HAVE_DECL_REALLOCARRAY 1
#endif

#include <eu-config.h>
