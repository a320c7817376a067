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

/* NO_OLDNAMES frees names such as tell, but takes these too. */
#define S_IFMT _S_IFMT
#define S_IFDIR _S_IFDIR
#define S_IFREG _S_IFREG

#undef far
#undef near

#endif
