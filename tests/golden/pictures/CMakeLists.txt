psxworld_suite(pictures USES psxworld::pictures ZLIB::ZLIB)
add_dependencies(test_pictures psxworld)
