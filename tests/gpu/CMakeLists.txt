psxworld_suite(gpu USES psxworld::gpu psxworld::recordings ZLIB::ZLIB)
target_compile_definitions(test_gpu PRIVATE $<$<BOOL:${PSXWORLD_SANITIZED}>:PSXWORLD_SANITIZED>)
