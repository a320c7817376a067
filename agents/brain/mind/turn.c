#include "agents/brain/mind/turn.h"

#include "agents/brain/births.h"
#include "agents/brain/clips/garbage.h"
#include "agents/brain/clips/guards.h"
#include "agents/brain/mind/choice.h"
#include "agents/brain/mind/holdings.h"
#include "agents/brain/mind/residence.h"
#include "agents/brain/mind/settle.h"
#include "agents/brain/mind/steps.h"
#include "agents/brain/mind/timers.h"
#include "agents/brain/mind/triggers.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/watches.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/mail.h"
#include "agents/brain/talk/post.h"

/* What the finally steps of a dying NPC may take in all. */
enum { LAST_STEPS = 1000000, LAST_WAITS = 1000 };

static void run_birth_actions(mind *self, uint32_t from, uint32_t to) {
    for (uint32_t i = from; i < to && !mind_must_end(self); i++) {
        const birth_action *each = &self->program->scenario_actions.items[i];
        evaluate(self->engine, each->action);
        voice_report_halt(self, each->place);
    }
}

static OUT_OF_LINE void be_born(mind *self) {
    const program *loaded = self->program;
    self->is_born = true;
    self->birth = self->now;
    self->first_due = GAME_NEVER;
    self->watched = loaded->tracked_reads;
    if (agent_count(&self->agent, EVENT_BORN))
        agent_emit(&self->agent, &(event){EVENT_BORN, .what = self->kind_name});
    mind_furnish(self);
    run_birth_actions(self, 0, loaded->scenario_belief_count);
    if (self->first_beliefs)
        births_believe(self);
    vec_each (type, &loaded->goals) {
        if ((*type)->is_at_start)
            goal_adopt(self, *type, NULL, 0, NULL);
        voice_report_halt(self, (*type)->place);
    }
    run_birth_actions(self, loaded->scenario_belief_count, loaded->scenario_actions.count);
    mind_settle(self);
}

static inline void settle_if_need_be(mind *self) {
    if (engine_halted(self->engine))
        voice_report_halt(self, (source_place){0});
    if (mind_is_unsettled(self))
        mind_settle(self);
    garbage_collect_now_and_then(self->engine);
}

static bool is_far(const mind *self) {
    return self->remoteness == FULL_DETAIL;
}

static void sense(mind *self, const acl_message *mail) {
    for (; mail && !mind_must_end(self); mail = mail->next) {
        mail_take(self, mail);
        settle_if_need_be(self);
    }
    for (; mail; mail = mail->next)
        mail_return(self, mail);
    if (self->has_losses && !mind_must_end(self)) {
        mail_count_losses(self);
        settle_if_need_be(self);
    }
    while (self->first_due <= self->now && !mind_must_end(self) && timers_ring_next(self))
        settle_if_need_be(self);
}

/* A goal that ends can bring on another, which the rules and conditions must see first. */
static bool deliberate(mind *self) {
    self->changed |= CHANGE_ANYTHING;
    if (mind_is_unsettled(self))
        mind_settle(self);
    if (self->verdicts.first)
        goals_carry_out_verdicts(self);
    if (self->newcomers.first)
        return false;
    if (self->foreground.count || self->background.count)
        choose_goals(self);
    return !self->verdicts.first;
}

static bool rings_limit(mind *self) {
    if (self->first_due > self->now || !timers_ring_limit(self))
        return false;
    settle_if_need_be(self);
    return true;
}

/* A far NPC thinks when it has mail, but of its own accord only now and then. It does not rest past
 * a time limit, though, which might otherwise fail a step that was in time. */
static game_time end_of_rest(const mind *self) {
    game_time rested = game_time_after(self->thought_at, game_time_seconds(detail_interval(0)));
    bool is_resting = self->now > self->thought_at && self->first_due > self->now;
    return is_resting && self->now < rested ? rested : GAME_NEVER;
}

static bool has_anything_to_think(const mind *self) {
    return self->runnable.count || self->verdicts.first || self->newcomers.first ||
           self->foreground.count || self->background.count || self->watches.first;
}

static bool rest_until(mind *self, game_time rested) {
    if (rested == GAME_NEVER || !has_anything_to_think(self))
        return false;
    agent_wake_at(&self->agent, game_time_earlier(rested, self->first_due));
    return true;
}

bool mind_go_on_resting(mind *self) {
    return self->is_resting && rest_until(self, end_of_rest(self));
}

/* True if there is more to do than one turn may take. */
static bool think(mind *self, bool is_musing) {
    for (uint32_t steps = 0; !mind_must_end(self);) {
        bool has_decided = deliberate(self);
        if (mind_must_end(self) || (has_decided && !self->runnable.count && !rings_limit(self)))
            break;
        if (steps >= STEPS_BEFORE_YIELDING || self->must_yield)
            return true;
        if (is_musing)
            self->thought_at = self->now;
        steps += has_decided && self->runnable.count ? run_next_intention(self) : 1;
    }
    return false;
}

static bool cancel_intentions(mind *self) {
    bool has_any = false;
    list_each (held, &self->goals, goal, held) {
        if (held->intention != held || !held->frame)
            continue;
        goal_judge(self, held, OUTCOME_DROPPED, "ended");
        choice_release_suspended(self, held);
        frame_cancel(self, held->frame);
        has_any = true;
    }
    return has_any;
}

/* A finally that waits is cancelled in its turn, which lets those around it run. */
static void run_finally_steps(mind *self) {
    uint32_t steps = 0;
    self->is_dying = true;
    for (uint32_t waits = 0; waits < LAST_WAITS && !mind_must_end(self) && cancel_intentions(self);
         waits++)
        while (self->runnable.count && !mind_must_end(self)) {
            self->must_yield = false;
            steps += run_next_intention(self);
            if (steps > LAST_STEPS)
                return;
        }
}

static void drop_intentions(mind *self) {
    list_each (held, &self->goals, goal, held)
        if (held->intention == held && held->frame)
            frame_destroy(self, held->frame);
    mail_close(self);
}

static OUT_OF_LINE void die(mind *self) {
    if (self->farewell == HALT_END)
        run_finally_steps(self);
    voice_flush(self);
    drop_intentions(self);
    post_farewells(self);
    if (agent_count(&self->agent, EVENT_ENDED))
        agent_emit(
            &self->agent,
            &(event){EVENT_ENDED, .why = self->farewell == HALT_END ? "despawned" : "runaway"});
    mind_clear(self);
    if (self->farewell == HALT_RUNAWAY)
        holdings_give_back(self);
    agent_end(&self->agent);
}

void mind_take_turn(mind *self, const acl_message *mail, game_time now) {
    mind_enter(self);
    guards_arm(self->engine, self->quotas->loop_passes);
    self->now = now;
    self->firings = self->messages_sent = 0;
    self->must_yield = self->is_throttled = false;
    if (!self->runnable.count)
        self->last_run = 0;
    if (!self->is_born)
        be_born(self);
    sense(self, mail);
    bool is_musing = is_far(self) && !mail;
    game_time rested = is_musing ? end_of_rest(self) : GAME_NEVER;
    self->is_resting = rested != GAME_NEVER;
    bool has_more = rested == GAME_NEVER && think(self, is_musing);
    holdings_check(self);
    if (mind_must_end(self)) {
        die(self);
        return;
    }
    mail_end_turn(self);
    if (has_more && self->is_throttled)
        agent_await_relief(&self->agent);
    else if (has_more)
        agent_continue(&self->agent);
    if (!rest_until(self, rested))
        agent_wake_at(&self->agent, self->first_due);
}

void mind_clear(mind *self) {
    if (!self->program)
        return;
    mind_enter(self);
    guards_arm(self->engine, self->quotas->loop_passes);
    self->is_born = false;
    self->is_silenced = true;
    drop_intentions(self);
    goals_discard(self);
    triggers_discard(self);
    watches_free(self);
    mind_vacate(self);
    vec_free(&self->timers);
    vec_free(&self->foreground);
    vec_free(&self->background);
    vec_free(&self->runnable);
    free(self->learned);
    text_free(&self->unfinished_lines[OUTPUT_STORY]);
    text_free(&self->unfinished_lines[OUTPUT_ASIDE]);
    self->program = NULL;
}

static const char *awaited_by(mind *self, const goal *held, source_place *place) {
    if (held->state != GOAL_ACTIVE)
        return held->state == GOAL_QUEUED ? "a free focus"
               : held->type->plans.count  ? "a plan whose conditions hold"
                                          : "a plan, but none is written for it";
    strands_walk(self, &held->frame->main, true);
    const strand *innermost = vec_last(&self->shop->walk);
    *place = innermost->at->place;
    if (innermost->waits == WAITS_FOR_CONDITIONS)
        return "the conditions of its wait-until";
    if (innermost->waits != WAITS_FOR_REPLY)
        return "a time that never comes";
    return innermost->errand && innermost->errand->ontology == ONTOLOGY_LINDA
               ? "a tuple that matches"
               : "an answer";
}

void mind_each_waiting(mind *self, waiting_visitor *visit, void *context) {
    text what = {0};
    list_each (held, &self->goals, goal, held) {
        if (held->intention != held || held->state == GOAL_DORMANT || held->state == GOAL_RESTING ||
            held->state == GOAL_NEW)
            continue;
        source_place place = held->type->place;
        const char *awaited = awaited_by(self, held, &place);
        text_cut(&what, 0);
        text_format(&what, "goal %s waits for %s",
                    describe_term(self, held->type->name, held->variables, held->type->arity),
                    awaited);
        visit(context, self->agent.name, place, what.chars);
    }
    text_free(&what);
}
