/* The contract net, plain and iterated, from the side that calls for bids. */
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/talk/bids.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/phrases.h"
#include "agents/brain/talk/post.h"

/* An errand's `count` is the rounds that are left, and each party's value is its bid. */

typedef struct {
    const goal_type *job;
    bool binds_price;
} auction_site;

static void check_option(scope *names, const form *source, uint32_t at) {
    const form *keyword = source->items[at];
    suggestion nearest = {.wanted = keyword->text};
    suggestion_offer(&nearest, ":rounds");
    suggestion_offer(&nearest, ":reply-by");
    suggestion_offer(&nearest, ":price");
    if (!form_is_symbol(keyword, ":rounds") && !form_is_symbol(keyword, ":reply-by"))
        scope_error(names, keyword, "this is no option of an auction; %s",
                    suggestion_advice(
                        &nearest, "write :rounds NUMBER, :reply-by SECONDS or :price ?VARIABLE"));
    else if (at + 1 == source->count ||
             (form_is_constant(source->items[at + 1]) && !form_is_number(source->items[at + 1])))
        scope_error(names, keyword, "%s needs a number; write one after it", keyword->text);
}

static void compile_price(remote_draft *draft, uint32_t at, auction_site *site) {
    const form *source = draft->source;
    const form *wanted = at + 1 < source->count ? source->items[at + 1] : NULL;
    if (!wanted || wanted->type != FORM_VARIABLE)
        scope_error(draft->names, source->items[at],
                    ":price needs a variable to put the winning bid in; write :price ?price");
    else if (site->binds_price)
        scope_error(draft->names, source->items[at], ":price is given twice; remove one");
    else
        list_form_add(&draft->outputs, wanted);
    site->binds_price = true;
}

static const void *compile_auction(remote_draft *draft) {
    const form *source = draft->source;
    compile_receivers(draft);
    auction_site *site = arena_new(&draft->names->load->program->store, auction_site, 1);
    site->job = compile_goal_phrase(draft, source->items[2]);
    list_form options = list_form_begin(scope_scratch(draft->names), source);
    for (uint32_t at = 3; at < source->count; at += 2) {
        if (form_is_symbol(source->items[at], ":price")) {
            compile_price(draft, at, site);
            continue;
        }
        check_option(draft->names, source, at);
        list_form_add_range(&options, source, at, at + 1 < source->count ? at + 2 : at + 1);
    }
    rewrite_term_arguments(draft->names, options.made, 0, &draft->arguments);
    return site;
}

static party *lowest_bidder(errand *open) {
    party *lowest = NULL;
    for (party *each = open->parties; each < open->parties + open->party_count; each++)
        if (each->stage == STAGE_PROPOSED &&
            (!lowest || datum_number(each->value) < datum_number(lowest->value)))
            lowest = each;
    return lowest;
}

static bool call_for_lower_bids(mind *self, errand *open, const party *leader) {
    term_builder *out = &self->shop->terms;
    term_begin(out);
    term_open(out, BID_BELOW);
    datum_to_term(self->engine, leader->value, out);
    term_add(out, open->question);
    term_close(out);
    for (party *each = open->parties; each < open->parties + open->party_count; each++)
        if (each != leader && each->stage == STAGE_PROPOSED)
            errand_say(self, open, each, ACL_CFP, term_built(out));
    return open->unanswered > 0;
}

/* The errand's one value is the index of the last round's leader, whom a tie does not unseat. */
static void end_round(mind *self, errand *open) {
    party *leader = lowest_bidder(open);
    if (!leader) {
        errand_fail(self, open, datum_symbol(self->engine, "no-bids"));
        return;
    }
    datum *standing = open->values;
    if (standing->value && datum_number(open->parties[ValueToLong(standing->value)].value) <=
                               datum_number(leader->value)) {
        leader = &open->parties[ValueToLong(standing->value)];
        open->count = 1;
    }
    datum_store(self->engine, standing, datum_integer(self->engine, leader - open->parties));
    if (--open->count && call_for_lower_bids(self, open, leader))
        return;
    open->count = 0;
    for (party *each = open->parties; each < open->parties + open->party_count; each++)
        if (each->stage == STAGE_PROPOSED)
            errand_say(self, open, each, each == leader ? ACL_ACCEPT_PROPOSAL : ACL_REJECT_PROPOSAL,
                       open->question);
}

static void name_the_winner(mind *self, errand *open, const party *winner) {
    const auction_site *site = open->strand->at->remote->data;
    if (site->binds_price)
        remote_bind_output(self, open->strand, 0, winner->value);
    errand_succeed(self, open, winner->name);
}

static void hear_bidder(mind *self, errand *open, party *speaker, const acl_message *reply) {
    if (!open->count) {
        if (!errand_fails_on(self, open, reply) && reply->performative == ACL_INFORM)
            name_the_winner(self, open, speaker);
        return;
    }
    if (speaker->stage == STAGE_PROPOSED && reply->content && term_is_number(reply->content))
        datum_store(self->engine, &speaker->value, datum_from_term(self->engine, reply->content));
    else if (speaker->stage == STAGE_PROPOSED)
        errand_say(self, open, speaker, ACL_REJECT_PROPOSAL, open->question);
    if (!open->unanswered)
        end_round(self, open);
}

static void go_on_without_the_late(mind *self, errand *open) {
    if (!open->count) {
        errand_fail(self, open, datum_symbol(self->engine, "timeout"));
        return;
    }
    for (party *each = open->parties; each < open->parties + open->party_count; each++)
        if (each->stage == STAGE_ASKED)
            errand_say(self, open, each, ACL_CANCEL, NULL);
    end_round(self, open);
}

const errand_type auction_errand = {PROTOCOL_CONTRACT_NET, .hear = hear_bidder,
                                    .time_up = go_on_without_the_late};

static void read_options(engine *host, const expr *option, int64_t *rounds, double *seconds) {
    for (; option; option = option->nextArg->nextArg) {
        if (!remote_is_keyword(option, ":rounds"))
            evaluate_number(host, option->nextArg, ":reply-by", seconds);
        else if (evaluate_integer(host, option->nextArg, ":rounds", rounds) &&
                 (*rounds < 1 || *rounds > INT32_MAX))
            engine_error(host, ":rounds needs a number from 1 up");
    }
}

static void call_for_bids(const remote_call *call, datum bidders, const term *job,
                          const expr *options) {
    mind *self = call->mind;
    int64_t rounds = 1;
    double seconds = CONVERSATION_PATIENCE_SECONDS;
    read_options(self->engine, options, &rounds, &seconds);
    if (engine_halted(self->engine))
        return;
    errand *open = errand_open(self, &auction_errand, call->strand);
    open->protocol = rounds > 1 ? PROTOCOL_ITERATED_CONTRACT_NET : PROTOCOL_CONTRACT_NET;
    open->count = (uint32_t)rounds;
    open->patience = seconds;
    open->values = memory_new(datum);
    open->value_count = 1;
    errand_ask(self, open, bidders, ACL_CFP, job);
    if (!open->party_count)
        engine_fail(self->engine, "no-bids");
}

static datum start_auction(const remote_call *call) {
    mind *self = call->mind;
    datum bidders = evaluate_receivers(self->engine, call->arguments, "auction");
    const expr *arguments = call->arguments->nextArg;
    term_builder out = workshop_lend_builder(self->shop);
    if (write_goal_phrase(self, ((const auction_site *)call->data)->job, &arguments, &out))
        call_for_bids(call, bidders, term_built(&out), arguments);
    workshop_return_builder(self->shop, &out);
    return self->engine->no;
}

const remote_step auction_steps[] = {
    {"auction", REMOTE_WAITS, 2, 8,
     "(auction TO (GOAL argument...) [:rounds NUMBER] [:reply-by SECONDS] [:price ?VARIABLE])",
     compile_auction, start_auction},
    {0},
};
