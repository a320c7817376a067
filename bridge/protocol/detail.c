/* Levels of detail: the items that set them, and what an engine is told at each. */
#include <math.h>

#include "bridge/protocol/state.h"
#include "runtime/b2b.h"

bool guest_set_detail(guest *self, const char *npc, int64_t level) {
    puppet *who = puppet_find(self, npc);
    if (who && (level < DETAIL_BY_DISTANCE || level > FULL_DETAIL))
        return guest_refuse(self,
                            "'level' must be 0, 1 or 2, or null to leave it to the observers");
    if (who)
        queue_order(self, ORDER_DETAIL, who, NO_TERM)->level = level;
    return who != NULL;
}

/* Its content is (NAME [NPC] RANGE RANGE), or (NAME) for one that has gone. */
bool guest_observe(guest *self, const engine_observer *given, bool has_gone) {
    term_builder *out = &self->frame->terms;
    const double *ranges = given->ranges;
    if (!given->name)
        return guest_refuse(self, "'observer' must be a name");
    if (!has_gone && !(ranges[0] >= ranges[1] && ranges[1] >= 0))
        return guest_refuse(self, "'ranges' must be the distances for levels 1 and 2, the wider "
                                  "first, as in [40, 12]");
    if (!has_gone && !isfinite(given->at.x + given->at.y + given->at.z))
        return guest_refuse(self, "an observer's position needs finite numbers");
    if (!has_gone && given->npc && !puppet_find(self, given->npc))
        return false;
    order *added = queue_order(self, ORDER_OBSERVE, NULL, out->used);
    memcpy(added->numbers, (double[]){given->at.x, given->at.y, given->at.z}, 3 * sizeof(double));
    term_open(out, given->name);
    for (size_t i = 0; !has_gone && i < FULL_DETAIL; i++)
        term_add_float(out, ranges[i]);
    if (!has_gone && given->npc)
        term_add_symbol(out, given->npc);
    term_close(out);
    return true;
}

void detail_apply_observer(guest *self, const order *given, const term *content) {
    const term *bearer = term_child(content, FULL_DETAIL);
    if (!content->count) {
        engine_forget_observer(self->link, term_text(content));
        return;
    }
    engine_observe(self->link, &(engine_observer){
                                   term_text(content),
                                   bearer ? term_text(bearer) : NULL,
                                   {given->numbers[0], given->numbers[1], given->numbers[2]},
                                   {term_child(content, 0)->real, term_child(content, 1)->real}});
}

/* The engine is not told of a level that it has set itself. */
void detail_apply_level(puppet *self, int level) {
    if (level != DETAIL_BY_DISTANCE)
        self->detail = (uint8_t)level;
    body_set_detail(self->body, level);
}

void detail_note_change(void *context, void *actor, int level) {
    puppet *self = actor;
    (void)context;
    if (level != self->detail)
        outbox_post_latest(self, NOTICE_DETAIL);
    self->detail = (uint8_t)level;
    self->pose_due = 0;
    if (level > 0)
        pose_tell_engine(self);
}

void detail_gather(void *context, vector3 centre, double radius, body_visitor *visit,
                   void *visitor) {
    guest *self = context;
    poses_find_near(self, (double[]){centre.x, centre.y, centre.z, radius});
    vec_each (hit, &self->hub->hits)
        visit(visitor, container_of(hit->point, puppet, point)->body, hit->distance_squared);
}

/* With no name, a fact is a JSON object of its slots, or an array of its fields. */
static void add_contents(term_builder *out, const term *fact, bool is_ordered) {
    if (is_ordered)
        term_open_list(out);
    else
        term_open(out, "");
    term_each (part, fact)
        term_add(out, part);
    term_close(out);
}

void detail_show(void *context, void *actor, const term *beliefs) {
    guest *self = context;
    term_builder *out = &self->out.scratch;
    const term *name = term_children(beliefs);
    term_begin(out);
    term_open(out, "");
    term_key(out, "belief");
    term_add(out, name);
    term_key(out, "facts");
    term_open_list(out);
    for (const term *fact = term_after(name); fact < term_after(beliefs); fact = term_after(fact))
        add_contents(out, fact, false);
    term_close(out);
    term_close(out);
    outbox_post(self, NOTICE_SHOWN, actor, 0, term_built(out));
}

static void add_literals(term_builder *out, const char *key, const term *literals,
                         const char *affirmed, const char *negated) {
    if (!literals)
        return;
    term_key(out, key);
    term_open_list(out);
    term_each (literal, literals) {
        const term *fact = b2b_fact_of(literal);
        bool is_ordered = fact->count && term_children(fact)->type != TERM_SLOT;
        term_open(out, "");
        term_key(out, fact == literal ? affirmed : negated);
        term_add_symbol(out, term_text(fact));
        term_key(out, is_ordered ? "fields" : "slots");
        add_contents(out, fact, is_ordered);
        term_close(out);
    }
    term_close(out);
}

static void add_seconds(term_builder *out, const char *key, double seconds) {
    term_key(out, key);
    term_add_float(out, seconds);
}

void detail_add_particulars(guest *self, const engine_particulars *given) {
    term_builder *out = &self->out.scratch;
    term_begin(out);
    term_open(out, "");
    if (!isnan(given->duration))
        add_seconds(out, "duration", given->duration);
    if (given->elapsed > 0)
        add_seconds(out, "elapsed", given->elapsed);
    if (given->rolls_back) {
        term_key(out, "rollback");
        term_add_symbol(out, "TRUE");
    }
    add_literals(out, "needs", given->needs, "holds", "lacks");
    add_literals(out, "effects", given->effects, "add", "remove");
    term_close(out);
    outbox_add_more(self, NOTICE_ACTION, term_built(out));
}

void detail_ask(void *context, void *actor, action_id id, const term *frame, double seconds) {
    guest *self = context;
    puppet *asker = actor;
    term_builder *out = &self->out.scratch;
    if (asker->is_dismissed)
        return;
    asker->last_action = id;
    outbox_post(self, NOTICE_APPROVAL, asker, (int64_t)id, frame);
    term_begin(out);
    term_open(out, "");
    add_seconds(out, "within", seconds);
    term_close(out);
    outbox_add_more(self, NOTICE_APPROVAL, term_built(out));
}

bool guest_approve(guest *self, action_id id, bool is_approved) {
    order *added = queue_order(self, ORDER_APPROVE, NULL, NO_TERM);
    added->id = id;
    added->verb = is_approved;
    return true;
}

void detail_roll_back(void *context, void *actor, action_id id) {
    outbox_post(context, NOTICE_ROLLBACK, actor, (int64_t)id, NULL);
}
