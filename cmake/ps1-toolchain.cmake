# Debian's g++-mipsel-linux-gnu, made to produce freestanding code for the PlayStation's R3000A.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR mipsel)
set(CMAKE_C_COMPILER mipsel-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER mipsel-linux-gnu-g++)
set(CMAKE_ASM_COMPILER mipsel-linux-gnu-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(PSXWORLD_CONSOLE ON)

set(CMAKE_ASM_FLAGS_INIT "-march=mips1 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0")
string(JOIN " " CMAKE_CXX_FLAGS_INIT ${CMAKE_ASM_FLAGS_INIT} -DPSXWORLD_CONSOLE -mno-check-zero-division
       -ffreestanding -fbuiltin -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit
       -fno-stack-protector -fno-asynchronous-unwind-tables -ffunction-sections -fdata-sections)
# The instruction cache is 4 KiB, and -O3 unrolls loops out of it.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -flto -DNDEBUG" CACHE STRING "")
cmake_path(SET shim NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../platform/ps1/shim)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${shim})

# No libgcc, which is built for MIPS32, and no C library: any use of floats or the heap then fails to link.
string(JOIN " " CMAKE_EXE_LINKER_FLAGS_INIT -nostdlib -static -no-pie
       -Wl,--gc-sections,--build-id=none,--fatal-warnings,--no-warn-rwx-segments,-z,noexecstack)
