#include <psxworld/c/result.h>

const char* psx_result_text(psx_result result) {
    switch (result) {
        case PSX_OK:
            return "no error";
        case PSX_ERROR_ARGUMENT:
            return "an argument is null or out of range";
        case PSX_ERROR_TOO_SMALL:
            return "the buffer is too small";
        case PSX_ERROR_SNAPSHOT:
            return "not a snapshot that this version can restore";
        case PSX_ERROR_CYCLE:
            return "the linked list has a cycle";
        case PSX_ERROR_BAD_LINK:
            return "the linked list leaves its memory";
        case PSX_ERROR_MEMORY:
            return "out of memory";
        case PSX_ERROR_FILE:
            return "a file cannot be written";
        case PSX_ERROR_STATE:
            return "not allowed at this moment";
        case PSX_ERROR_GOLDEN:
            return "the picture is not the golden one";
    }
    return "unknown error";
}
