# cmake -DOUTPUT=file.cpp -DSOURCES="a;b" -P embed_sources.cmake
# Defines what sources.hpp declares.
foreach(source IN LISTS SOURCES)
    file(SHA256 ${source} hash)
    string(APPEND hashes ${hash})
    if(source MATCHES "\\.wms$")
        cmake_path(GET source FILENAME name)
        file(READ ${source} text)
        string(APPEND scripts "    {\"${name}\", R\"wms(${text})wms\"},\n")
    endif()
endforeach()
string(SHA256 key "${hashes}")
string(SUBSTRING ${key} 0 16 key)

file(WRITE ${OUTPUT} "#include <psxworld/tools/demo/sources.hpp>

namespace psx::demo {

constexpr ScriptSource kScripts[] = {
${scripts}};

std::span<const ScriptSource> script_sources() { return kScripts; }

std::string_view source_key() { return \"${key}\"; }

}  // namespace psx::demo
")
