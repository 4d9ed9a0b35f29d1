# `cpack` in the build folder makes a .deb and a tarball of all that is installed.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The psxworld authors")
set(CPACK_PACKAGE_VENDOR "The psxworld authors")
set(CPACK_PACKAGE_DESCRIPTION "Libraries for C and C++, a golden-frame toolkit, and a world-map engine with a demo.")
set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For linking with the libraries. The psxworld program needs none of them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libhwy-dev, libfmt-dev, libspng-dev, libxxhash-dev, libzstd-dev, liblzma-dev, zlib1g-dev, pkg-config")

include(CPack)
