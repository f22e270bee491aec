
/*
 * MSVC must be told that a global lies in a DLL; MinGW works that out itself.
 * Under MSVC, define GOFISH_STATIC to link the static library, or where your own
 * code defines one of the globals.
 */
#if defined(_MSC_VER) && !defined(GOFISH_STATIC)
#define GOFISH_DATA __declspec(dllimport)
#else
#define GOFISH_DATA
#endif
