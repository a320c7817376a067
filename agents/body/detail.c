/* A body's level of detail: who hears of a change, and what the engine is shown. */
#include <math.h>

#include "agents/body/actions.h"
#include "runtime/spatial_saving.h"

static const term *level_term(const body *self, bool is_afresh) {
    term_builder *out = &self->all->scratch;
    term_begin(out);
    term_open(out, B2B_DETAIL);
    term_key(out, "level");
    term_add_integer(out, self->detail.level);
    if (is_afresh) {
        term_key(out, B2B_AFRESH);
        term_add_symbol(out, "TRUE");
    }
    term_close(out);
    return term_built(out);
}

static void tell_brain(body *self, bool is_afresh) {
    percepts_flush(self->all);
    body_tell_brain(self, (acl_message){ACL_REQUEST, .content = level_term(self, is_afresh)});
}

static void tell_engine(const body *self) {
    const engine_def *def = &self->world->def;
    if (def->detail)
        def->detail(def->context, self->actor, self->detail.level);
}

void detail_change(body *self, uint8_t level) {
    bool has_changed = level != self->detail.level;
    if (self->world && has_changed)
        body_catch_up(self);
    self->detail.level = level;
    self->detail.is_known = true;
    if (has_changed)
        tell_brain(self, false);
    body_add_percept(self, level_term(self, false));
    if (self->world && has_changed) {
        tell_engine(self);
        courses_follow_level(self);
    }
    percepts_flush(self->all);
}

void body_set_detail(body *self, int level) {
    self->detail.is_pinned = level != DETAIL_BY_DISTANCE;
    observers_forget(self);
    if (self->detail.is_pinned)
        detail_change(self, (uint8_t)level);
    else if (self->world)
        observers_assess(self);
}

bool bodies_set_detail(bodies *all, const char *npc, int level) {
    body *named = map_find_named(&all->by_npc, npc);
    if (named)
        body_set_detail(named, level);
    return named != NULL;
}

bool body_senses_surroundings(const body *self) {
    return body_perceives(self, "sees") || body_perceives(self, "sees-npc") ||
           body_perceives(self, "heard");
}

int body_detail(const body *self) {
    return self->detail.level;
}

static double usable(double measure) {
    return isfinite(measure) && measure > 0 ? measure : 0;
}

void body_set_abilities(body *self, body_abilities given) {
    self->detail.abilities =
        (body_abilities){usable(given.speed), usable(given.reach), usable(given.sight)};
}

void detail_show_afresh(body *self) {
    if (self->words->has_shown_beliefs && self->world && self->world->def.show)
        tell_brain(self, true);
}

void detail_enter_world(body *self) {
    const engine_def *def = &self->world->def;
    if (self->detail.level != FULL_DETAIL)
        tell_engine(self);
    if (self->detail.saved_pose && def->place)
        def->place(def->context, self->actor, self->detail.saved_pose);
    detail_forget_pose(self);
    detail_show_afresh(self);
}

void detail_forget_pose(body *self) {
    free(self->detail.saved_pose);
    self->detail.saved_pose = NULL;
}

void detail_lose_world(body *self) {
    self->detail.is_pinned = false;
    self->detail.place_among_observed = 0;
    if (self->detail.level != FULL_DETAIL)
        detail_change(self, FULL_DETAIL);
}

bool detail_pass_on(body *self, const acl_message *message) {
    const term *shown = message->content;
    if (message->is_reply || message->ontology != ONTOLOGY_B2B ||
        !term_is(shown, B2B_REPLACE_ALL) || !shown->count)
        return false;
    const vocabulary_belief *belief =
        map_find_named(&self->words->beliefs, term_text(term_children(shown)));
    if (belief && belief->shown_from <= self->detail.level && self->world && self->world->def.show)
        self->world->def.show(self->world->def.context, self->actor, shown);
    return true;
}

void pose_save(const engine_pose *self, const char *key, record_writer *out) {
    record_open(out, key, "pose");
    record_put_vector(out, "at", self->at);
    record_put_real(out, "heading", self->heading);
    record_close(out);
}

bool pose_restore(record_reader *in, const term *from, const char *key, engine_pose *out) {
    const term *saved = record_optional_term(from, key);
    if (!saved)
        return false;
    *out = (engine_pose){record_vector(in, saved, "at"), record_real(in, saved, "heading")};
    return isfinite(out->heading) || record_fault(in, "a pose has no valid heading");
}

/* An engine does not know where a far body has gone, so its own save cannot say. */
void detail_save(const body *self, record_writer *out) {
    const body_level *own = &self->detail;
    const engine_def *def = self->world ? &self->world->def : NULL;
    engine_pose pose;
    record_put_integer(out, "remoteness", FULL_DETAIL - own->level);
    record_put_flag(out, "is-level-pinned", own->is_pinned);
    record_put_flag(out, "is-level-known", own->is_known);
    record_put_real(out, "speed", own->abilities.speed);
    record_put_real(out, "reach", own->abilities.reach);
    record_put_real(out, "sight", own->abilities.sight);
    if (own->saved_pose)
        pose_save(own->saved_pose, "pose", out);
    else if (own->level < FULL_DETAIL && def && def->pose &&
             def->pose(def->context, self->actor, &pose))
        pose_save(&pose, "pose", out);
}

void detail_restore(body *self, record_reader *in, const term *saved) {
    body_level *own = &self->detail;
    engine_pose pose;
    own->level = (uint8_t)(FULL_DETAIL - record_integer(in, saved, "remoteness", 0, FULL_DETAIL));
    own->is_pinned = record_flag(in, saved, "is-level-pinned");
    own->is_known = record_flag(in, saved, "is-level-known");
    body_set_abilities(self, (body_abilities){record_real(in, saved, "speed"),
                                              record_real(in, saved, "reach"),
                                              record_real(in, saved, "sight")});
    detail_forget_pose(self);
    if (!pose_restore(in, saved, "pose", &pose))
        return;
    own->saved_pose = memory_new(engine_pose);
    *own->saved_pose = pose;
}
