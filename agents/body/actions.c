/* Actions in flight. Each ends exactly once, by `end`, and only then does anyone hear of it: so
 * no engine gets two cancels, no brain two results, and a callback may end other actions. */
#include <math.h>

#include "agents/body/scripts.h"
#include "runtime/base/prefetch.h"

/* Added to the allowance for a declared duration, since frames and networks take time too. */
#define GRACE_SECONDS 1.0

static void set_alarm(body *self) {
    game_time first = GAME_NEVER;
    list_each (each, &self->actions, action, link)
        if (each->limit < first)
            first = each->limit;
    if (first != self->alarm)
        agent_wake_at(&self->agent, first);
    self->alarm = first;
}

void action_set_limit(action *self, game_time limit) {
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

/* Patience hardly ever runs out, so all actions share the clock's alarm for it. */
static void set_patience(action *self, game_time patience) {
    bodies *all = self->owner->all;
    self->patience = patience;
    if (patience >= all->patience_due)
        return;
    all->patience_due = patience;
    engines_set_clock(all);
}

void action_allow(action *self, double seconds) {
    game_time now = node_now(self->owner->all->home);
    double limit = self->declared->timeout;
    if (limit == 0 && !isnan(seconds))
        limit = fmax(seconds, 0) * ESTIMATE_ALLOWANCE + GRACE_SECONDS;
    if (limit > 0 || self->limit != GAME_NEVER)
        action_set_limit(self, limit > 0 ? game_time_after(now, limit) : GAME_NEVER);
    set_patience(self, limit > 0 ? GAME_NEVER : game_time_after(now, PATIENCE_SECONDS));
}

/* The copy has the course, and its request lasts until the next action begins. */
static inline action end(action *self) {
    bodies *all = self->owner->all;
    if (self->limit != GAME_NEVER)
        action_set_limit(self, GAME_NEVER);
    if (self->is_described)
        claims_release(self);
    serials_remove(&all->actions, self->id, self);
    list_remove(&self->owner->actions, &self->link);
    list_insert(&all->spare_actions, NULL, &self->link);
    if (!all->actions.count && all->patience_due != GAME_NEVER) {
        all->patience_due = GAME_NEVER;
        engines_set_clock(all);
    }
    action ended = *self;
    self->course = NULL;
    return ended;
}

void action_renumber(action *self) {
    bodies *all = self->owner->all;
    serials_remove(&all->actions, self->id, self);
    self->id = ++all->last_action;
    serials_add(&all->actions, self->id, self);
}

static inline void answer(body *self, uint64_t conversation, acl_performative act,
                          const term *content) {
    body_tell_brain(self, (acl_message){.performative = act,
                                        .conversation = conversation,
                                        .is_reply = true,
                                        .content = content});
}

static OUT_OF_LINE void answer_failure(body *self, uint64_t conversation, const char *reason) {
    term_builder *out = &self->all->scratch;
    percepts_flush(self->all);
    term_begin(out);
    term_add_symbol(out, reason);
    answer(self, conversation, ACL_FAILURE, term_built(out));
}

static void report_failure(const action *ended, const char *reason) {
    if (ended->course && ended->declared->rolls_back)
        course_roll_back(ended);
    answer_failure(ended->owner, ended->conversation, reason);
    course_free(ended->course);
}

void action_fail(action *self, const char *reason) {
    action ended = end(self);
    report_failure(&ended, reason);
}

void action_refuse(action *self, const char *reason) {
    action ended = end(self);
    answer_failure(ended.owner, ended.conversation, reason);
    course_free(ended.course);
}

void action_succeed(action *self, const term *value) {
    action ended = end(self);
    percepts_flush(ended.owner->all);
    if (ended.is_described)
        effects_tell(&ended);
    answer(ended.owner, ended.conversation, ACL_INFORM, value);
    if (ended.course)
        course_free(ended.course);
}

/* Ends it, and stops whoever is carrying it out or asking about it. */
static action withdraw(action *self) {
    action ended = end(self);
    const engine *world = ended.owner->world;
    course_stage stage = action_stage(&ended);
    if (stage == COURSE_RESOLVED)
        course_break_off(&ended);
    else if (!scripts_cancel(ended.owner, ended.id) && world &&
             (stage == COURSE_ENGINE || world->def.ask))
        world->def.cancel(world->def.context, ended.owner->actor, ended.id);
    percepts_flush(ended.owner->all);
    return ended;
}

/* The brain is told only if there is a `reason`. */
static OUT_OF_LINE void cancel(action *self, const char *reason) {
    action ended = withdraw(self);
    if (reason)
        answer_failure(ended.owner, ended.conversation, reason);
    course_free(ended.course);
}

static void time_out(action *self) {
    action ended = withdraw(self);
    report_failure(&ended, ENGINE_OVERRUN);
}

/* Of the actions that need a part that `wanted` does, the one of the highest layer. */
static action *strongest_rival(const body *self, const vocabulary_action *wanted) {
    action *strongest = NULL;
    if (!wanted->use_count)
        return NULL;
    list_each (each, &self->actions, action, link)
        if ((!strongest || each->layer > strongest->layer) &&
            actions_share_a_part(each->declared, wanted))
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

/* The caller sets its declaration, conversation and layer. */
static action *add(body *self, action_id id, const term *request, bool is_described) {
    bodies *all = self->all;
    action *fresh = list_item(all->spare_actions.first, action, link);
    if (fresh)
        list_remove(&all->spare_actions, &fresh->link);
    else
        fresh = memory_new(action);
    fresh->id = id;
    fresh->owner = self;
    fresh->limit = fresh->patience = GAME_NEVER;
    fresh->is_described = is_described;
    fresh->request.length = 0;
    text_add_bytes(&fresh->request, (const char *)request, request->size);
    list_append(&self->actions, &fresh->link);
    prefetch_bytes(list_item(all->spare_actions.first, action, link), sizeof(action));
    serials_add(&all->actions, fresh->id, fresh);
    if (fresh->is_described) {
        claims_take(fresh);
        self->awaits_effects |= action_particular(fresh, B2B_EFFECTS) != NULL;
    }
    return fresh;
}

static const term *frame_in(const term *request) {
    bool may_be_described = *term_text(request) == *B2B_DESCRIBED;
    const term *inner =
        may_be_described && term_is(request, B2B_DESCRIBED) ? term_slot(request, B2B_ACTION) : NULL;
    return inner ? inner : request;
}

/* NULL if the action may begin, and then it has the parts of the body that it uses. */
static const char *make_way(body *self, const vocabulary_action *declared,
                            const acl_message *request, bool is_described) {
    const term *resources = is_described ? term_slot(request->content, B2B_CLAIMS) : NULL;
    if (resources && claims_are_held(self, declared, resources))
        return "in-use";
    return free_parts(self, declared, request->layer) ? NULL : "preempted";
}

static bool is_plain_order(const action *self) {
    const vocabulary_action *declared = self->declared;
    return !self->is_described && !declared->rolls_back && declared->approve_within == 0 &&
           self->owner->detail.level >= declared->shown_from && !self->owner->world->def.mishap &&
           !pursuit_is_meant(self);
}

void actions_start(body *self, const acl_message *request) {
    engine *world = self->world;
    if (!world) {
        answer_failure(self, request->conversation, REASON_DISCONNECTED);
        return;
    }
    const term *frame = frame_in(request->content);
    const char *name = term_text(frame);
    const vocabulary_action *declared =
        vocabulary_find(&self->words->actions, name, &world->last_action);
    const engine_skill *skill =
        skill_if_meant(world, vocabulary_find(&world->skills, name, &world->last_skill), declared);
    bool is_described = frame != request->content;
    bool is_own = declared && !skill && scripts_can_do(world, frame);
    const char *obstacle = declared && (skill || is_own || course_can_resolve(self, declared))
                               ? make_way(self, declared, request, is_described)
                               : "unsupported";
    if (obstacle) {
        answer_failure(self, request->conversation, obstacle);
        return;
    }
    if (self->actions.first)
        body_catch_up(self);
    action *fresh = add(self, ++self->all->last_action, request->content, is_described);
    fresh->declared = declared;
    fresh->conversation = request->conversation;
    fresh->layer = request->layer;
    if (is_own) {
        action_allow(fresh, NAN);
        scripts_start(self, fresh->id, frame);
    } else if (skill && is_plain_order(fresh)) {
        action_allow(fresh, NAN);
        world->def.start(world->def.context, self->actor,
                         &(engine_action){fresh->id, skill->index, frame, NULL});
        percepts_flush(self->all);
    } else {
        course_open(fresh);
    }
}

void actions_take_up(body *self, const action *saved, const term *request) {
    const vocabulary_action *declared =
        map_find_named(&self->words->actions, term_text(frame_in(request)));
    if (!declared) {
        answer_failure(self, saved->conversation, "unsupported");
        course_free(saved->course);
        return;
    }
    action *taken = add(self, saved->id, request, frame_in(request) != request);
    taken->declared = declared;
    taken->conversation = saved->conversation;
    taken->layer = saved->layer;
    taken->course = saved->course;
    action_set_limit(taken, saved->limit);
    set_patience(taken, saved->patience);
    self->all->has_asked |= action_stage(taken) == COURSE_ASKING;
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
        if (each->course) {
            course_issue_again(each);
            continue;
        }
        vec_push(&requests, (acl_message){.conversation = each->conversation,
                                          .layer = each->layer,
                                          .content = term_copy(action_request(each))});
        end(each);
    }
    vec_each (request, &requests) {
        actions_start(self, request);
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

void actions_attend(body *self, game_time now) {
    for (action *due; (due = first_overdue(self, now));) {
        if (action_stage(due) == COURSE_ENGINE)
            time_out(due);
        else
            course_attend(due, now);
    }
}

void actions_lose_patience(bodies *all, game_time now) {
    all->patience_due = GAME_NEVER;
    list_each (member, &all->members, body, link) {
        list_each (each, &member->actions, action, link) {
            if (each->patience <= now)
                time_out(each);
            else
                all->patience_due = game_time_earlier(all->patience_due, each->patience);
        }
    }
    engines_set_clock(all);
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
        action_refuse(each, reason);
}

static void action_free(void *freed) {
    action *self = freed;
    text_free(&self->request);
    course_free(self->course);
    free(self);
}

void actions_free(bodies *all) {
    serials_free(&all->actions, action_free);
    map_free(&all->claims);
    list_each (spare, &all->spare_actions, action, link)
        action_free(spare);
}

action *action_find(const bodies *all, action_id id) {
    return serials_find(&all->actions, id);
}
