/* Brings a restored mind into line with rules that have changed since it was saved. */
#include "agents/brain/keeping/packing.h"

#include "agents/brain/language/relations.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/causes.h"
#include "agents/brain/mind/choice.h"
#include "agents/brain/mind/residence.h"
#include "agents/brain/mind/revision.h"
#include "agents/brain/mind/voice.h"

static bool keeps(const unpacker *self, const char *keyword, const char *name) {
    return revision_keeps(self->changes, keyword, name, NULL);
}

static void reset_changed_globals(unpacker *self) {
    void *env = self->mind->engine->env;
    module_each(
        module,
        env) for (struct constructHeader *each = module_first(env, module, "defglobal"); each;
                  each = each->next) if (!keeps(self, "defglobal", ValueToString(each->name)))
        mind_reset_global(self->mind, (struct defglobal *)each);
}

static void assert_new_deffacts(unpacker *self) {
    void *env = self->mind->engine->env;
    module_each(module,
                env) for (struct constructHeader *each = module_first(env, module, "deffacts");
                          each; each = each->next) {
        const char *name = ValueToString(each->name);
        if (!keeps(self, "deffacts", name) &&
            !revision_earlier(self->changes, "deffacts", name, NULL))
            mind_assert_deffacts(self->mind, (struct deffacts *)each);
    }
}

static void adapt_belief(mind *self, fact *held) {
    const relation *type = relation_of(self->program, held->whichDeftemplate);
    const origin *known = fact_attachment(held);
    if (type->lifetime && !known->fading.entry.position)
        belief_start_fading(self, type, held);
    if (type->conflicts.count)
        revise_beliefs(self, type, held);
    voice_report_halt(self, (source_place){0});
}

static void adapt_beliefs(unpacker *self) {
    mind *owner = self->mind;
    vec_each (each, &self->unsupported)
        if (!((fact *)*each)->factHeader.dependents)
            beliefs_remove(owner, *each);
    voice_report_halt(owner, (source_place){0});
    /* Newest first, since it is the newcomer that wins a conflict. */
    for (uint32_t i = self->facts.count; i--;)
        if (self->facts.items[i] && !((fact *)self->facts.items[i])->garbage)
            adapt_belief(owner, self->facts.items[i]);
}

static void redefine_goal(mind *self, goal *held) {
    const goal_type *type = held->type;
    bool has_ended = held->state == GOAL_RESTING || held->verdict == OUTCOME_DROPPED;
    held->will_return = held->intention == held && (held->will_return || !has_ended) &&
                        (type->repeats || type->is_maintained);
    if (held->state == GOAL_RESTING || held->verdict > OUTCOME_INTERRUPTED)
        return;
    if (!held->frame) {
        goal_renew(self, held);
        held->takes_no_focus = type->is_background || (held->duty && held->takes_no_focus);
        return;
    }
    if ((type->deadline != NULL) != (held->due != GAME_NEVER)) {
        timer_clear(self, &held->timer);
        goal_start_deadline(self, held);
    }
}

/* A subgoal comes after the goal that it serves. */
static void adapt_layer(goal *held) {
    goal *intention = held->intention;
    held->has_raised_layer = held != intention && held->type->layer > intention->layer;
    if (held == intention || held->has_raised_layer)
        intention->layer = held->type->layer;
}

static void adapt_goal(unpacker *self, goal *held) {
    mind *owner = self->mind;
    if (held->intention != held && !held->frame) {
        held->intention->resuming_subgoals -= held->type->resumes;
        goal_forget(owner, held);
        return;
    }
    adapt_layer(held);
    if (!keeps(self, "defgoal", held->type->name))
        redefine_goal(owner, held);
    if (held->state == GOAL_BLOCKED)
        choice_enqueue(owner, held);
}

static bool is_only_during(const goal_type *type) {
    vec_each (each, &type->triggers)
        if (!(*each)->is_during)
            return false;
    return type->triggers.count;
}

/* A held goal that a new trigger matches was adopted for that match, and need not come again. */
static void search_changed_triggers(unpacker *self) {
    mind *owner = self->mind;
    vec_each (type, &owner->program->goals)
        vec_each (each, &(*type)->triggers)
            if ((*each)->tracked < 0 && !keeps(self, PART_TRIGGERS, (*type)->name))
                trigger_search_all(owner, *each);
    triggers_notice(owner, CHANGE_ALL);
    list_each (held, &owner->goals, goal, held)
        if (held->later_matches.count && !held->cause &&
            !keeps(self, PART_TRIGGERS, held->type->name))
            causes_take_later(owner, held);
    vec_each (each, &self->uncaused) {
        goal *held = *each;
        if (!held->cause && is_only_during(held->type))
            goal_judge(owner, held, OUTCOME_DROPPED, "abandoned");
    }
}

static bool is_held(const mind *self, const goal_type *type) {
    list_each (held, &self->goals, goal, held)
        if (held->type == type)
            return true;
    return false;
}

static void adopt_new_starters(unpacker *self) {
    mind *owner = self->mind;
    vec_each (type, &owner->program->goals) {
        if (!(*type)->is_at_start || keeps(self, "defgoal", (*type)->name))
            continue;
        const term *earlier = revision_earlier(self->changes, "defgoal", (*type)->name, NULL);
        if (!record_flag(self->in, earlier, "at-start") && !is_held(owner, *type))
            goal_adopt(owner, *type, NULL, 0, NULL);
        voice_report_halt(owner, (*type)->place);
    }
}

static void watch_afresh(mind *self, goal *held) {
    const conditions *drop = held->type->drop;
    if (held->state == GOAL_RESTING)
        watch_set(self, &held->watch, held->will_return && drop ? drop->reads : 0);
    else if (held->state != GOAL_NEW)
        goal_watch_over(self, held);
}

void adapt_to_changes(unpacker *self) {
    mind *owner = self->mind;
    reset_changed_globals(self);
    adapt_beliefs(self);
    assert_new_deffacts(self);
    list_each (held, &owner->goals, goal, held)
        adapt_goal(self, held);
    search_changed_triggers(self);
    adopt_new_starters(self);
    list_each (held, &owner->goals, goal, held)
        watch_afresh(owner, held);
    watches_review(owner, CHANGE_ALL);
    owner->watched |= owner->program->tracked_reads;
}
