psxworld_library(web USES psxworld::golden_sets psxworld::playing nlohmann_json::nlohmann_json
                 PRIVATE psxworld::demo psxworld::authoring PkgConfig::zstd)
target_compile_definitions(psxworld_web PRIVATE PSXWORLD_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
    # All the code is in the library, so that the native build checks it too.
    file(CONFIGURE OUTPUT empty.cpp CONTENT "\n")
    add_executable(psxworld_engine ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    target_link_libraries(psxworld_engine PRIVATE psxworld::web workerfs.js)
    set_target_properties(psxworld_engine PROPERTIES OUTPUT_NAME engine)
    # Linking above -O1 runs wasm-opt, and conda-forge's is too old for its Emscripten. With ASSERTIONS, Emscripten
    # takes the C library that it comes with, and need not compile another.
    target_link_options(psxworld_engine PRIVATE -O1 -g0 -sASSERTIONS=1 -sSTACK_OVERFLOW_CHECK=0 --no-entry
                        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
                        -sSTACK_SIZE=4MB -sINITIAL_MEMORY=128MB -sALLOW_MEMORY_GROWTH -sFORCE_FILESYSTEM
                        -sEXPORTED_FUNCTIONS=_psx_web_answer,_psx_web_picture,_free
                        -sEXPORTED_RUNTIME_METHODS=FS,WORKERFS,HEAPU8,UTF8ToString,stringToNewUTF8)
endif()
