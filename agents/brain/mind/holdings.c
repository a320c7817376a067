#include "agents/brain/mind/holdings.h"

#include "agents/brain/clips/garbage.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/weighing.h"

static int64_t limit_of(const mind *self) {
    return quotas_memory_bytes(self->quotas);
}

static int64_t intake_between_weighings(const mind *self) {
    return limit_of(self) / 16;
}

/* What it can take with no further thought. */
static int64_t room_after_weighing(const mind *self) {
    int64_t left = limit_of(self) / 2 - self->weight, most = intake_between_weighings(self);
    return left < 0 ? 0 : left < most ? left : most;
}

static void note_weight(mind *self, int64_t bytes) {
    self->weight = bytes;
    self->weighed_at = self->now;
    self->room = room_after_weighing(self);
}

/* The steps grow with the engine, or weighing all of its NPCs would take quadratic time. */
static void plan_audit(mind *self) {
    int64_t now = engine_bytes(self->engine), least = limit_of(self) / 8;
    self->audit_at = now + (now / 4 > least ? now / 4 : least);
}

void holdings_begin(mind *self) {
    note_weight(self, 0);
    plan_audit(self);
}

static bool fits(const mind *self, const term *content) {
    int64_t offered = room_after_weighing(self) - self->room;
    return self->weight + offered <=
           limit_of(self) / 4 * (content->size > SMALL_CONTENT_BYTES ? 2 : 3);
}

bool holdings_admit_slowly(mind *self, const term *content) {
    bool is_outdated = room_after_weighing(self) - self->room > intake_between_weighings(self) ||
                       (!fits(self, content) && self->now - self->weighed_at >= GAME_SECOND);
    if (is_outdated) {
        note_weight(self, mind_weigh(self).bytes);
        self->room -= (int64_t)content->size * HOLDINGS_PER_MESSAGE_BYTE;
    }
    return fits(self, content);
}

static const form *find_list(const form *within, const char *head, const char *parent_head) {
    form_each (item, within) {
        if (form_has_head(item, head) && (!parent_head || form_has_head(within, parent_head)))
            return item;
        const form *found = find_list(item, head, parent_head);
        if (found)
            return found;
    }
    return NULL;
}

static const form *find_in_book(const rulebook *book, const char *head, const char *parent_head) {
    const form *found = NULL;
    for (uint32_t i = 0; !found && i < book->constructs.count; i++)
        found = find_list(book->constructs.items[i]->source, head, parent_head);
    return found;
}

static source_place place_of(const rulebook *book, const holding *heavy) {
    if (!heavy->facts)
        return heavy->place;
    const construct *declared = rulebook_find(&book->templates, heavy->name);
    const form *found = find_in_book(book, heavy->name, "assert");
    if (!found)
        found = declared ? declared->source : find_in_book(book, heavy->name, NULL);
    return found ? found->place : heavy->place;
}

/* An engine of its own also has its instances, and the constructs that it has built. */
static void weigh_own_engine(mind *self, weight *total) {
    garbage_collect(self->engine);
    EnvReleaseMem(self->engine->env, -1);
    int64_t rest = engine_bytes(self->engine) - self->shop->bytes_when_loaded - total->bytes;
    total->bytes += rest > 0 ? rest : 0;
    if (rest <= total->heaviest.bytes)
        return;
    const form *maker = find_in_book(self->program->book, "make-instance", NULL);
    maker = maker ? maker : find_in_book(self->program->book, "build", NULL);
    total->heaviest = (holding){.bytes = rest, .sort = "instances and what it has built"};
    if (maker)
        total->heaviest.place = maker->place;
}

static void stop(mind *self, const holding *heaviest) {
    const rulebook *book = self->program->book;
    source_place place = place_of(book, heaviest);
    if (!place.line && book->constructs.count)
        place = vec_last(&book->constructs)->source->place;
    engine_halt(self->engine, HALT_RUNAWAY,
                "it keeps over %u MiB, the limit 'memory', with %lld MiB in %s%s%s",
                self->quotas->memory, (long long)(heaviest->bytes >> 20), heaviest->sort,
                heaviest->name ? " " : "", heaviest->name ? heaviest->name : "");
    voice_end_halt(self, place);
}

void holdings_audit(mind *self) {
    if (mind_must_end(self))
        return;
    weight total = mind_weigh(self);
    note_weight(self, total.bytes);
    if (!self->program->is_shared)
        weigh_own_engine(self, &total);
    plan_audit(self);
    if (total.bytes > limit_of(self))
        stop(self, &total.heaviest);
}
