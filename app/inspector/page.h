/* page.h: the files of app/inspector/page/, which the build embeds. */
#ifndef WITS_APP_INSPECTOR_PAGE_H
#define WITS_APP_INSPECTOR_PAGE_H

#include "runtime/files.h"

#define PAGE_FOLDER "app/inspector/page"

extern const builtin_file page_files[];
extern const size_t page_file_count;

#endif
