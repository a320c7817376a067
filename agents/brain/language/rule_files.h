/* rule_files.h: finds and reads a kind's rule files, following `use`, each file once. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_RULE_FILES_H
#define WITS_AGENTS_BRAIN_LANGUAGE_RULE_FILES_H

#include "agents/brain/language/rulebook.h"

typedef struct {
    const form *source;
    bool is_builtin;
} top_level_form;
typedef VEC(top_level_form) top_level_forms;

/* Appends every top-level form but `use`, with a used file's forms where it is first used, and
 * then those of Wits's own events that are mentioned. Scripts and domains go into `book`. */
void rule_files_read(rulebook *book, top_level_forms *forms, mistakes *found);

#endif
