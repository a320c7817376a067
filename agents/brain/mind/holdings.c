#include "agents/brain/mind/holdings.h"

#include "agents/brain/clips/garbage.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/weighing.h"
#include "runtime/system.h"

/* The node's memory is read each time that an engine has grown by about this much. */
enum { GAUGE_BYTES = 256 << 10, GAUGE_BYTES_WHEN_SHORT = 32 << 10 };
/* Past `node-memory`, what an NPC may keep is halved with each further 128th, down to the least. */
enum { HALVINGS = 10, STEPS_IN_NODE_MEMORY = 128 };
/* An NPC that has no room is weighed again after a second, and one more for each this many. */
enum { BYTES_PER_SECOND_OF_WAIT = 1 << 20 };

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
    self->items_weighed = self->fact_count + self->goal_count;
    self->room = room_after_weighing(self);
}

/* The steps grow with the engine, or weighing all of its NPCs would take quadratic time. */
static void plan_audit(mind *self) {
    int64_t now = engine_bytes(self->engine), least = limit_of(self) / 8;
    self->audit_at = now + (now / 4 > least ? now / 4 : least);
}

static int64_t gauge_step(const mind *self) {
    bool is_short = self->shop->resident_bytes > quotas_node_bytes(self->quotas);
    return is_short ? GAUGE_BYTES_WHEN_SHORT : GAUGE_BYTES;
}

/* Even steps would fall to the same NPC each time, where all grow alike. */
static void plan_gauging(mind *self) {
    int64_t now = engine_bytes(self->engine), step = gauge_step(self);
    self->shop->gauge_at = now + step / 2 + (int64_t)(hash_mix(0, (uint64_t)now) >> 1) % step;
}

void holdings_begin(mind *self) {
    note_weight(self, 0);
    plan_audit(self);
    if (!self->shop->gauge_at)
        plan_gauging(self);
}

void holdings_give_back(mind *self) {
    EnvReleaseMem(self->engine->env, -1);
    plan_gauging(self);
}

static bool fits(const mind *self, const term *content) {
    int64_t offered = room_after_weighing(self) - self->room;
    return self->weight + offered <=
           limit_of(self) / 4 * (content->size > SMALL_CONTENT_BYTES ? 2 : 3);
}

static bool may_have_shrunk(const mind *self) {
    return self->fact_count + self->goal_count < self->items_weighed - self->items_weighed / 8 ||
           self->now - self->weighed_at >=
               (1 + self->weight / BYTES_PER_SECOND_OF_WAIT) * GAME_SECOND;
}

bool holdings_admit_slowly(mind *self, const term *content) {
    bool is_outdated = room_after_weighing(self) - self->room > intake_between_weighings(self) ||
                       (!fits(self, content) && may_have_shrunk(self));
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

static weight weigh(mind *self) {
    weight total = mind_weigh(self);
    note_weight(self, total.bytes);
    if (!self->program->is_shared)
        weigh_own_engine(self, &total);
    return total;
}

static void add_size(text *out, int64_t bytes) {
    bool is_large = bytes >> 20;
    text_format(out, "%lld %s", (long long)(bytes >> (is_large ? 20 : 10)),
                is_large ? "MiB" : "KiB");
}

/* Takes `why`. */
static void stop(mind *self, text *why, const holding *heaviest) {
    const rulebook *book = self->program->book;
    source_place place = place_of(book, heaviest);
    if (!place.line && book->constructs.count)
        place = vec_last(&book->constructs)->source->place;
    text_add(why, ", with ");
    add_size(why, heaviest->bytes);
    engine_halt(self->engine, HALT_RUNAWAY, "%s in %s%s%s", why->chars, heaviest->sort,
                heaviest->name ? " " : "", heaviest->name ? heaviest->name : "");
    text_free(why);
    voice_end_halt(self, place);
}

void holdings_audit(mind *self) {
    if (mind_must_end(self))
        return;
    weight total = weigh(self);
    text why = {0};
    plan_audit(self);
    if (total.bytes <= limit_of(self))
        return;
    text_format(&why, "it keeps over %u MiB, the limit 'memory'", self->quotas->memory);
    stop(self, &why, &total.heaviest);
}

/* The most that a growing NPC may keep, or 0 if the node is not short. What the stopped ones have
 * freed stays with the process, so until the last halving it is short only while it grows. */
static int64_t find_ration(mind *self) {
    int64_t most = quotas_node_bytes(self->quotas), taken = resident_memory();
    bool has_risen = taken > self->shop->resident_bytes;
    self->shop->resident_bytes = taken;
    if (taken <= most)
        return 0;
    int64_t steps = (taken - most) * STEPS_IN_NODE_MEMORY / most;
    if (steps >= HALVINGS)
        return QUOTAS_LEAST_RATION;
    return has_risen ? (int64_t)QUOTAS_LEAST_RATION << (HALVINGS - steps) : 0;
}

/* The engine's growth is laid to whoever has the turn, which on the whole is fair. Before an NPC is
 * stopped, the scales must bear that out. */
void holdings_gauge(mind *self) {
    int64_t grown = engine_bytes(self->engine) - self->shop->gauge_at + gauge_step(self);
    int64_t ration = find_ration(self), before = self->weight_when_short;
    plan_gauging(self);
    if (!ration || mind_must_end(self) || (self->growth_when_short += grown) < before / 64)
        return;
    weight total = weigh(self);
    bool is_growing =
        before ? total.bytes > before + before / 64 : self->growth_when_short >= total.bytes / 4;
    if (is_growing || !before)
        self->weight_when_short = total.bytes;
    self->growth_when_short = 0;
    if (!is_growing || total.bytes <= ration)
        return;
    text why = {0};
    text_format(&why, "the node takes over %u MiB, the limit 'node-memory', and it has grown to ",
                self->quotas->node_memory);
    add_size(&why, total.bytes);
    stop(self, &why, &total.heaviest);
}
