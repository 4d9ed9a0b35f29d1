psxworld_suite(gpu USES psxworld::gpu psxworld::recordings ZLIB::ZLIB)
