/* wording.h: answers as lines of text, for a terminal. Each function appends whole lines. */
#ifndef WITS_APP_INSPECTOR_WORDING_H
#define WITS_APP_INSPECTOR_WORDING_H

#include "runtime/term.h"

typedef void answer_wording(const term *answer, text *out);

answer_wording word_roster, word_beliefs, word_solutions, word_dna, word_value, word_status,
    word_events;
/* Both of the answer to (mind). */
answer_wording word_goals, word_why;

#endif
