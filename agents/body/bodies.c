/* A body's life as an agent: its birth, its mail and its end. */
#include <string.h>

#include "agents/body/scripts.h"
#include "runtime/b2b.h"
#include "runtime/base/prefetch.h"
#include "runtime/linda.h"
#include "runtime/names.h"
#include "runtime/node_saving.h"

body *body_create(bodies *all, const char *npc, const char *kind, const vocabulary *words) {
    body *self = memory_new(body);
    self->npc = memory_copy_string(npc);
    self->kind = memory_copy_string(kind);
    self->all = all;
    self->words = words;
    self->alarm = GAME_NEVER;
    self->detail.level = FULL_DETAIL;
    return self;
}

void body_free(body *self) {
    free((char *)self->npc);
    free(self->kind);
    free(self->senses);
    free(self->script_memory);
    detail_forget_pose(self);
    free(self);
}

static void withdraw(body *self) {
    actions_cancel_all(self);
    body_leave_world(self);
    locator_forget(self->all, self->npc);
    unsaved_strike(&self->all->leavers, self->number, &(unsaved_mark){0});
    map_remove_named(&self->all->by_npc, self);
    list_remove(&self->all->members, &self->link);
}

void body_end(body *self) {
    withdraw(self);
    agent_end(&self->agent);
}

static void enrol(body *self) {
    text master = {0};
    self->brain = node_find(self->all->home,
                            self->is_figure ? name_of_body(self->npc, false, &master) : self->npc);
    text_free(&master);
    self->number = ++self->all->enrolments;
    map_add_named(&self->all->by_npc, self);
    list_append(&self->all->members, &self->link);
}

static bool is_from_brain(body *self, const acl_message *message) {
    if (self->is_figure)
        return b2b_is_body_of(message->sender_name, self->npc);
    if (agent_id_equal(self->brain, (agent_id){0}) && strcmp(message->sender_name, self->npc) == 0)
        self->brain = message->sender;
    return agent_id_equal(message->sender, self->brain);
}

void body_turn_away(agent *self, const acl_message *message, acl_performative answer) {
    bool wants_answer = !message->is_reply && message->performative != ACL_CANCEL &&
                        message->performative != ACL_NOT_UNDERSTOOD &&
                        !term_is(message->content, B2B_ENDED);
    if (!wants_answer)
        return;
    acl_message reply = acl_reply(message, answer, NULL);
    agent_send(self, &reply);
}

/* False once the NPC has ended. */
static bool read_message(body *self, const acl_message *message) {
    acl_performative act = message->performative;
    bool is_b2b = message->ontology == ONTOLOGY_B2B;
    if (!is_from_brain(self, message))
        body_turn_away(&self->agent, message, ACL_REFUSE);
    else if (is_b2b && act == ACL_REQUEST && message->content)
        actions_start(self, message);
    else if (is_b2b && act == ACL_CANCEL)
        actions_cancel(self, message->conversation);
    else if (is_b2b && act == ACL_INFORM && term_is(message->content, B2B_ENDED))
        return false;
    else if (!detail_pass_on(self, message) && !asks_pass_on(self, message))
        body_turn_away(&self->agent, message, ACL_NOT_UNDERSTOOD);
    return true;
}

static void body_turn(body *self, const acl_message *mail, game_time now) {
    for (; mail; mail = mail->next) {
        if (!read_message(self, mail)) {
            self->stop_reason =
                mail->content->count ? term_text(term_children(mail->content)) : NULL;
            body_end(self);
            return;
        }
    }
    if (self->alarm <= now)
        actions_attend(self, now);
}

bool body_join_node(body *self) {
    text name = {0};
    name_of_body(self->npc, self->is_figure, &name);
    bool joined = node_add_agent(self->all->home, self->all->pool, &self->agent, name.chars);
    text_free(&name);
    if (joined)
        enrol(self);
    return joined;
}

static void name_the_unnamed(void *argument) {
    bodies *all = argument;
    vec_each (waiting, &all->unnamed)
        if (body_join_node(*waiting))
            body_enter_world(*waiting);
        else
            body_free(*waiting);
    all->unnamed.count = 0;
}

static void member_turn(agent *member, const acl_message *mail, game_time now) {
    body *self = container_of(member, body, agent);
    bodies *all = self->all;
    if (self != &all->clock) {
        body_turn(self, mail, now);
        return;
    }
    if (all->unnamed.count)
        agent_defer(member, name_the_unnamed, all);
    for (; mail; mail = mail->next)
        locator_hear(all, mail);
    engines_step(all, now);
    scripts_step(all, now);
    if (all->patience_due <= now)
        actions_lose_patience(all, now);
    locator_flush(all);
}

static void member_release(agent *member) {
    body *self = container_of(member, body, agent);
    if (self != &self->all->clock)
        body_free(self);
}

static const action *first_action(const agent *member) {
    return list_item(container_of(member, body, agent)->actions.first, action, link);
}

static void member_prefetch(const agent *next, const agent *later, const agent *last) {
    body_prefetch(container_of(last, body, agent));
    if (!later->first_mail) /* its alarm has rung */
        prefetch_bytes(first_action(later), sizeof(action));
    if (!next->first_mail && first_action(next))
        prefetch_bytes(first_action(next)->course, sizeof(course));
    prefetch_line(container_of(later, body, agent)->actor);
    prefetch_bytes(later->first_mail, sizeof(acl_message) + CACHE_LINE);
}

bodies *bodies_create(node *home, bool tells_positions) {
    static const agent_class members = {member_turn, member_release};
    bodies *all = memory_new(bodies);
    all->home = home;
    all->pool = node_add_pool(home, &members);
    pool_prefetch_with(all->pool, member_prefetch);
    all->clock.all = all;
    all->scripts_due = all->patience_due = GAME_NEVER;
    all->script_period = GAME_SECOND / 10;
    node_add_agent(home, all->pool, &all->clock.agent,
                   tells_positions ? LINDA_LOCATOR : "bodies.own-clock");
    return all;
}

/* A body learns of its NPC's end a round late, and by then a new NPC may have the name. */
static void reuse(body *self, const char *kind, const vocabulary *words) {
    agent_touch(&self->agent);
    withdraw(self);
    free(self->kind);
    self->kind = memory_copy_string(kind);
    free(self->senses);
    self->senses = NULL;
    self->words = words;
    detail_forget_pose(self);
    self->detail = (body_level){.level = FULL_DETAIL};
    enrol(self);
    body_enter_world(self);
}

void body_give(bodies *all, const char *npc, const char *kind, const vocabulary *words,
               bool is_figure) {
    body *self = map_find_named(&all->by_npc, npc);
    if (self) {
        reuse(self, kind, words);
        return;
    }
    self = body_create(all, npc, kind, words);
    self->is_figure = is_figure;
    if (body_join_node(self)) {
        body_enter_world(self);
    } else {
        vec_push(&all->unnamed, self);
        agent_continue(&all->clock.agent);
    }
}

void bodies_embody(void *context, const char *npc, const char *kind, const vocabulary *words) {
    body_give(context, npc, kind, words, false);
}

void bodies_relearn(bodies *all) {
    list_each (each, &all->members, body, link) {
        actions_relearn(each);
        detail_show_afresh(each);
    }
    list_each (each, &all->members, body, link) {
        if (!each->script)
            continue;
        script_remember(each);
        scripts_cancel(each, each->script->action);
        script_resume(each);
    }
    list_each (each, &all->members, body, link)
        if (each->world && each->world->def.relearn)
            each->world->def.relearn(each->world->def.context, each->actor);
    percepts_flush(all);
}

void bodies_destroy(bodies *all) {
    if (!all)
        return;
    vec_each (waiting, &all->unnamed)
        body_free(*waiting);
    vec_free(&all->unnamed);
    scripts_free(all);
    actions_free(all);
    engines_free(all);
    percepts_free(&all->stage);
    term_builder_free(&all->locator.changes);
    term_builder_free(&all->scratch);
    unsaved_free(&all->leavers);
    map_free(&all->by_npc);
    map_free(&all->relays);
    free(all);
}

const char *body_npc(const body *self) {
    return self->npc;
}

const char *body_kind(const body *self) {
    return self->kind;
}

void *body_actor(const body *self) {
    return self->actor;
}

const char *body_stop_reason(const body *self) {
    return self->stop_reason;
}

void body_despawn(body *self) {
    term_builder *out = &self->all->scratch;
    percepts_flush(self->all);
    term_begin(out);
    term_open(out, B2B_DESPAWN);
    term_close(out);
    body_tell_brain(self, (acl_message){.performative = ACL_REQUEST, .content = term_built(out)});
}
