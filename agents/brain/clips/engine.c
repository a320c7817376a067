#include "agents/brain/clips/engine.h"

#include <limits.h>
#include <string.h>

#include "agents/brain/clips/complaints.h"
#include "agents/brain/clips/evaluate.h"
#include "agents/brain/clips/garbage.h"
#include "agents/brain/clips/guards.h"
#include "agents/brain/clips/matching.h"
#include "agents/brain/clips/profiling.h"
#include "runtime/base/words.h"

enum { ROUTER_PRIORITY = 10, LONGEST_MESSAGE = 2000 };

static const char *const story_names[] = {"t", "stdout", WDISPLAY, WTRACE, WDIALOG, WPROMPT};

static bool is_story(const char *logical_name) {
    return name_is_among(logical_name, story_names, count_of(story_names));
}

static int claims_output(void *env, const char *logical_name) {
    (void)env;
    return is_story(logical_name) || strcmp(logical_name, WERROR) == 0 ||
           strcmp(logical_name, WWARNING) == 0;
}

static void begin_halt(engine *self, halt_cause cause) {
    const struct stringRouter *source = StringRouterData(self->env)->ListOfStringRouters;
    self->halt = cause;
    self->culprit = self->evaluation->CurrentExpression;
    self->culprit_join = EngineData(self->env)->GlobalJoin;
    self->parsed_bytes = source ? source->currentPosition : 0;
    text_cut(&self->halt_message, 0);
}

/* CLIPS begins each of its own messages by printing a lone bracket. */
static bool is_from_author(const engine *self, const char *chars) {
    const expr *call = self->evaluation->CurrentExpression;
    if (self->halt != HALT_NONE || !call || call->type != FCALL || strcmp(chars, "[") == 0)
        return false;
    const char *function = ValueToString(ExpressionFunctionCallName(call));
    return strcmp(function, "printout") == 0 || strcmp(function, "format") == 0;
}

static int take_output(void *env, const char *logical_name, const char *chars) {
    engine *self = engine_of(env);
    if (strcmp(logical_name, WERROR) != 0 || is_from_author(self, chars)) {
        if (self->mind)
            self->print(self->mind, is_story(logical_name) ? OUTPUT_STORY : OUTPUT_ASIDE, chars);
        return TRUE;
    }
    if (self->halt == HALT_NONE)
        begin_halt(self, HALT_ERROR);
    if (self->halt != HALT_ERROR || self->halt_message.length >= LONGEST_MESSAGE)
        return TRUE;
    bool is_first_line = self->halt_message.length && !strchr(self->halt_message.chars + 1, '\n');
    text_add(&self->halt_message, chars);
    if (is_first_line && strchr(chars, '\n') && self->culprit &&
        self->culprit == self->evaluation->CurrentExpression)
        complaint_amend_for_call(self, self->culprit);
    return TRUE;
}

void engine_open(engine *self) {
    void *env = CreateEnvironment();
    SetEnvironmentContext(env, self);
    /* The initial-fact, which was asserted before any of our hooks could see it. */
    RemoveAllFacts(env);
    CallCleanupFunctions(env);
    self->env = env;
    self->evaluation = EvaluationData(env);
    self->facts = FactData(env);
    self->spare_blocks = MemoryData(env)->MemoryTable;
    self->activation_count = &AgendaData(env)->NumberOfActivations;
    self->yes = (datum){SYMBOL, EnvTrueSymbol(env)};
    self->no = (datum){SYMBOL, EnvFalseSymbol(env)};
    self->nothing = (datum){RVOID, EnvFalseSymbol(env)};
    self->nil = datum_hold(self, datum_symbol(self, "nil"));
    EnvAddRouter(env, "wits", ROUTER_PRIORITY, claims_output, take_output, NULL, NULL, NULL);
    evaluate_install(self);
    garbage_install(self);
    guards_install(self);
    matching_install(self);
    profiling_install(self);
}

/* CLIPS's parser keeps a few bytes of a construct that it refuses, and would say so on stdout. */
static void close_accounts(void *env) {
    EnvReleaseMem(env, -1);
    MemoryData(env)->MemoryAmount = MemoryData(env)->MemoryCalls = 0;
}

void engine_close(engine *self) {
    garbage_close(self);
    vec_each (compiled, &self->expressions)
        ReturnPackedExpression(self->env, *compiled);
    AddEnvironmentCleanupFunction(self->env, "accounts", close_accounts, INT_MIN);
    DestroyEnvironment(self->env);
    vec_free(&self->expressions);
    text_free(&self->halt_message);
    arena_free(&self->store);
}

datum engine_halt(engine *self, halt_cause cause, const char *format, ...) {
    if (cause > self->halt) {
        begin_halt(self, cause);
        va_list args;
        va_start(args, format);
        text_format_list(&self->halt_message, format, args);
        va_end(args);
    }
    SetEvaluationError(self->env, TRUE);
    return self->no;
}

void engine_describe_halt(const engine *self, text *out) {
    complaint_write(text_string(&self->halt_message), out);
}

bool engine_halted_in_rule(const engine *self, text *name) {
    const char *message = text_string(&self->halt_message);
    const char *trace = strstr(message, "This error occurred in the ");
    const char *pattern = trace ? strstr(trace, "Of pattern #") : NULL;
    const char *rule = pattern ? strstr(pattern, " rule") : NULL;
    if (!rule)
        return false;
    /* Either "in rule NAME" or "in rule(s):" with names on the lines below. */
    rule += 1 + strcspn(rule + 1, " \n");
    rule += strspn(rule, " \n");
    text_add_bytes(name, rule, strcspn(rule, " \n"));
    return true;
}

void engine_recover(engine *self) {
    self->halt = HALT_NONE;
    self->culprit = NULL;
    text_cut(&self->halt_message, 0);
    self->evaluation->HaltExecution = FALSE;
    self->evaluation->EvaluationError = FALSE;
    matching_resume(self);
    ProcedureFunctionData(self->env)->ReturnFlag = FALSE;
    ProcedureFunctionData(self->env)->BreakFlag = FALSE;
}
