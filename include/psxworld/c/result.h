/* What the calls of the C API return when they can fail. Except where it says, a failure changes nothing. */
#ifndef PSXWORLD_C_RESULT_H
#define PSXWORLD_C_RESULT_H

#ifdef __cplusplus
extern "C" {
#endif

/* The numbers are fixed. Later versions may add more. */
typedef enum psx_result {
    PSX_OK = 0,
    PSX_ERROR_ARGUMENT = 1,  /* a null pointer, or a number outside its range */
    PSX_ERROR_TOO_SMALL = 2, /* the caller's buffer cannot hold the result */
    PSX_ERROR_SNAPSHOT = 3,  /* not a snapshot of this chip, or not of a version that this library reads */
    PSX_ERROR_CYCLE = 4,     /* a linked list never ends; the packets that were walked have been drawn */
    PSX_ERROR_BAD_LINK = 5,  /* a linked list leaves its memory; the packets before that have been drawn */
    PSX_ERROR_MEMORY = 6,    /* an allocation failed */
    PSX_ERROR_FILE = 7,      /* a file cannot be written */
    PSX_ERROR_STATE = 8,     /* the call is not allowed at this moment */
    PSX_ERROR_GOLDEN = 9     /* the picture is not the golden one */
} psx_result;

/* A short description in English. Never null, and not to be freed. */
const char* psx_result_text(psx_result result);

#ifdef __cplusplus
}
#endif

#endif
