# cmake -DOUTPUT=folder -DSOURCES="a;b" -P embed_sources.cmake
# Writes the numbers that sources.cpp includes, as C23's #embed would: the bytes of each script as NAME.wms.inc, and a
# hash of all the sources as source_hash.inc.
foreach(source IN LISTS SOURCES)
    file(SHA256 ${source} hash)
    string(APPEND hashes ${hash})
    if(source MATCHES "\\.wms$")
        cmake_path(GET source FILENAME name)
        file(READ ${source} bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
        file(WRITE ${OUTPUT}/${name}.inc "${bytes}\n")
    endif()
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${OUTPUT}/source_hash.inc "\"${hash}\"\n")
