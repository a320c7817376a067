/* The steps that ask the space. A take is accepted only when its plan really goes on. */
#include "agents/brain/clips/evaluate.h"
#include "agents/brain/language/options.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/linda_recipe.h"
#include "agents/brain/talk/post.h"

static bool add_value(engine *host, const expr *argument, term_builder *out) {
    datum value = evaluate(host, argument);
    return !engine_halted(host) && datum_to_term(host, value, out);
}

static bool assemble(engine *host, const linda_recipe *recipe, const expr *argument,
                     term_builder *out) {
    for (const piece *next = recipe->pieces; next < recipe->pieces + recipe->piece_count; next++) {
        switch (next->type) {
        case PIECE_BYTES:
            term_add(out, next->bytes);
            break;
        case PIECE_VALUE:
            if (!add_value(host, argument, out))
                return false;
            argument = argument->nextArg;
            break;
        case PIECE_OPEN:
            term_open(out, next->name);
            break;
        case PIECE_OPEN_LIST:
            term_open_list(out);
            break;
        case PIECE_CLOSE:
            term_close(out);
            break;
        case PIECE_KEY:
            term_key(out, next->name);
            break;
        }
    }
    return true;
}

/* The space would find the same fault, but could not say where it was written. */
static bool check(mind *self, const term *content) {
    linda_order order;
    text cause = {0};
    bool is_sound = linda_read(content, &order, &cause);
    if (!is_sound)
        engine_error(self->engine, "%s", text_string(&cause));
    text_free(&cause);
    return is_sound;
}

/* NULL after an error. */
static const term *request_of(const remote_call *call) {
    mind *self = call->mind;
    const linda_recipe *recipe = call->data;
    term_builder out = workshop_lend_builder(self->shop);
    bool is_built = assemble(self->engine, recipe, call->arguments, &out);
    const term *content = term_built(&out);
    workshop_return_builder(self->shop, &out);
    return is_built && (recipe->is_sound || check(self, content)) ? content : NULL;
}

/* Follows a path from its second step. */
static const term *part_of(const term *tuple, const output_path *path) {
    for (uint32_t level = 1; tuple && level < path->length; level++)
        tuple = term_child(tuple, path->children[level]);
    return tuple;
}

static bool bind_one_each(mind *self, const errand *open, const term *tuples) {
    const linda_recipe *recipe = open->data;
    for (uint32_t i = 0; i < recipe->output_count; i++) {
        const output_path *path = &recipe->outputs[i];
        const term *value = part_of(term_child(tuples, path->children[0]), path);
        if (!value)
            return false;
        remote_bind_output(self, open->strand, i, datum_from_term(self->engine, value));
    }
    return true;
}

/* Each variable gets a multifield, with a value for each tuple. */
static bool bind_columns(mind *self, const errand *open, const term *tuples) {
    const linda_recipe *recipe = open->data;
    term_builder *column = &self->shop->terms;
    for (uint32_t i = 0; i < recipe->output_count; i++) {
        term_begin(column);
        term_open_list(column);
        term_each (tuple, tuples) {
            const term *value = part_of(tuple, &recipe->outputs[i]);
            if (!value)
                return false;
            term_add(column, value);
        }
        term_close(column);
        remote_bind_output(self, open->strand, i,
                           datum_from_term(self->engine, term_built(column)));
    }
    return true;
}

/* Binds the step's variables and gives its value, which is unbound if the answer makes no sense. */
static datum read_answer(mind *self, const errand *open, const term *answer) {
    linda_action action = ((const linda_recipe *)open->data)->action;
    bool is_list = answer && answer->type == TERM_LIST;
    if (action <= LINDA_RDP)
        return is_list && (!answer->count || bind_one_each(self, open, answer))
                   ? datum_boolean(self->engine, answer->count != 0)
                   : DATUM_UNBOUND;
    if (action <= LINDA_RD_ALL && !(is_list && bind_columns(self, open, answer)))
        return DATUM_UNBOUND;
    return answer ? datum_from_term(self->engine, answer) : DATUM_UNBOUND;
}

static void finish(mind *self, errand *open, const term *answer, bool is_proposal) {
    datum value = read_answer(self, open, answer);
    if (!value.value) {
        errand_fail(self, open, datum_symbol(self->engine, "not-understood"));
    } else if (is_proposal && ((const linda_recipe *)open->data)->holds) {
        errand_detach(self, open, value, true);
    } else {
        if (is_proposal)
            errand_say(self, open, open->parties, ACL_ACCEPT_PROPOSAL, NULL);
        errand_succeed(self, open, value);
    }
}

static void hear(mind *self, errand *open, party *speaker, const acl_message *reply) {
    (void)speaker;
    if (reply->performative == ACL_AGREE || errand_fails_on(self, open, reply))
        return;
    if (reply->performative != ACL_PROPOSE) {
        finish(self, open, reply->content, false);
        return;
    }
    open->kept = reply->content ? term_copy(reply->content) : NULL;
    errand_wake(self, open);
}

static void resume(mind *self, errand *open) {
    finish(self, open, open->kept, true);
}

const errand_type reading_errand = {PROTOCOL_REQUEST, ONTOLOGY_LINDA, .is_patient = true,
                                    .restarts = true, .hear = hear};
const errand_type taking_errand = {PROTOCOL_TAKE,    ONTOLOGY_LINDA, .is_patient = true,
                                   .restarts = true, .hear = hear,   .resume = resume};

static datum start_asking(const remote_call *call) {
    mind *self = call->mind;
    const linda_recipe *recipe = call->data;
    const term *content = request_of(call);
    if (!content)
        return self->engine->no;
    errand *open = errand_open(
        self, linda_action_defs[recipe->action].takes ? &taking_errand : &reading_errand,
        call->strand);
    open->data = recipe;
    errand_ask_service(self, open, SERVICE_SPACE, ACL_REQUEST, content);
    return self->engine->yes;
}

static datum start_telling(const remote_call *call) {
    const term *content = request_of(call);
    if (content)
        post_to_service(call->mind, SERVICE_SPACE,
                        &(acl_message){.performative = ACL_REQUEST, .content = content});
    return datum_boolean(call->mind->engine, content != NULL);
}

#define TELLS(name, usage) \
    { name, REMOTE_AT_ONCE, 1, ANY_NUMBER, usage, linda_compile, start_telling }
#define ASKS(name, manner, fewest, usage) \
    { name, manner, fewest, ANY_NUMBER, usage, linda_compile, start_asking }

const remote_step linda_steps[] = {
    TELLS("out", "(out (NAME value...))"),
    ASKS("in", REMOTE_WAITS, 1, "(in TEMPLATE...)"),
    ASKS("rd", REMOTE_WAITS, 1, "(rd TEMPLATE...)"),
    ASKS("inp", REMOTE_WAITS, 1, "(inp TEMPLATE...)"),
    ASKS("rdp", REMOTE_WAITS, 1, "(rdp TEMPLATE...)"),
    ASKS("in-all", REMOTE_WAITS, 1, "(in-all TEMPLATE)"),
    ASKS("rd-all", REMOTE_LOOKS_UP, 1, "(rd-all TEMPLATE)"),
    ASKS("rd-count", REMOTE_LOOKS_UP, 1, "(rd-count TEMPLATE)"),
    TELLS("region", "(region NAME :radius RADIUS)"),
    TELLS("bag", "(bag NAME [:on CARRIER])"),
    TELLS("remove-space", "(remove-space NAME)"),
    ASKS("position", REMOTE_LOOKS_UP, 0, "(position [NAME])"),
    ASKS("nearby", REMOTE_LOOKS_UP, 1, "(nearby RADIUS [KIND])"),
    {0},
};
