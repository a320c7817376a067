#include "app/reporting/repeats.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *remark;
    uint64_t count;
    const char *names[REPEATS_NAMES];
    uint32_t name_count;
    bool has_more_names;
} refrain;

/* What was said at one place. The last refrain has no remark: it counts all that found no room. */
typedef struct {
    list_link link;
    source_place place;
    refrain refrains[REPEATS_PER_PLACE + 1];
} chorus;

static bool same_place(source_place left, source_place right) {
    return left.line == right.line && left.column == right.column &&
           (left.file && right.file ? strcmp(left.file, right.file) == 0 : left.file == right.file);
}

static chorus *chorus_at(repeats *self, source_place place) {
    uint64_t hash = hash_mix(hash_mix(0, place.line), place.column);
    chorus *known;
    map_each_match (known, &self->by_place, hash)
        if (same_place(known->place, place))
            return known;
    known = arena_new(&self->store, chorus, 1);
    known->place = (source_place){place.file ? arena_copy_string(&self->store, place.file) : NULL,
                                  place.line, place.column};
    map_add(&self->by_place, hash, known);
    list_append(&self->places, &known->link);
    return known;
}

static refrain *refrain_of(repeats *self, chorus *said, const char *remark) {
    refrain *one = said->refrains;
    for (; one < said->refrains + REPEATS_PER_PLACE; one++) {
        if (!one->remark)
            one->remark = arena_copy_string(&self->store, remark);
        if (strcmp(one->remark, remark) == 0)
            break;
    }
    return one;
}

static void add_name(repeats *self, refrain *one, const char *npc) {
    for (uint32_t i = 0; i < one->name_count; i++)
        if (strcmp(one->names[i], npc) == 0)
            return;
    if (one->name_count < REPEATS_NAMES)
        one->names[one->name_count++] = arena_copy_string(&self->store, npc);
    else
        one->has_more_names = true;
}

static void write_line(const repeats *self, const chorus *said, const refrain *one, text *out) {
    text message = {0};
    for (uint32_t i = 0; i < one->name_count; i++)
        text_format(&message, "%s%s", i ? ", " : "[", one->names[i]);
    text_add(&message, one->has_more_names ? ", ...] " : "] ");
    if (!one->remark)
        text_format(&message, "and %" PRIu64 " more from here, in other words", one->count);
    else if (one->count > 1)
        text_format(&message, "%s (%" PRIu64 " times in all)", one->remark, one->count);
    else
        text_add(&message, one->remark);
    mistake_write(&(mistake){said->place, self->level, text_string(&message)}, out);
    text_add(out, "\n");
    text_free(&message);
}

void repeats_add(repeats *self, source_place place, const char *npc, const char *remark,
                 text *out) {
    chorus *said = chorus_at(self, place);
    refrain *one = refrain_of(self, said, remark);
    add_name(self, one, npc);
    self->total++;
    if (++one->count == 1 && one->remark && out)
        write_line(self, said, one, out);
}

void repeats_write_folded(const repeats *self, text *out) {
    list_each (said, &self->places, chorus, link)
        for (const refrain *one = said->refrains; one <= said->refrains + REPEATS_PER_PLACE; one++)
            if (one->count > (one->remark ? 1 : 0))
                write_line(self, said, one, out);
}

uint64_t repeats_write_all(const repeats *self, uint32_t most_lines, text *out) {
    uint64_t covered = 0;
    list_each (said, &self->places, chorus, link)
        for (size_t i = 0; i <= REPEATS_PER_PLACE && said->refrains[i].count && most_lines; i++) {
            write_line(self, said, &said->refrains[i], out);
            covered += said->refrains[i].count;
            most_lines--;
        }
    return covered;
}

void repeats_free(repeats *self) {
    map_free(&self->by_place);
    arena_free(&self->store);
}
