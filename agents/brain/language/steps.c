#include "agents/brain/language/emitter.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/planning/site.h"
#include "agents/brain/talk/remote.h"

static step *emit_call(emitter *out, step_op op, const form *source, const expr *arguments,
                       int32_t result) {
    step *made = emit(out, op, source, 0);
    made->arguments = arguments;
    made->result = result;
    return made;
}

static void emit_achieve(emitter *out, const form *source, int32_t result) {
    const goal_type *type = goal_named_by(out->names, source->items[1]);
    emit_call(out, STEP_ACHIEVE, source, compile_arguments(out->names, source->items[1], 1), result)
        ->goal = type;
}

static void emit_remote(emitter *out, const form *source, int32_t result) {
    uint32_t errors = out->names->load->found->errors;
    list_form carrier = list_form_call(scope_scratch(out->names), source, ARGUMENTS_FUNCTION);
    const remote_site *site = remote_compile(out->names, source, &carrier);
    const expr *call = compile_rewritten(out->names, carrier.made, errors);
    emit_call(out, STEP_REMOTE, source, call ? call->argList : NULL, result)->remote = site;
}

static void emit_wait(emitter *out, const form *source, int32_t result) {
    emit_call(out, STEP_WAIT, source, compile_seconds(out->names, source->items[1]), result);
}

static void emit_fail(emitter *out, const form *source, int32_t result) {
    emit_call(out, STEP_FAIL, source, compile_expression(out->names, source->items[1]), result);
}

static void emit_wait_until(emitter *out, const form *source, int32_t result) {
    scope *names = out->names;
    list_form inputs = list_form_begin(scope_scratch(names), source);
    inquiry *asked = inquiry_compile(names, source, 1, &inputs);
    if (names->reads_clock)
        mistakes_add(names->load->found, MISTAKE_WARNING, source->place, CLOCK_WARNING,
                     "wait-until");
    emit_call(out, STEP_WAIT_UNTIL, source, compile_arguments(names, inputs.made, 0), result)
        ->inquiry = asked;
    inquiry_bind_outputs(names, asked);
}

static void emit_try(emitter *out, const form *source, int32_t result) {
    label outer = out->handler, failed = label_new(out), end = label_new(out);
    out->handler = failed;
    emit_sequence(out, source, 1, source->count, NO_VARIABLE);
    out->handler = outer;
    emit_constant(out, source, "TRUE", result);
    emit(out, STEP_JUMP, source, end);
    label_place(out, failed);
    emit_constant(out, source, "FALSE", result);
    label_place(out, end);
}

typedef struct {
    label first_branch, end, outer_handler;
} fork_labels;

static fork_labels fork_open(emitter *out, const form *source, uint32_t branch_count,
                             bool is_race) {
    label end = label_new(out);
    fork_labels opened = {end + 1, end, out->handler};
    step *fork = emit(out, STEP_FORK, source, end);
    fork->branch_count = branch_count;
    fork->is_race = is_race;
    out->handler = 0;
    out->depth++;
    for (uint32_t i = 0; i < branch_count; i++)
        emit(out, STEP_JUMP, source, label_new(out));
    return opened;
}

static void fork_close(emitter *out, fork_labels opened) {
    out->depth--;
    out->handler = opened.outer_handler;
    label_place(out, opened.end);
}

static void emit_branches(emitter *out, const form *source, int32_t result) {
    bool is_race = form_has_head(source, "race");
    fork_labels opened = fork_open(out, source, source->count - 1, is_race);
    form_each_from (branch, source, 1) {
        label_place(out, opened.first_branch + branch_at - 1);
        emit_step(out, branch, is_race ? result : NO_VARIABLE);
        emit(out, STEP_BRANCH_END, branch, 0);
    }
    fork_close(out, opened);
    if (!is_race)
        emit_constant(out, source, "TRUE", result);
}

/* A race between a timer that fails and the steps. */
static void emit_within(emitter *out, const form *source, int32_t result) {
    scope *names = out->names;
    if (step_may_wait(names, form_head(source->items[1]))) {
        scope_error(names, source, "within needs its time first; write (within SECONDS STEP...)");
        emit_sequence(out, source, 1, source->count, result);
        return;
    }
    fork_labels opened = fork_open(out, source, 2, true);
    label_place(out, opened.first_branch);
    emit_call(out, STEP_WAIT, source, compile_seconds(names, source->items[1]), NO_VARIABLE)
        ->is_limit = true;
    emit_call(
        out, STEP_FAIL, source,
        compile_expression(names, form_atom(scope_scratch(names), source, FORM_SYMBOL, "timeout")),
        NO_VARIABLE);
    label_place(out, opened.first_branch + 1);
    emit_sequence(out, source, 2, source->count, result);
    emit(out, STEP_BRANCH_END, source, 0);
    fork_close(out, opened);
}

typedef struct {
    const char *name;
    uint32_t fewest, most; /* arguments */
    const char *usage;
    step_compiler *compile;
    bool holds_steps;
} waiting_step;

static const waiting_step waiting_steps[] = {
    {"achieve", 1, 1, "(achieve (GOAL argument...))", emit_achieve, false},
    {"wait", 1, 1, "(wait SECONDS)", emit_wait, false},
    {"wait-until", 1, ANY_NUMBER, "(wait-until CONDITION...)", emit_wait_until, false},
    {"within", 1, ANY_NUMBER, "(within SECONDS STEP...)", emit_within, true},
    {"try", 0, ANY_NUMBER, "(try STEP...)", emit_try, true},
    {"parallel", 1, ANY_NUMBER, "(parallel STEP...)", emit_branches, true},
    {"race", 1, ANY_NUMBER, "(race STEP...)", emit_branches, true},
    {"fail", 1, 1, "(fail REASON)", emit_fail, false},
    {"plan-for", 1, ANY_NUMBER, PLAN_FOR_USAGE, emit_plan_for, false},
    {"improvise", 0, ANY_NUMBER, IMPROVISE_USAGE, emit_improvise, false},
};

static const waiting_step *find(const char *name) {
    for (size_t i = 0; i < count_of(waiting_steps); i++)
        if (strcmp(name, waiting_steps[i].name) == 0)
            return &waiting_steps[i];
    return NULL;
}

static void emit_waiting_step(emitter *out, const form *source, int32_t result) {
    const waiting_step *type = find(form_head(source));
    if (has_arguments(out->names, source, type->fewest, type->most, type->usage))
        type->compile(out, source, result);
}

bool step_may_wait(const scope *names, const char *name) {
    const remote_step *remote = remote_step_named(name);
    return (remote ? remote->manner != REMOTE_AT_ONCE : find(name) != NULL) &&
           scope_means_wits(names, name);
}

step_compiler *waiting_step_compiler(const scope *names, const char *name) {
    if (!step_may_wait(names, name))
        return NULL;
    return find(name) ? emit_waiting_step : emit_remote;
}

bool holds_steps(const char *name) {
    const waiting_step *type = find(name);
    return type ? type->holds_steps : strcmp(name, "finally") == 0 || block_holds_steps(name);
}

void offer_waiting_steps(suggestion *nearest) {
    suggestion_offer(nearest, "finally");
    offer_remote_steps(nearest);
    for (size_t i = 0; i < count_of(waiting_steps); i++)
        suggestion_offer(nearest, waiting_steps[i].name);
}
