/* Found before libuv's header in a build for Windows. That one brings the system's headers, which
 * have a type FLOAT where CLIPS has a macro, and make macros of plain words. */
#ifndef WITS_CMAKE_WINDOWS_UV_H
#define WITS_CMAKE_WINDOWS_UV_H

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#define NO_OLDNAMES

#pragma push_macro("FLOAT")
#undef FLOAT
#include_next <uv.h>
#pragma pop_macro("FLOAT")

#undef far
#undef near

#endif
