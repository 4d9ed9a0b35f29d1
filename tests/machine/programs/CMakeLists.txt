# PlayStation programs that test the machine from inside. Each is left as NAME.elf and NAME.exe in the folder
# test_programs of the build. Without the cross compiler they are not built, and their tests are skipped.
add_custom_target(machine_test_programs)
find_program(PSXWORLD_PS1_COMPILER mipsel-linux-gnu-g++)
find_program(PSXWORLD_PS1_OBJCOPY mipsel-linux-gnu-objcopy)
if(NOT PSXWORLD_PS1_COMPILER OR NOT PSXWORLD_PS1_OBJCOPY)
    return()
endif()

set(folder ${PROJECT_BINARY_DIR}/test_programs)
file(MAKE_DIRECTORY ${folder})
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB support CONFIGURE_DEPENDS *.hpp *.S *.ld)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    # The child is loaded beside the program that starts it.
    set(address $<IF:$<STREQUAL:${name},child>,0x80100000,0x80010000>)
    add_custom_command(OUTPUT ${folder}/${name}.exe ${folder}/${name}.elf DEPENDS ${source} ${support} VERBATIM
        COMMAND ${PSXWORLD_PS1_COMPILER} -std=c++20 -O1 -Wall -Wextra -march=mips1 -mabi=32 -mfp32 -msoft-float
                -mno-abicalls -fno-pic -G0 -mno-check-zero-division -ffreestanding -fno-exceptions -fno-rtti
                -fno-stack-protector -fno-asynchronous-unwind-tables -fno-strict-aliasing --param=min-pagesize=0
                -fno-delete-null-pointer-checks -I ${PROJECT_SOURCE_DIR} -isystem ${PROJECT_SOURCE_DIR}/platform/ps1/shim
                -nostdlib -static -no-pie -Wl,--build-id=none,--no-warn-rwx-segments,-z,noexecstack
                -Wl,--defsym=load_address=${address} -T ${CMAKE_CURRENT_SOURCE_DIR}/program.ld
                ${CMAKE_CURRENT_SOURCE_DIR}/start.S ${source} -o ${folder}/${name}.elf
        COMMAND ${PSXWORLD_PS1_OBJCOPY} -O binary ${folder}/${name}.elf ${folder}/${name}.exe)
    target_sources(machine_test_programs PRIVATE ${folder}/${name}.exe)
endforeach()
