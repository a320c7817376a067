/* ask, subscribe and unsubscribe. Only a pattern's known values travel; its tests are applied
 * here, to the answers. An errand's values are the inputs of its pattern. */
#include "agents/brain/clips/facts.h"
#include "agents/brain/clips/garbage.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/hearsay.h"
#include "agents/brain/mind/holdings.h"
#include "agents/brain/mind/index.h"
#include "agents/brain/mind/lore.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/following.h"
#include "agents/brain/talk/mail.h"
#include "agents/brain/talk/parties.h"
#include "agents/brain/talk/phrases.h"
#include "agents/brain/talk/post.h"
#include "agents/brain/talk/subscribers.h"
#include "agents/brain/talk/vouchers.h"

typedef struct {
    search search;
    strand *asker; /* that gets the variables, if any does */
    const inquiry *pattern;
} fitting;

static const inquiry *compile_pattern(remote_draft *draft) {
    const form *source = draft->source->items[2];
    uint32_t errors = draft->names->load->found->errors;
    compile_receivers(draft);
    const inquiry *pattern = inquiry_compile(draft->names, draft->source, 2, &draft->arguments);
    const condition *only = pattern->conditions.first;
    bool is_belief =
        only && only->kind == CONDITION_PATTERN && !only->next && !only->relation->is_ordered;
    bool is_goal = map_find_named(&draft->names->load->program->goals_by_name, form_head(source));
    if (!is_belief && errors == draft->names->load->found->errors)
        scope_error(draft->names, source, "%s needs one pattern of a belief; %s",
                    form_head(draft->source),
                    is_goal ? "this is a goal, so use request"
                            : "declare it with defbelief, as the other NPC does");
    if (is_belief)
        loader_remember(draft->names->load, &draft->names->load->relations_asserted,
                        only->relation->name);
    return pattern;
}

static const void *compile_ask(remote_draft *draft) {
    const inquiry *pattern = compile_pattern(draft);
    for (uint32_t i = 0; i < pattern->output_count; i++)
        list_form_add(&draft->outputs, form_atom(scope_scratch(draft->names), draft->source,
                                                 FORM_VARIABLE, pattern->output_names[i]));
    return pattern;
}

static const void *compile_subscribe(remote_draft *draft) {
    return compile_pattern(draft);
}

/* Fills in the slots whose values are known. True if nothing else narrows the pattern. */
static bool known_slots(const errand *open, datum *slots) {
    const inquiry *pattern = open->data;
    bool is_exact = true;
    for (const probe *at = pattern->conditions.first->probes; at->op != PROBE_END; at++) {
        bool is_input =
            at->variable != NO_VARIABLE && (uint32_t)at->variable < pattern->input_count;
        for (const probe *earlier = pattern->conditions.first->probes; earlier < at; earlier++)
            is_exact &=
                is_input || at->variable == NO_VARIABLE || earlier->variable != at->variable;
        is_exact &= at->op == PROBE_SLOT && !at->constraints;
        if (at->op == PROBE_SLOT)
            slots[at->slot] = is_input ? open->values[at->variable] : at->constant;
    }
    return is_exact;
}

/* An errand with the step's pattern and its question, not yet sent; NULL if the engine halts. */
static errand *prepare(const remote_call *call, const errand_type *type, bool wants_all) {
    mind *self = call->mind;
    const inquiry *pattern = call->data;
    const relation *asked = pattern->conditions.first->relation;
    term_builder *out = &self->shop->terms;
    errand *open = errand_open(self, type, call->strand);
    datum *slots = memory_zeroed(asked->slot_count + 1, sizeof(datum));
    open->data = pattern;
    errand_keep_values(self, open, call->arguments->nextArg, pattern->input_count);
    term_begin(out);
    term_open(out, known_slots(open, slots) && !wants_all ? "any" : "all");
    bool is_written = !engine_halted(self->engine) && hearsay_write(self, asked, slots, out);
    free(slots);
    if (!is_written) {
        errand_close(self, open);
        return NULL;
    }
    term_close(out);
    open->kept = term_copy(term_built(out));
    return open;
}

static bool bind_outputs(search *solved) {
    const fitting *fit = container_of(solved, fitting, search);
    for (uint32_t i = 0; fit->asker && i < fit->pattern->output_count; i++)
        remote_bind_output(solved->mind, fit->asker, i,
                           solved->variables[fit->pattern->outputs[i]]);
    return true;
}

/* The answer as a draft, if it fits the whole pattern; otherwise NULL. */
static fact *fitting_answer(mind *self, const errand *open, const term *answer, strand *asker) {
    const inquiry *pattern = open->data;
    const condition *only = pattern->conditions.first;
    fact *draft = hearsay_relation(self, answer) == only->relation
                      ? hearsay_draft(self, only->relation, answer, HEARSAY_LENIENT)
                      : NULL;
    fitting fit = {{self, &pattern->conditions, pattern->variable_count, bind_outputs,
                    .wants_facts = true, .pinned = only, .seed = draft},
                   asker,
                   pattern};
    if (!draft ||
        (solve(&fit.search, open->values, open->value_count) && !engine_halted(self->engine)))
        return draft;
    fact_discard(self->engine, draft);
    return NULL;
}

static bool lists_facts(const acl_message *reply) {
    return reply->performative == ACL_INFORM && reply->content && reply->content->type == TERM_LIST;
}

/* Of several that are asked, one that answers is enough. The errand counts those. */
static void hear_answer(mind *self, errand *open, party *speaker, const acl_message *reply) {
    (void)speaker;
    open->count += reply->performative == ACL_INFORM;
    if (lists_facts(reply))
        term_each (answer, reply->content) {
            fact *draft = fitting_answer(self, open, answer, open->strand);
            if (errand_fails_on_halt(self, open))
                return;
            if (!draft)
                continue;
            fact_discard(self->engine, draft);
            errand_succeed(self, open, self->engine->yes);
            return;
        }
    if (!open->unfinished && (open->count || !errand_fails_on(self, open, reply)))
        errand_succeed(self, open, self->engine->no);
}

const errand_type question_errand = {PROTOCOL_QUERY, .hear = hear_answer};

/* The fact that is believed and equals the draft, or NULL. */
static fact *believed_as(mind *self, const relation *type, const fact *draft) {
    lore_make_own(self, type);
    fact *rival = index_find_rival(beliefs_shelf(self, type), type, draft);
    return rival && facts_agree(rival, draft, NULL, type->slot_count) ? rival : NULL;
}

static void take_addition(mind *self, const errand *open, const relation *type, const term *added,
                          bool is_echo) {
    /* Echoes may be out of date, and count only where nothing is passed on. */
    bool is_idle = is_echo && type->is_public && self->subscribers.first;
    fact *draft = is_idle ? NULL : fitting_answer(self, open, added, NULL);
    if (!draft)
        return;
    fact *held = type->is_event ? NULL : believed_as(self, type, draft), *fresh = NULL;
    if (is_echo)
        fact_discard(self->engine, draft);
    else
        fresh = beliefs_add(self, type, draft);
    held = held ? held : fresh;
    if (held && !held->garbage && !type->is_event)
        vouchers_add(self, held, self->news);
}

/* Retracting one can retract another that rested on it, so all are held first. */
static void take_removal(mind *self, const relation *type, const term *removed, bool is_echo) {
    hearsay_pattern *gone = hearsay_pattern_read(self, type, removed, HEARSAY_LENIENT);
    fact_list found = {0};
    if (gone)
        hearsay_pattern_find(self, gone, UINT32_MAX, &found);
    hearsay_pattern_free(self, gone);
    vec_each (each, &found)
        fact_hold(*each);
    vec_each (each, &found) {
        bool was_held = vouchers_withdraw(self, *each, self->news);
        if ((was_held || !is_echo) && !vouchers_uphold(self, type, *each))
            beliefs_remove(self, *each);
        fact_release(*each);
    }
    vec_free(&found);
}

static void take_news(mind *self, errand *open, const acl_message *news) {
    const relation *type = ((const inquiry *)open->data)->conditions.first->relation;
    mail_use_source(self, type, news);
    subscribers_tell(self);
    self->news = news;
    term_each (change, news->content) {
        bool is_echo = subscribers_is_echo(self, news, change);
        const term *removed = removed_by(change);
        if (!removed)
            take_addition(self, open, type, change, is_echo);
        else if (hearsay_relation(self, removed) == type)
            take_removal(self, type, removed, is_echo);
    }
    subscribers_remember(self, news);
    subscribers_tell(self);
    self->news = NULL;
    mail_forget_source(self);
}

/* The step ends when all have answered, and the subscription when all are over. */
static void take_stock(mind *self, errand *open) {
    if (open->strand && !open->unanswered)
        errand_detach(self, open, self->engine->yes, false);
    if (!open->unfinished)
        errand_close(self, open);
}

static RARELY_CALLED void give_up_for_want_of_room(mind *self, errand *open, const char *teller) {
    if (open->strand) {
        errand_fail(self, open, datum_symbol(self->engine, "overloaded"));
        return;
    }
    voice_notice(self, (source_place){0}, "a subscription to %s was ended: overloaded", teller);
    errand_close(self, open);
}

static void hear_news(mind *self, errand *open, party *speaker, const acl_message *reply) {
    if (open->strand && errand_fails_on(self, open, reply))
        return;
    if (!holdings_admit(self, reply->content) && lists_facts(reply)) {
        give_up_for_want_of_room(self, open, reply->sender_name);
        return;
    }
    self->has_subscribed = true;
    if (term_is(reply->content, REASON_DISCONNECTED) || term_is(reply->content, "overloaded"))
        mail_note_undelivered(self, reply);
    else if (speaker->is_group)
        following_update(self, open, speaker,
                         reply->performative == ACL_PROXY ? reply->content : NULL);
    else if (lists_facts(reply))
        take_news(self, open, reply);
    take_stock(self, open);
}

/* A group's silent newcomer does not end the subscription to the others. */
static void give_up_on_the_silent(mind *self, errand *open) {
    if (open->strand) {
        errand_fail(self, open, datum_symbol(self->engine, "timeout"));
        return;
    }
    for (party *each = open->parties; each < open->parties + open->party_count; each++)
        if (each->stage == STAGE_ASKED)
            errand_say(self, open, each, ACL_CANCEL, NULL);
    take_stock(self, open);
}

const errand_type subscription_errand = {PROTOCOL_SUBSCRIBE, .follows_groups = true,
                                         .hear = hear_news, .time_up = give_up_on_the_silent};

/* Whether the second question gives every value that the first does. */
static bool covers(const term *wide, const term *narrow) {
    const term *frame = term_children(wide), *other = term_children(narrow);
    if (strcmp(term_text(frame), term_text(other)) != 0)
        return false;
    term_each (slot, frame) {
        const term *value = term_slot(other, term_text(slot));
        if (!value || !term_equal(value, term_children(slot)))
            return false;
    }
    return true;
}

static bool is_same_subscription(const errand *one, const errand *other) {
    for (uint32_t i = 0; one->data == other->data && i < one->value_count; i++)
        if (!datum_equal(one->values[i], other->values[i]))
            return false;
    return one->data == other->data;
}

/* Ending it with a group ends it with all who stood in for that group. */
static void call_off_with(mind *self, const party_place *first, const party_place *end) {
    errand *open = first->errand;
    for (const party_place *place = first; place < end; place++) {
        party *each = &open->parties[place->number];
        if (each->stage != STAGE_OVER)
            errand_say(self, open, each, ACL_CANCEL, NULL);
        if (each->is_group)
            following_update(self, open, each, NULL);
    }
    take_stock(self, open);
}

static void end_subscriptions(mind *self, const errand *like, datum names, bool only_equal) {
    party_places found = {0};
    size_t count;
    for (const datum *name = datum_items(&names, &count); count--; name++) {
        found.count = 0;
        parties_find_publishers(self, *name, like->kept, &found);
        for (uint32_t at = 0, end = 0; at < found.count; at = end) {
            const errand *open = found.items[at].errand;
            while (end < found.count && found.items[end].errand == open)
                end++;
            if (only_equal ? !open->strand && is_same_subscription(open, like)
                           : covers(like->kept, open->kept))
                call_off_with(self, found.items + at, found.items + end);
        }
    }
    vec_free(&found);
}

static datum start_question(const remote_call *call, const errand_type *type) {
    mind *self = call->mind;
    bool is_subscription = type == &subscription_errand;
    datum receivers =
        evaluate_receivers(self->engine, call->arguments, is_subscription ? "subscribe" : "ask");
    errand *open = prepare(call, type, is_subscription);
    if (open && is_subscription)
        end_subscriptions(self, open, receivers, true);
    if (open)
        errand_ask(self, open, receivers, is_subscription ? ACL_SUBSCRIBE : ACL_QUERY_REF,
                   open->kept);
    if (open && !open->party_count)
        errand_close(self, open);
    return datum_boolean(self->engine, is_subscription);
}

static datum start_ask(const remote_call *call) {
    return start_question(call, &question_errand);
}

static datum start_subscribe(const remote_call *call) {
    return start_question(call, &subscription_errand);
}

static datum start_unsubscribe(const remote_call *call) {
    datum receivers = evaluate_receivers(call->mind->engine, call->arguments, "unsubscribe");
    errand *like = prepare(call, &subscription_errand, true);
    if (like) {
        end_subscriptions(call->mind, like, receivers, false);
        errand_close(call->mind, like);
    }
    return call->mind->engine->yes;
}

const remote_step question_steps[] = {
    {"ask", REMOTE_WAITS, 2, 2, "(ask TO (BELIEF (slot value)...))", compile_ask, start_ask},
    {"subscribe", REMOTE_WAITS, 2, 2, "(subscribe TO (BELIEF (slot value)...))", compile_subscribe,
     start_subscribe},
    {"unsubscribe", REMOTE_AT_ONCE, 2, 2, "(unsubscribe TO (BELIEF (slot value)...))",
     compile_subscribe, start_unsubscribe},
    {0},
};
