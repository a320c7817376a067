/* Actions in flight. Each ends exactly once, by `end`, and only then does anyone hear of it: so
 * no engine gets two cancels, no brain two results, and a callback may end other actions. */
#include <string.h>

#include "agents/body/scripts.h"
#include "runtime/base/prefetch.h"

#define ESTIMATE_ALLOWANCE 1.5

/* Actions begin, and mostly end, in the order of their ids, so each four share a cache line. */
static uint64_t hash_of(action_id id) {
    return hash_mix(0, id / 4) * 4 + id % 4;
}

static const map_entry *home_of(const bodies *all, action_id id) {
    return &all->actions.entries[hash_of(id) & (all->actions.capacity - 1)];
}

static void set_alarm(body *self) {
    game_time first = GAME_NEVER;
    list_each (each, &self->actions, action, link)
        if (each->limit < first)
            first = each->limit;
    if (first != self->alarm)
        agent_wake_at(&self->agent, first);
    self->alarm = first;
}

static void set_limit(action *self, game_time limit) {
    body *owner = self->owner;
    bool was_first = self->limit == owner->alarm;
    self->limit = limit;
    if (limit < owner->alarm) {
        owner->alarm = limit;
        agent_wake_at(&owner->agent, limit);
    } else if (was_first && owner->alarm != GAME_NEVER) {
        set_alarm(owner);
    }
}

static action end(action *self) {
    bodies *all = self->owner->all;
    set_limit(self, GAME_NEVER);
    map_remove(&all->actions, hash_of(self->id), self);
    list_remove(&self->owner->actions, &self->link);
    list_insert(&all->spare_actions, NULL, &self->link);
    return *self;
}

static void answer(body *self, uint64_t conversation, acl_performative act, const term *content) {
    body_tell_brain(self, (acl_message){.performative = act,
                                        .conversation = conversation,
                                        .is_reply = true,
                                        .content = content});
}

static void answer_failure(body *self, uint64_t conversation, const char *reason) {
    term_builder *out = &self->all->scratch;
    percepts_flush(self->all);
    term_begin(out);
    term_add_symbol(out, reason);
    answer(self, conversation, ACL_FAILURE, term_built(out));
}

/* The brain is told only if there is a `reason`. */
static void cancel(action *self, const char *reason) {
    action ended = end(self);
    const engine *world = ended.owner->world;
    if (!scripts_cancel(ended.owner, ended.id) && world)
        world->def.cancel(world->def.context, ended.owner->actor, ended.id);
    percepts_flush(ended.owner->all);
    if (reason)
        answer_failure(ended.owner, ended.conversation, reason);
}

static bool share_a_part(const vocabulary_action *one, const vocabulary_action *other) {
    for (uint32_t i = 0; i < one->use_count; i++)
        for (uint32_t j = 0; j < other->use_count; j++)
            if (strcmp(one->uses[i], other->uses[j]) == 0)
                return true;
    return false;
}

/* Of the actions that need a part that `wanted` does, the one of the highest layer. */
static action *strongest_rival(const body *self, const vocabulary_action *wanted) {
    action *strongest = NULL;
    if (!wanted->use_count)
        return NULL;
    list_each (each, &self->actions, action, link)
        if ((!strongest || each->layer > strongest->layer) && share_a_part(each->declared, wanted))
            strongest = each;
    return strongest;
}

/* False, and nothing is cancelled, if an action of a higher layer holds one of the parts. */
static bool free_parts(body *self, const vocabulary_action *wanted, int32_t layer) {
    for (action *rival; (rival = strongest_rival(self, wanted));) {
        if (rival->layer > layer)
            return false;
        cancel(rival, "preempted");
    }
    return true;
}

static action *add(body *self, action fields, const term *frame) {
    bodies *all = self->all;
    action *fresh = list_item(all->spare_actions.first, action, link);
    if (fresh)
        list_remove(&all->spare_actions, &fresh->link);
    else
        fresh = memory_new(action);
    fields.frame = fresh->frame;
    fields.owner = self;
    fields.limit = GAME_NEVER;
    *fresh = fields;
    text_cut(&fresh->frame, 0);
    text_add_bytes(&fresh->frame, (const char *)frame, frame->size);
    list_append(&self->actions, &fresh->link);
    prefetch_bytes(list_item(all->spare_actions.first, action, link), sizeof(action));
    map_add(&all->actions, hash_of(fresh->id), fresh);
    prefetch_line(home_of(all, fresh->id + 8));
    return fresh;
}

static action_id begin(body *self, const vocabulary_action *declared, const acl_message *request,
                       game_time now) {
    action *fresh = add(self,
                        (action){.id = ++self->all->last_action,
                                 .declared = declared,
                                 .conversation = request->conversation,
                                 .layer = request->layer},
                        request->content);
    if (declared->timeout > 0)
        set_limit(fresh, game_time_after(now, declared->timeout));
    return fresh->id;
}

void actions_start(body *self, const acl_message *request, game_time now) {
    engine *world = self->world;
    if (!world) {
        answer_failure(self, request->conversation, REASON_DISCONNECTED);
        return;
    }
    const char *name = term_text(request->content);
    const engine_skill *skill = vocabulary_find(&world->skills, name, &world->last_skill);
    const vocabulary_action *declared =
        vocabulary_find(&self->words->actions, name, &world->last_action);
    bool is_own = declared && !skill && scripts_can_do(world, request->content);
    if ((!skill && !is_own) || !declared) {
        answer_failure(self, request->conversation, "unsupported");
    } else if (!free_parts(self, declared, request->layer)) {
        answer_failure(self, request->conversation, "preempted");
    } else if (is_own) {
        scripts_start(self, begin(self, declared, request, now), request->content);
    } else {
        engine_action order = {begin(self, declared, request, now), skill->index, request->content};
        world->def.start(world->def.context, self->actor, &order);
        percepts_flush(self->all);
    }
}

void actions_take_up(body *self, const action *saved, const term *frame) {
    action fields = *saved;
    fields.declared = map_find_named(&self->words->actions, term_text(frame));
    if (fields.declared)
        set_limit(add(self, fields, frame), saved->limit);
    else
        answer_failure(self, saved->conversation, "unsupported");
}

/* One that is no longer declared is about to be called off by the brain. */
void actions_relearn(body *self) {
    static const vocabulary_action undeclared = {.name = ""};
    list_each (each, &self->actions, action, link) {
        each->declared = map_find_named(&self->words->actions, term_text(action_frame(each)));
        each->declared = each->declared ? each->declared : &undeclared;
    }
}

void actions_issue_again(body *self) {
    VEC(acl_message) requests = {0};
    list_each (each, &self->actions, action, link) {
        vec_push(&requests, (acl_message){.conversation = each->conversation,
                                          .layer = each->layer,
                                          .content = term_copy(action_frame(each))});
        end(each);
    }
    vec_each (request, &requests) {
        actions_start(self, request, node_now(self->all->home));
        free((term *)request->content);
    }
    vec_free(&requests);
}

void actions_cancel(body *self, uint64_t conversation) {
    list_each (each, &self->actions, action, link) {
        if (each->conversation == conversation) {
            cancel(each, NULL);
            return;
        }
    }
}

static action *first_overdue(const body *self, game_time now) {
    list_each (each, &self->actions, action, link)
        if (each->limit <= now)
            return each;
    return NULL;
}

void actions_time_out(body *self, game_time now) {
    for (action *overdue; (overdue = first_overdue(self, now));)
        cancel(overdue, "timeout");
}

void actions_cancel_all(body *self) {
    while (self->actions.first)
        cancel(list_item(self->actions.first, action, link), NULL);
}

void actions_fail_all(body *self, const char *reason) {
    if (self->script)
        scripts_cancel(self, self->script->action);
    if (self->unplaced_script)
        scripts_cancel(self, self->unplaced_script);
    list_each (each, &self->actions, action, link)
        answer_failure(self, end(each).conversation, reason);
}

static void action_free(action *self) {
    text_free(&self->frame);
    free(self);
}

void actions_free(bodies *all) {
    action *in_flight = NULL;
    map_each (in_flight, &all->actions)
        action_free(in_flight);
    map_free(&all->actions);
    list_each (spare, &all->spare_actions, action, link)
        action_free(spare);
}

static action *find(const engine *self, action_id id) {
    action *found = NULL;
    map_each_match (found, &self->all->actions, hash_of(id))
        if (found->id == id)
            return found->owner->world == self ? found : NULL;
    return NULL;
}

bool engine_awaits(const engine *self, action_id id) {
    return find(self, id) != NULL;
}

void engine_prefetch_action(const engine *self, action_id id, bool is_near) {
    if (!self->all->actions.count)
        return;
    const map_entry *home = home_of(self->all, id);
    if (is_near)
        prefetch_bytes(home->value, sizeof(action));
    else
        prefetch_line(home);
}

body *engine_performer(const engine *self, action_id id) {
    const action *found = find(self, id);
    return found ? found->owner : NULL;
}

void engine_succeed(engine *self, action_id id, const term *value) {
    action *found = find(self, id);
    if (!found)
        return;
    action ended = end(found);
    percepts_flush(self->all);
    answer(ended.owner, ended.conversation, ACL_INFORM, value);
}

void engine_fail(engine *self, action_id id, const char *reason) {
    action *found = find(self, id);
    if (!found)
        return;
    action ended = end(found);
    answer_failure(ended.owner, ended.conversation, reason);
}

void engine_estimate(engine *self, action_id id, double seconds) {
    action *found = find(self, id);
    if (found)
        set_limit(found, game_time_after(engine_now(self), seconds * ESTIMATE_ALLOWANCE));
}
