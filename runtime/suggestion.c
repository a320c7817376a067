#include <stdio.h>
#include <string.h>

#include "runtime/base/utf8.h"
#include "runtime/mistakes.h"

/* A longer name is never suggested, so the advice always fits. */
enum { LONGEST_NAME = 128, LETTERS_PER_SLIP = 3, MOST_SLIPS = 3 };

typedef struct {
    uint32_t letters[LONGEST_NAME]; /* the bytes of one UTF-8 character each; ASCII in lower case */
    uint32_t count;
} spelling;

static bool spell(const char *name, spelling *out) {
    if (strlen(name) > LONGEST_NAME)
        return false;
    out->count = 0;
    for (; *name; name++) {
        uint32_t byte = (unsigned char)*name;
        if (utf8_continues(*name) && out->count)
            out->letters[out->count - 1] = out->letters[out->count - 1] << 8 | byte;
        else
            out->letters[out->count++] = (unsigned char)ascii_lower(*name);
    }
    return true;
}

static uint32_t least(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static uint32_t count_slips(const spelling *from, const spelling *to) {
    uint32_t rows[3][LONGEST_NAME + 1] = {0};
    for (uint32_t j = 0; j <= to->count; j++)
        rows[0][j] = j;
    for (uint32_t i = 1; i <= from->count; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        const uint32_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= to->count; j++) {
            uint32_t changed = above[j - 1] + (from->letters[i - 1] != to->letters[j - 1]);
            row[j] = least(changed, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && from->letters[i - 1] == to->letters[j - 2] &&
                from->letters[i - 2] == to->letters[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[from->count % 3][to->count];
}

void suggestion_offer(suggestion *nearest, const char *candidate) {
    spelling wanted;
    spelling offered;
    if (strcmp(nearest->wanted, candidate) == 0 || !spell(nearest->wanted, &wanted) ||
        !spell(candidate, &offered))
        return;
    uint32_t shorter = least(wanted.count, offered.count);
    uint32_t longer = wanted.count + offered.count - shorter;
    uint32_t allowed = least(longer / LETTERS_PER_SLIP, MOST_SLIPS);
    if (nearest->best)
        allowed = least(allowed, nearest->distance);
    if (longer - shorter > allowed)
        return;
    uint32_t distance = count_slips(&wanted, &offered);
    if (distance > allowed)
        return;
    if (!nearest->best || distance < nearest->distance || strcmp(candidate, nearest->best) < 0) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

const char *suggestion_advice(suggestion *nearest, const char *otherwise) {
    if (!nearest->best)
        return otherwise;
    (void)snprintf(nearest->advice, sizeof nearest->advice, "did you mean '%s'?", nearest->best);
    return nearest->advice;
}

void suggestion_offer_all(suggestion *nearest, const map *named) {
    const char *const *name = NULL;
    map_each (name, named)
        suggestion_offer(nearest, *name);
}
