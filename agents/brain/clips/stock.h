/* stock.h: which of CLIPS's own functions an NPC may call, and what calling them implies. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_STOCK_H
#define WITS_AGENTS_BRAIN_CLIPS_STOCK_H

#include "agents/brain/clips/engine.h"

typedef enum {
    STOCK_PURE,       /* its value depends on its arguments alone */
    STOCK_LOOKING,    /* it changes nothing in the NPC, though it may read facts or print */
    STOCK_SHAREABLE,  /* it sees and changes only the NPC whose turn it is */
    STOCK_UNSHARABLE, /* it reaches the whole engine */
    STOCK_FORBIDDEN,  /* it reaches the shell, files or standard input */
} stock_class;

stock_class stock_classify(const char *name);
/* Turns what may not be called into run-time errors, for callers such as funcall. */
void stock_restrict(engine *self, bool is_shared);

#define STOCK_FORBIDDEN_MESSAGE                                                 \
    "'%s' is out of an NPC's reach, like the shell, files and standard input; " \
    "use an action or a message instead"

#endif
