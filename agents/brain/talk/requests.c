/* The steps that ask others to adopt a goal, or offer to pursue one for them. */
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/phrases.h"
#include "agents/brain/talk/post.h"

typedef struct {
    const goal_type *goal;
    const fact_phrase *condition; /* of a request-when */
} request_phrase;

static const void *compile_request(remote_draft *draft) {
    request_phrase *phrase = arena_new(&draft->names->load->program->store, request_phrase, 1);
    compile_receivers(draft);
    phrase->goal = compile_goal_phrase(draft, draft->source->items[2]);
    if (draft->source->count > 3)
        phrase->condition = compile_fact_phrase(draft, draft->source->items[3]);
    return phrase;
}

/* An errand's `count` is whether its value is a multifield, however few answer. */
static datum all_results(mind *self, const errand *open) {
    VEC(datum) results = {0};
    uint32_t answers = 0;
    datum last = self->engine->yes;
    for (const party *each = open->parties; each < open->parties + open->party_count; each++) {
        size_t count;
        if (!each->value.value)
            continue;
        answers++;
        last = each->value;
        for (const datum *item = datum_items(&each->value, &count); count--; item++)
            vec_push(&results, *item);
    }
    bool is_to_one = !open->count && answers == 1;
    datum value = is_to_one ? last : datum_list(self->engine, results.items, results.count);
    vec_free(&results);
    return value;
}

static void hear_result(mind *self, errand *open, party *speaker, const acl_message *reply) {
    if (errand_fails_on(self, open, reply))
        return;
    open->count |= reply->performative == ACL_PROXY && !term_is(reply->content, "speaker");
    if (reply->performative == ACL_INFORM)
        datum_store(self->engine, &speaker->value,
                    reply->content ? datum_from_term(self->engine, reply->content)
                                   : self->engine->yes);
    if (!open->unfinished)
        errand_succeed(self, open, all_results(self, open));
}

static void hear_decision(mind *self, errand *open, party *speaker, const acl_message *reply) {
    (void)speaker;
    if (errand_fails_on(self, open, reply))
        return;
    if (reply->performative == ACL_REJECT_PROPOSAL || !open->unfinished)
        errand_succeed(self, open,
                       datum_boolean(self->engine, reply->performative != ACL_REJECT_PROPOSAL));
}

const errand_type request_errand = {PROTOCOL_REQUEST, .hear = hear_result};
const errand_type request_when_errand = {PROTOCOL_REQUEST_WHEN, .hear = hear_result};
const errand_type proposal_errand = {PROTOCOL_PROPOSE, .hear = hear_decision};

static bool write_request(mind *self, const request_phrase *phrase, const expr *arguments,
                          term_builder *out) {
    if (!phrase->condition)
        return write_goal_phrase(self, phrase->goal, &arguments, out);
    term_open_list(out);
    if (!write_goal_phrase(self, phrase->goal, &arguments, out) ||
        !write_fact_phrase(self, phrase->condition, &arguments, out))
        return false;
    term_close(out);
    return true;
}

/* With no errand type, no answer is awaited. */
static datum send_request(const remote_call *call, const char *step_name, const errand_type *type,
                          acl_performative act) {
    mind *self = call->mind;
    datum receivers = evaluate_receivers(self->engine, call->arguments, step_name);
    term_builder out = workshop_lend_builder(self->shop);
    size_t count;
    datum_items(&receivers, &count);
    if (write_request(self, call->data, call->arguments->nextArg, &out) && count) {
        if (type) {
            errand *open = errand_open(self, type, call->strand);
            open->count = receivers.type == MULTIFIELD;
            errand_ask(self, open, receivers, act, term_built(&out));
        } else {
            post_to_all(self, receivers, &(acl_message){act, .content = term_built(&out)});
        }
    }
    workshop_return_builder(self->shop, &out);
    return type && act != ACL_PROPOSE ? receivers : self->engine->yes;
}

static datum start_request(const remote_call *call) {
    return send_request(call, "request", &request_errand, ACL_REQUEST);
}

static datum start_request_when(const remote_call *call) {
    return send_request(call, "request-when", &request_when_errand, ACL_REQUEST_WHEN);
}

static datum start_delegate(const remote_call *call) {
    return send_request(call, "delegate", NULL, ACL_REQUEST);
}

static datum start_propose(const remote_call *call) {
    return send_request(call, "propose", &proposal_errand, ACL_PROPOSE);
}

const remote_step request_steps[] = {
    {"request", REMOTE_WAITS, 2, 2, "(request TO (GOAL argument...))", compile_request,
     start_request},
    {"request-when", REMOTE_WAITS, 3, 3,
     "(request-when TO (GOAL argument...) (BELIEF (slot value)...))", compile_request,
     start_request_when},
    {"delegate", REMOTE_AT_ONCE, 2, 2, "(delegate TO (GOAL argument...))", compile_request,
     start_delegate},
    {"propose", REMOTE_WAITS, 2, 2, "(propose TO (GOAL argument...))", compile_request,
     start_propose},
    {0},
};
