/* An engine's requests and queries, from their checking to their one reply. */
#include <inttypes.h>

#include "bridge/protocol/state.h"

typedef struct {
    int64_t id;      /* the engine's */
    uint64_t ticket; /* ours, which is never used again */
    puppet *asked;
    bool is_query, is_sent;
    list_link in_puppet;
} ask;

static ask *find_by_id(const guest *self, int64_t id) {
    ask *found;
    map_each_match (found, &self->asks_by_id, hash_mix(0, (uint64_t)id))
        if (found->id == id)
            break;
    return found;
}

static ask *find_by_ticket(const guest *self, uint64_t ticket) {
    ask *found;
    map_each_match (found, &self->hub->asks_by_ticket, hash_mix(0, ticket))
        if (found->ticket == ticket)
            break;
    return found;
}

static void post_reply(guest *self, puppet *asked, int64_t id, const char *key, const term *content,
                       const char *reason) {
    term_builder *out = &self->out.scratch;
    term_begin(out);
    term_open(out, "");
    term_key(out, "ok");
    term_add_symbol(out, reason ? "FALSE" : "TRUE");
    term_key(out, reason ? "reason" : key);
    if (content)
        term_add(out, content);
    else
        term_add_symbol(out, reason ? reason : "TRUE");
    term_close(out);
    outbox_post(self, NOTICE_REPLY, asked, id, term_built(out));
}

/* It has failed if there is a `reason`. */
static void conclude(ask *self, const term *content, const char *reason) {
    guest *owner = self->asked->owner;
    post_reply(owner, self->asked, self->id, self->is_query ? "facts" : "value", content, reason);
    map_remove(&owner->asks_by_id, hash_mix(0, (uint64_t)self->id), self);
    map_remove(&owner->hub->asks_by_ticket, hash_mix(0, self->ticket), self);
    list_remove(&self->asked->asks, &self->in_puppet);
    free(self);
}

static void give_up(ask *self, const char *reason) {
    if (self->is_sent && self->asked->body)
        body_ask(self->asked->body, self->ticket, ACL_CANCEL, NULL);
    conclude(self, NULL, reason);
}

void ask_reply_invalid(guest *self, int64_t id) {
    if (!find_by_id(self, id))
        post_reply(self, NULL, id, NULL, NULL, "invalid");
}

void asks_fail(puppet *asked, const char *reason) {
    list_each (each, &asked->asks, ask, in_puppet)
        give_up(each, reason);
}

void ask_send(guest *self, uint64_t ticket, const term *content) {
    ask *found = find_by_ticket(self, ticket);
    if (!found)
        return;
    found->is_sent = true;
    pose_pay(found->asked);
    body_ask(found->asked->body, ticket, found->is_query ? ACL_QUERY_REF : ACL_REQUEST, content);
}

void ask_cancel(guest *self, uint64_t ticket) {
    ask *found = find_by_ticket(self, ticket);
    if (found)
        give_up(found, "cancelled");
}

void ask_hear(void *context, void *actor, uint64_t ticket, acl_performative act,
              const term *content) {
    ask *found = find_by_ticket(context, ticket);
    if (!found || found->asked != actor || act == ACL_AGREE)
        return;
    if (act == ACL_INFORM)
        conclude(found, content, NULL);
    else
        conclude(found, NULL, content && *term_text(content) ? term_text(content) : "failed");
}

static puppet *find_asked(guest *self, int64_t id, const char *npc) {
    if (!find_by_id(self, id))
        return puppet_find(self, npc);
    guest_refuse(self, "the id %" PRId64 " still awaits its reply; choose another", id);
    return NULL;
}

static void open_ask(guest *self, puppet *asked, int64_t id, bool is_query, uint32_t content) {
    ask *opened = memory_alloc(sizeof *opened);
    *opened = (ask){id, ++self->hub->last_ticket, asked, .is_query = is_query};
    map_add(&self->asks_by_id, hash_mix(0, (uint64_t)id), opened);
    map_add(&self->hub->asks_by_ticket, hash_mix(0, opened->ticket), opened);
    list_append(&asked->asks, &opened->in_puppet);
    queue_order(self, ORDER_ASK, asked, content)->id = opened->ticket;
    if (asked->has_ended)
        conclude(opened, NULL, "unknown-agent");
}

static bool add_arguments(guest *self, const vocabulary_goal *goal, const term *arguments) {
    uint32_t count = goal->parameter_count;
    if (arguments && !json_is_array(arguments) && !json_is_object(arguments))
        return guest_refuse(self, "'args' must be an object or an array");
    if ((arguments ? arguments->count : 0) != count)
        return guest_refuse(self, "goal '%s' takes %u argument%s", goal->name, count,
                            plural(count));
    for (uint32_t i = 0; i < count; i++) {
        const term *value = json_is_array(arguments) ? term_child(arguments, i)
                                                     : term_slot(arguments, goal->parameters[i]);
        if (!value)
            return guest_refuse(self, "'args' lacks '%s'", goal->parameters[i]);
        if (!values_add(self, value, NULL))
            return false;
    }
    return true;
}

bool guest_request(guest *self, int64_t id, const char *npc, const char *goal,
                   const term *arguments) {
    uint32_t start = self->frame->terms.used;
    puppet *asked = find_asked(self, id, npc);
    if (!asked)
        return false;
    const map *goals = &asked->kind->words->goals;
    const vocabulary_goal *declared = map_find_named(goals, goal);
    suggestion nearest = {.wanted = goal};
    if (!declared)
        return guest_refuse(
            self, "no goal '%.80s'; %s", goal,
            values_advise(self, &nearest, goals, "declare it with defgoal and (public)"));
    term_open(&self->frame->terms, goal);
    if (!add_arguments(self, declared, arguments))
        return values_abandon(self, start);
    term_close(&self->frame->terms);
    open_ask(self, asked, id, false, start);
    return true;
}

bool guest_query(guest *self, int64_t id, const char *npc, const char *belief, const term *slots) {
    uint32_t start = self->frame->terms.used;
    puppet *asked = find_asked(self, id, npc);
    const vocabulary_belief *declared =
        asked ? values_find_belief(self, asked->kind, belief) : NULL;
    if (!declared)
        return false;
    term_open(&self->frame->terms, "all");
    if (!values_add_fact(self, declared, slots))
        return values_abandon(self, start);
    term_close(&self->frame->terms);
    open_ask(self, asked, id, true, start);
    return true;
}

/* Its reply may already be on the way, so an unknown id is no mistake. */
bool guest_cancel_request(guest *self, int64_t id) {
    const ask *found = find_by_id(self, id);
    if (found)
        queue_order(self, ORDER_CANCEL_ASK, NULL, NO_TERM)->id = found->ticket;
    return true;
}
