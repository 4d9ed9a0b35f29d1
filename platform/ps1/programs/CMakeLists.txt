enable_language(ASM)

set(PSXWORLD_PS1_OUTPUT_DIR ${PROJECT_BINARY_DIR}/share/psxworld/ps1 CACHE PATH "Where the console's programs go")
file(MAKE_DIRECTORY ${PSXWORLD_PS1_OUTPUT_DIR})

# psxworld_console_program(FILE linker-script sources...) leaves FILE, and beside it an ELF file with its symbols.
function(psxworld_console_program file script)
    cmake_path(GET file STEM name)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    add_executable(${name} ${ARGN})
    psxworld_configure_target(${name})
    target_link_libraries(${name} PRIVATE psxworld::ps1)
    target_link_options(${name} PRIVATE -T ${script})
    set_target_properties(${name} PROPERTIES SUFFIX .elf LINK_DEPENDS ${script}
                          RUNTIME_OUTPUT_DIRECTORY ${PSXWORLD_PS1_OUTPUT_DIR})
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM BYPRODUCTS ${PSXWORLD_PS1_OUTPUT_DIR}/${file}
                       COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:${name}> ${PSXWORLD_PS1_OUTPUT_DIR}/${file})
endfunction()

psxworld_console_program(boot.rom rom.ld rom_start.S cache.S rom.cpp)
psxworld_console_program(chips.exe exe.ld exe_start.S cache.S chips.cpp)
psxworld_console_program(world.exe exe.ld exe_start.S cache.S world.cpp)
target_link_libraries(world PRIVATE psxworld::world_draw)
target_link_options(world PRIVATE -Wl,--print-memory-usage)
