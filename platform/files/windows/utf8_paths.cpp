// Our strings are UTF-8, and so is what path::string() gives. But before GCC 12.3, a path that is made from a string
// reads it in the C library's encoding, which on Windows cannot be UTF-8 (GCC bug 95048). It does so through this
// facet. These five functions are one object file of the static standard library, and the linker takes ours in its
// place.
#include <codecvt>
#include <locale>

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE < 13

namespace {

using PathFacet = std::codecvt<wchar_t, char, std::mbstate_t>;

/// It overrides all five. Threads may use it while the program ends, so it is never destroyed.
const PathFacet& utf8_facet() {
    static const auto* const facet = new std::codecvt_utf8_utf16<wchar_t>;
    return *facet;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's own names are reserved
PathFacet::result PathFacet::do_in(state_type& state, const char* from, const char* from_end, const char*& from_next,
                                   wchar_t* to, wchar_t* to_end, wchar_t*& to_next) const {
    return utf8_facet().in(state, from, from_end, from_next, to, to_end, to_next);
}

PathFacet::result PathFacet::do_out(state_type& state, const wchar_t* from, const wchar_t* from_end,
                                    const wchar_t*& from_next, char* to, char* to_end, char*& to_next) const {
    return utf8_facet().out(state, from, from_end, from_next, to, to_end, to_next);
}

int PathFacet::do_length(state_type& state, const char* from, const char* from_end, std::size_t most) const {
    return utf8_facet().length(state, from, from_end, most);
}

int PathFacet::do_encoding() const noexcept { return utf8_facet().encoding(); }

int PathFacet::do_max_length() const noexcept { return utf8_facet().max_length(); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
