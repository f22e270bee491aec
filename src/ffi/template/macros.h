
/*
 * MSVC must be told that a global lies in a DLL; MinGW works that out itself.
 * Under MSVC, define GOFISH_STATIC to link the static library, or where your own
 * code defines one of the globals.
 */
#if defined(_MSC_VER) && !defined(GOFISH_STATIC)
#if !defined(_DLL) || defined(_DEBUG)
/* With a C runtime of its own, the program's srand() and stdin would not be the DLL's. */
#error "Compile with /MD to use gofish.dll. Or define GOFISH_STATIC and link gofish.lib, or include gofish_api.h alone."
#endif
#define GOFISH_DATA __declspec(dllimport)
#else
#define GOFISH_DATA
#endif
