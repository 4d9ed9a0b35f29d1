// Windows's own header, without the macros that would change our code.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>

namespace psx::files::os {

/// Undoes what prepare_standard_streams() did to the console, which the shell goes on using.
void restore_console();

/// For the calls that fill a buffer and give the text's length, or more than that if it did not fit. Empty on failure.
template <class Fill>
std::wstring text_from(Fill fill) {
    for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
        if (const DWORD length = fill(text.data(), static_cast<DWORD>(text.size())); length < text.size()) {
            return text.substr(0, length);
        }
    }
}

}  // namespace psx::files::os
