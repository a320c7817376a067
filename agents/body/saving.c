/* The bodies' records. An engine saves its own world, or is given the actions again. */
#include "agents/body/relay_saving.h"
#include "agents/body/scripts.h"
#include "runtime/node_saving.h"
#include "runtime/platform/resuming.h"

static void save_action(const action *self, record_writer *out) {
    record_open(out, NULL, "action");
    record_put_bits(out, "number", self->id);
    record_put_term(out, "frame", action_request(self));
    record_put_bits(out, "conversation", self->conversation);
    record_put_time(out, "limit", self->limit);
    record_put_time(out, "patience", self->patience);
    record_put_integer(out, "layer", self->layer);
    if (self->course)
        course_save(self->course, out);
    record_close(out);
}

static void save_body(const body *self, const char *record, record_writer *out) {
    record_begin(out, record);
    record_put_bits(out, "number", self->number);
    record_put_text(out, "npc", self->npc);
    record_put_text(out, "kind", self->kind);
    record_put_agent(out, "brain", self->brain);
    record_put_flag(out, "is-figure", self->is_figure);
    script_save(self, out);
    detail_save(self, out);
    record_open_list(out, "actions");
    list_each (each, &self->actions, action, link)
        save_action(each, out);
    record_close(out);
    record_end(out);
}

/* The batch is still open, so a copy of it is closed. */
static void save_changes(const term_builder *changes, record_writer *out) {
    const char *end = changes->bytes + changes->used;
    record_open_list(out, "changes");
    for (const term *each = term_children(term_built(changes)); (const char *)each < end;
         each = term_after(each))
        record_put_term(out, NULL, each);
    record_close(out);
}

static uint64_t fingerprint_action(uint64_t print, const action *self) {
    print = hash_mix(print, hash_bytes(self, sizeof *self));
    return self->course ? hash_mix(print, hash_bytes(self->course, sizeof(course))) : print;
}

/* Engines change bodies in many ways, and outside their turns. So a body's memory is compared,
 * which takes a small part of the time that writing it would. */
static uint64_t fingerprint(const body *self) {
    const engine_def *def = self->world ? &self->world->def : NULL;
    engine_pose pose = {0};
    uint64_t print = hash_bytes(self, offsetof(body, fingerprint));
    print = hash_mix(print, node_has(self->all->home, self->brain));
    list_each (each, &self->actions, action, link)
        print = fingerprint_action(print, each);
    if (self->senses)
        print = hash_mix(print, term_hash(self->senses));
    if (self->script_memory)
        print = hash_mix(print, term_hash(self->script_memory));
    if (self->detail.saved_pose)
        pose = *self->detail.saved_pose;
    else if (self->detail.level == FULL_DETAIL || !def || !def->pose ||
             !def->pose(def->context, self->actor, &pose))
        return print;
    return hash_mix(print, hash_bytes(&pose, sizeof pose));
}

bool bodies_have_changed(const bodies *all) {
    return pool_has_changed(all->pool);
}

static void save_the_rest(bodies *all, record_writer *out) {
    record_begin(out, "bodies");
    record_put_bits(out, "last-action", all->last_action);
    if (all->scripts_due != GAME_NEVER)
        record_put_time(out, "scripts-due", all->scripts_due);
    record_put_time(out, "patience-due", all->patience_due);
    if (all->locator.is_wanted)
        record_put_conversation(out, "locating-for", &all->locator.subscription);
    if (all->locator.changes.depth)
        save_changes(&all->locator.changes, out);
    record_end(out);
    vec_each (waiting, &all->unnamed)
        save_body(*waiting, "unnamed-body", out);
    if (out->is_kept_up)
        unsaved_restart(&all->leavers, all->enrolments);
}

void bodies_save(bodies *all, record_writer *out) {
    out->subject = all->clock.agent.id;
    list_each (member, &all->members, body, link) {
        if (out->is_kept_up)
            member->fingerprint = fingerprint(member);
        save_body(member, "body", out);
    }
    save_the_rest(all, out);
    relays_save(all, out);
}

void bodies_save_changes(bodies *all, record_writer *out) {
    out->subject = all->clock.agent.id;
    record_forget_all_but(out, (const char *[]){"body", "relay", NULL});
    unsaved_forget(&all->leavers, "body", out);
    list_each (member, &all->members, body, link) {
        if (!fingerprint_renew(&member->fingerprint, fingerprint(member)) && !member->script)
            continue;
        record_instead(out);
        save_body(member, "body", out);
    }
    save_the_rest(all, out);
}

/* NULL if its kind has gone. */
static body *read_body(bodies *all, record_reader *in, const term *saved, vocabulary_finder *find,
                       void *context) {
    const char *npc = record_text(in, saved, "npc"), *kind = record_text(in, saved, "kind");
    const vocabulary *words = find(context, kind);
    body *made = words ? body_create(all, npc, kind, words) : NULL;
    if (made)
        made->is_figure = record_flag(in, saved, "is-figure");
    return made;
}

void bodies_restore_agents(bodies *all, record_reader *in, const record_set *saved,
                           vocabulary_finder *find, void *context) {
    record_each (record, in, saved, "body") {
        body *member = read_body(all, in, *record, find, context);
        if (member && !body_join_node(member)) {
            record_fault(in, "'%s' has two bodies", member->npc);
            body_free(member);
        }
    }
    record_each (record, in, saved, "unnamed-body") {
        body *waiting = read_body(all, in, *record, find, context);
        if (waiting)
            vec_push(&all->unnamed, waiting);
    }
    if (all->abroad.platform && platform_has_kept_ties(all->abroad.platform))
        relays_restore(all, in, saved);
}

static void restore_action(body *self, record_reader *in, const term *saved) {
    action fields = {.id = record_bits(in, saved, "number"),
                     .conversation = record_bits(in, saved, "conversation"),
                     .limit = record_time(in, saved, "limit"),
                     .patience = record_time(in, saved, "patience"),
                     .layer = (int32_t)record_integer(in, saved, "layer", INT32_MIN, INT32_MAX)};
    const term *frame = record_term(in, saved, "frame");
    if (fields.id > self->all->last_action) {
        record_fault(in, "an action of '%s' has yet to be issued", self->npc);
        return;
    }
    fields.course = course_restore(in, saved);
    actions_take_up(self, &fields, frame);
}

static void restore_locator(locator *self, record_reader *in, const term *saved) {
    self->is_wanted = record_optional_term(saved, "locating-for") != NULL;
    self->subscription = record_conversation(in, saved, "locating-for");
    if (!record_optional_term(saved, "changes"))
        return;
    term_begin(&self->changes);
    term_open_list(&self->changes);
    term_each (change, record_list(in, saved, "changes"))
        term_add(&self->changes, change);
}

void bodies_restore(bodies *all, record_reader *in, const record_set *saved) {
    const term *whole = record_single(in, saved, "bodies");
    all->last_action = (action_id)record_integer(in, whole, "last-action", 0, INT64_MAX);
    all->patience_due = record_time(in, whole, "patience-due");
    restore_locator(&all->locator, in, whole);
    if (record_optional_term(whole, "scripts-due"))
        all->scripts_due = record_time(in, whole, "scripts-due");
    record_each (record, in, saved, "body") {
        body *member = map_find_named(&all->by_npc, record_text(in, *record, "npc"));
        if (!member)
            continue;
        member->brain = record_agent(in, *record, "brain");
        script_restore(member, *record);
        detail_restore(member, in, *record);
        term_each (each, record_list(in, *record, "actions"))
            restore_action(member, in, each);
    }
    if (all->patience_due != GAME_NEVER)
        engines_set_clock(all);
}

body *engine_reclaim(engine *self, const char *npc, void *actor) {
    body *found = map_find_named(&self->all->by_npc, npc);
    if (!found || found->world)
        return NULL;
    found->world = self;
    found->actor = actor;
    detail_forget_pose(found);
    observers_welcome(found, true);
    return found;
}

/* By the first round every node has said which NPCs it has. */
static void end_orphans(void *context) {
    bodies *all = context;
    list_each (member, &all->members, body, link)
        if (!node_is_resident(all->home, member->brain) &&
            !platform_find_npc(all->abroad.platform, member->npc, &(npc_address){0}))
            body_end(member);
}

/* The brains on other nodes have given up their actions, and may have ended. */
static void catch_up_with_platform(bodies *all) {
    list_each (member, &all->members, body, link)
        if (!node_is_resident(all->home, member->brain))
            actions_cancel_all(member);
    node_when_on_time(all->home, end_orphans, all);
}

void bodies_offer_all(bodies *all) {
    if (all->abroad.platform && !platform_has_kept_ties(all->abroad.platform))
        catch_up_with_platform(all);
    list_each (member, &all->members, body, link) {
        if (member->world)
            script_resume(member);
        body_enter_world(member);
    }
}

uint64_t bodies_count_actions(const bodies *all) {
    return all->last_action;
}

void bodies_skip_actions(bodies *all, uint64_t count) {
    all->last_action = count > all->last_action ? count : all->last_action;
}
