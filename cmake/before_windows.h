/* Read before every C file in a build for Windows, whose headers come with libuv's. They must be
 * read before CLIPS makes macros of names such as FLOAT, and they make macros of plain words. */
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#define NO_OLDNAMES
#include <uv.h>

#undef far
#undef near
