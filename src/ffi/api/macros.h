
/* The version of this header. gofish_version() gives that of the library. */
#define GOFISH_VERSION "@VERSION@"
#define GOFISH_VERSION_MAJOR @VERSION_MAJOR@
#define GOFISH_VERSION_MINOR @VERSION_MINOR@
#define GOFISH_VERSION_PATCH @VERSION_PATCH@

/*
 * Define GOFISH_CHECK_STATUS before this header, and gcc and clang warn of each
 * status that you ignore.
 */
#if defined(GOFISH_CHECK_STATUS) && defined(__GNUC__)
#define GOFISH_MUST_USE __attribute__((warn_unused_result))
#else
#define GOFISH_MUST_USE
#endif
