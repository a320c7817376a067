#include "agents/brain/talk/duties.h"

#include "agents/brain/language/options.h"
#include "agents/brain/mind/choice.h"
#include "agents/brain/mind/hearsay.h"
#include "agents/brain/mind/holdings.h"
#include "agents/brain/mind/timers.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/watches.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/mail.h"
#include "agents/brain/talk/parties.h"
#include "agents/brain/talk/phrases.h"

static void file(mind *self, duty *taken) {
    map_add(&self->duties_by_conversation, conversation_hash(&taken->open), taken);
    lists_add(&self->duties_by_initiator, agent_id_hash(taken->open.initiator),
              &taken->of_initiator);
}

static void unfile(mind *self, duty *done) {
    map_remove(&self->duties_by_conversation, conversation_hash(&done->open), done);
    lists_remove(&self->duties_by_initiator, agent_id_hash(done->open.initiator),
                 &done->of_initiator);
}

/* A few are found by going through them. From one more on, all are filed until none is left. */
enum { FEW_DUTIES = 4 };

static bool are_filed(const mind *self) {
    return self->duties_by_conversation.count != 0;
}

duty *duty_open(mind *self, conversation open) {
    duty *taken = holdings_take(self, &self->shop->blocks, sizeof *taken);
    *taken = (duty){.open = open};
    list_append(&self->duties, &taken->in_mind);
    list_append(&self->unacknowledged, &taken->in_unacknowledged);
    self->duty_count++;
    if (are_filed(self))
        file(self, taken);
    else if (self->duty_count > FEW_DUTIES)
        list_each (each, &self->duties, duty, in_mind)
            file(self, each);
    return taken;
}

static void duty_free(mind *self, duty *done) {
    if (done->goal)
        done->goal->duty = NULL;
    if (!done->is_acknowledged)
        list_remove(&self->unacknowledged, &done->in_unacknowledged);
    list_remove(&self->duties, &done->in_mind);
    if (are_filed(self))
        unfile(self, done);
    self->duty_count--;
    timer_clear(self, &done->patience);
    watch_set(self, &done->watch, 0);
    hearsay_pattern_free(self, done->condition);
    datum_release(self->engine, done->requester);
    free(done->action);
    spares_return(&self->shop->blocks, done, sizeof *done);
}

void duty_fail(mind *self, duty *failed, const char *reason) {
    if (!self->is_silenced)
        conversation_decline(&self->agent, &failed->open, ACL_FAILURE, reason, NULL);
    duty_free(self, failed);
}

void duty_note_start(mind *self, goal *started) {
    started->duty->has_started = true;
    timer_clear(self, &started->duty->patience);
}

void duty_conclude(mind *self, goal *ended, outcome result, datum value) {
    duty *done = ended->duty;
    term_builder *out = &self->shop->terms;
    bool is_plain_success =
        result == OUTCOME_SUCCEEDED && (!value.value || datum_equal(value, self->engine->yes));
    term_begin(out);
    if (self->is_dying && result != OUTCOME_SUCCEEDED) {
        duty_fail(self, done, "unknown-agent");
    } else if (is_plain_success || datum_to_term(self->engine, value, out)) {
        conversation_answer(&self->agent, &done->open,
                            result == OUTCOME_SUCCEEDED ? ACL_INFORM : ACL_FAILURE,
                            is_plain_success ? NULL : term_built(out));
        duty_free(self, done);
    } else {
        duty_fail(self, done, datum_text(voice_take_halt(self, ended->type->place)));
    }
}

void duty_give_up(mind *self, timer *due) {
    duty *late = container_of(due, duty, patience);
    goal *unstarted = late->goal;
    duty_fail(self, late, "busy");
    goal_judge(self, unstarted, OUTCOME_DROPPED, "busy");
}

static void start_patience(mind *self, duty *taken) {
    if (taken->goal && !taken->has_started)
        timer_set_limit(self, &taken->patience,
                        game_time_after(self->now, CONVERSATION_PATIENCE_SECONDS), duty_give_up);
}

void duties_acknowledge(mind *self) {
    list_each (taken, &self->unacknowledged, duty, in_unacknowledged) {
        conversation_answer(&self->agent, &taken->open, ACL_AGREE, NULL);
        taken->is_acknowledged = true;
        start_patience(self, taken);
    }
    self->unacknowledged = (list){0};
}

static void let_go_ahead(mind *self, const duty *taken) {
    if (taken->goal && taken->goal->state != GOAL_ACTIVE && !taken->goal->takes_no_focus)
        choice_free_of_focus(self, taken->goal);
}

void duties_avoid_deadlock(mind *self, agent_id awaited) {
    if (!are_filed(self))
        list_each (taken, &self->duties, duty, in_mind)
            if (agent_id_equal(taken->open.initiator, awaited))
                let_go_ahead(self, taken);
    const list *owed = lists_find(&self->duties_by_initiator, agent_id_hash(awaited));
    list_each (taken, owed, duty, of_initiator)
        let_go_ahead(self, taken);
}

/* NULL, with why in `refusal`, if the goal cannot be adopted. */
static goal *adopt_requested(mind *self, const term *action, datum requester,
                             const char **refusal) {
    datum arguments[MOST_PARAMETERS];
    const goal_type *type = read_goal_phrase(self, action, arguments);
    goal *adopted = type ? goal_adopt(self, type, arguments, type->arity, NULL) : NULL;
    if (adopted)
        adopted->requester = datum_hold(self->engine, requester);
    else if (engine_halted(self->engine))
        *refusal = datum_text(voice_take_halt(self, (source_place){0}));
    else
        *refusal = type ? "cooldown" : "refused";
    return adopted;
}

static void take_on(mind *self, duty *taken, goal *adopted) {
    taken->goal = adopted;
    adopted->duty = taken;
    adopted->takes_no_focus = adopted->takes_no_focus || parties_await(self, taken->open.initiator);
}

static datum requester_of(mind *self, const acl_message *message) {
    return self->program->asks_about_origins ? datum_symbol(self->engine, message->sender_name)
                                             : DATUM_UNBOUND;
}

bool take_request(mind *self, const acl_message *message) {
    const char *refusal;
    goal *adopted = adopt_requested(self, message->content, requester_of(self, message), &refusal);
    if (!adopted && !goal_named_in(self, message->content))
        return false;
    if (!adopted)
        mail_refuse(self, message, refusal);
    else if (message->conversation)
        take_on(self, duty_open(self, conversation_of(message)), adopted);
    return true;
}

static void review_condition(mind *self, watch *stirred, change_mask changed) {
    duty *waiting = container_of(stirred, duty, watch);
    const char *refusal;
    (void)changed;
    if (!hearsay_pattern_is_believed(self, waiting->condition))
        return;
    watch_set(self, stirred, 0);
    goal *adopted = adopt_requested(self, waiting->action, waiting->requester, &refusal);
    if (!adopted) {
        duty_fail(self, waiting, refusal);
        return;
    }
    take_on(self, waiting, adopted);
    start_patience(self, waiting);
}

static void describe_condition(watch *described, cue_sheet *sheet) {
    const hearsay_pattern *awaited = container_of(described, duty, watch)->condition;
    cue_slot(sheet, awaited->relation, hearsay_pattern_slot(awaited), awaited->slots);
}

const watch_type request_when_watch = {review_condition, describe_condition};

bool take_request_when(mind *self, const acl_message *message) {
    const term *content = message->content;
    datum arguments[MOST_PARAMETERS];
    if (!content || content->type != TERM_LIST || content->count != 2 ||
        !goal_named_in(self, term_child(content, 0)))
        return false;
    const relation *type = hearsay_relation(self, term_child(content, 1));
    bool is_allowed =
        type && type->is_public && read_goal_phrase(self, term_child(content, 0), arguments);
    hearsay_pattern *condition =
        is_allowed && self->duty_count < self->quotas->goals
            ? hearsay_pattern_read(self, type, term_child(content, 1), HEARSAY_STRICT)
            : NULL;
    if (!condition) {
        mail_refuse(self, message,
                    self->duty_count < self->quotas->goals ? "refused" : "overloaded");
        return true;
    }
    duty *waiting = duty_open(self, conversation_of(message));
    waiting->condition = condition;
    waiting->action = term_copy(term_child(content, 0));
    waiting->requester = datum_hold(self->engine, requester_of(self, message));
    waiting->watch.type = &request_when_watch;
    watch_set(self, &waiting->watch, type->bit);
    review_condition(self, &waiting->watch, type->bit);
    return true;
}

static void call_off(mind *self, duty *cancelled, const char *why) {
    if (cancelled->goal)
        goal_judge(self, cancelled->goal, OUTCOME_DROPPED, why);
    duty_free(self, cancelled);
}

void duties_drop_lost(mind *self) {
    list_each (each, &self->duties, duty, in_mind)
        if (!node_has(self->agent.node, each->open.initiator))
            call_off(self, each, REASON_DISCONNECTED);
}

static duty *duty_concerned(mind *self, const acl_message *message) {
    conversation wanted = conversation_of(message);
    duty *found;
    if (!are_filed(self))
        list_each (each, &self->duties, duty, in_mind)
            if (conversation_has(&each->open, message))
                return each;
    map_each_match (found, &self->duties_by_conversation, conversation_hash(&wanted))
        if (conversation_has(&found->open, message))
            break;
    return found;
}

bool duties_cancel(mind *self, const acl_message *cancel) {
    duty *cancelled = duty_concerned(self, cancel);
    if (cancelled)
        call_off(self, cancelled, "cancelled");
    return cancelled != NULL;
}

void duties_close_all(mind *self) {
    list_each (each, &self->duties, duty, in_mind)
        duty_fail(self, each, "unknown-agent");
    map_free(&self->duties_by_conversation);
    map_free(&self->duties_by_initiator);
}
