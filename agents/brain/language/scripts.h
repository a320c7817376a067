/* scripts.h: the Proto scripts that a kind's rule files ask its body to run. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_SCRIPTS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_SCRIPTS_H

#include "agents/brain/language/loader.h"
#include "agents/brain/language/rulebook.h"
#include "runtime/b2b.h"

/* Checks the book's .proto files, and compiles each script that a (do (behave ...)) names. */
void scripts_compile(rulebook *book, mistakes *found);
/* Matches each `raise` against its event's slots. */
void scripts_check_events(loader *load);
void scripts_release(rulebook *book);

/* Whether it is (behave SCRIPT argument...) of the b2b ontology, and not an author's own action. */
bool is_behave(const rulebook *book, const form *action);

#endif
