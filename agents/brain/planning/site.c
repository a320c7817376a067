#include "agents/brain/planning/site.h"

#include "agents/brain/language/expressions.h"
#include "agents/brain/planning/spelling.h"

enum { USUAL_TRIES = 3, MOST_TRIES = 100 };

static const domain *domain_named(scope *names, const form *name) {
    const program *loaded = names->load->program;
    suggestion nearest = {.wanted = name->text};
    for (uint32_t i = 0; i < loaded->book->domains.count; i++) {
        if (is_spelling_of(name->text, loaded->domains[i].pddl->name))
            return &loaded->domains[i];
        suggestion_offer(&nearest, loaded->domains[i].pddl->name);
    }
    if (!loaded->book->gaps.has_unread_file)
        scope_error(names, name, "no domain '%s' is used; %s", name->text,
                    suggestion_advice(&nearest, "give the name that follows (define (domain"));
    return NULL;
}

static uint32_t count_predicates(const domain *within, const form *source) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < within->pddl->predicate_count && source->count; i++)
        count += form_has_head(source, within->predicates[i].name);
    form_each (item, source)
        count += count_predicates(within, item);
    return count;
}

/* The one that has the most of the goal's predicates. */
static const domain *domain_meant(scope *names, const form *source) {
    const program *loaded = names->load->program;
    const domain *best = NULL, *rival = NULL;
    uint32_t most = 0;
    for (uint32_t i = 0; i < loaded->book->domains.count; i++) {
        uint32_t count = count_predicates(&loaded->domains[i], source);
        if (best && count == most)
            rival = &loaded->domains[i];
        if (!best || count > most)
            best = &loaded->domains[i], rival = NULL, most = count;
    }
    if (loaded->book->gaps.has_unread_file)
        return NULL;
    if (!best)
        scope_error(names, source, "%s needs a PDDL domain; add (use \"FILE.pddl\")",
                    form_head(source));
    if (rival)
        scope_error(names, source, "this could be in domain '%s' or '%s'; add :domain NAME",
                    best->pddl->name, rival->pddl->name);
    return rival ? NULL : best;
}

static void read_tries(scope *names, const form *count, planning_site *site) {
    if (count->type == FORM_INTEGER && count->integer >= 1 && count->integer <= MOST_TRIES)
        site->tries = (uint32_t)count->integer;
    else
        scope_error(names, count,
                    "tries are a whole number from 1 to %d; write one, as in :tries 5", MOST_TRIES);
}

static void read_options(scope *names, planning_site *site, const char *usage) {
    const form *source = site->source, *named = NULL;
    bool has_goal = site->mode != PDDL_APPLICABLE;
    for (uint32_t at = site->goal_end; at < source->count; at++) {
        const form *option = source->items[at];
        bool has_value = at + 1 < source->count;
        if (has_goal && form_is_symbol(option, ":optimal")) {
            site->mode = PDDL_OPTIMAL;
        } else if (has_goal && has_value && form_is_symbol(option, ":tries")) {
            read_tries(names, source->items[++at], site);
        } else if (has_value && form_is_symbol(option, ":domain")) {
            named = source->items[++at];
        } else {
            scope_error(names, option, "this is not an option of %s; write %s", form_head(source),
                        usage);
            break;
        }
    }
    site->domain = named ? domain_named(names, named) : domain_meant(names, source);
}

/* The state of compiling one site. */
typedef struct {
    emitter *out;
    const planning_site *site;
    const expr *inputs;
    int32_t result;
    uint32_t first_variable;
    label end;
} draft_site;

static const form *kept_form(const draft_site *self, uint32_t kept) {
    scope *names = self->out->names;
    return form_atom(scope_scratch(names), self->site->source, FORM_VARIABLE,
                     names->variables.items[self->first_variable + kept].name);
}

static void add_variables(draft_site *self) {
    scope *names = self->out->names;
    const domain *within = self->site->domain;
    uint32_t most_arguments = 0;
    for (uint32_t i = 0; i < within->pddl->action_count; i++)
        if (within->actions[i].argument_count > most_arguments)
            most_arguments = within->actions[i].argument_count;
    self->first_variable = names->variables.count;
    for (uint32_t i = 0; i < KEPT_ARGUMENTS + most_arguments; i++)
        scope_add(names, arena_format(scope_scratch(names), "wits%%%u", names->variables.count));
}

static label emit_stage(const draft_site *self, uint8_t stage) {
    label start = label_new(self->out);
    label_place(self->out, start);
    step *made = emit(self->out, STEP_PLANNING, self->site->source, self->end);
    made->stage = stage;
    made->planning = self->site;
    made->arguments = self->inputs;
    made->variable = self->first_variable;
    made->result = self->result;
    return start;
}

/* No function of the author's hides the step. */
static void emit_then_jump(const draft_site *self, const char *head, const form *argument,
                           label next) {
    scope *names = self->out->names;
    bool was_builtin = names->is_builtin;
    names->is_builtin = true;
    waiting_step_compiler(names, head)(
        self->out, form_call(scope_scratch(names), self->site->source, head, argument, NULL),
        NO_VARIABLE);
    names->is_builtin = was_builtin;
    emit(self->out, STEP_JUMP, self->site->source, next);
}

static label emit_stage_with_pause(const draft_site *self, uint8_t stage) {
    label start = emit_stage(self, stage);
    emit_then_jump(self, "wait", kept_form(self, KEPT_PAUSE), start);
    return start;
}

static void emit_action(const draft_site *self, const domain_action *action, label check) {
    list_form call =
        list_form_call(scope_scratch(self->out->names), self->site->source, action->name);
    for (uint32_t i = 0; i < action->argument_count; i++)
        list_form_add(&call, kept_form(self, KEPT_ARGUMENTS + i));
    emit_then_jump(self, action->goal ? "achieve" : "do", call.made, check);
}

static void emit_site(emitter *out, const planning_site *site, const expr *inputs, int32_t result) {
    draft_site self = {out, site, inputs, result, .end = label_new(out)};
    label outer = out->handler;
    add_variables(&self);
    emit_stage(&self, COURSE_BEGIN);
    emit_stage_with_pause(&self, COURSE_CHOOSE);
    label check = emit_stage_with_pause(&self, COURSE_CHECK);
    out->handler = emit_stage(&self, COURSE_RECOVER);
    for (uint32_t i = 0; i < site->domain->pddl->action_count; i++)
        if (site->domain->actions[i].name)
            emit_action(&self, &site->domain->actions[i], check);
    out->handler = outer;
    label_place(out, self.end);
}

static planning_site *site_new(scope *names, const form *source, pddl_mode mode) {
    planning_site *made = arena_new(&names->load->program->store, planning_site, 1);
    *made = (planning_site){.mode = mode, .tries = USUAL_TRIES, .source = source, .goal_end = 1};
    return made;
}

void emit_plan_for(emitter *out, const form *source, int32_t result) {
    scope *names = out->names;
    planning_site *site = site_new(names, source, PDDL_FAST);
    while (site->goal_end < source->count && *source->items[site->goal_end]->text != ':')
        site->goal_end++;
    read_options(names, site, PLAN_FOR_USAGE);
    list_form wanted = list_form_begin(scope_scratch(names), source);
    list_form inputs = list_form_begin(scope_scratch(names), source);
    list_form_add_range(&wanted, source, 0, site->goal_end);
    uint32_t errors = names->load->found->errors;
    inquiry *goal = inquiry_compile(names, wanted.made, 1, &inputs);
    const expr *given = compile_arguments(names, inputs.made, 0);
    inquiry_bind_outputs(names, goal);
    site->goal = goal;
    if (!site->domain || errors != names->load->found->errors)
        return;
    site->groups = wishes_compile(names->load, site->domain, goal);
    emit_site(out, site, given, result);
}

void emit_improvise(emitter *out, const form *source, int32_t result) {
    planning_site *site = site_new(out->names, source, PDDL_APPLICABLE);
    read_options(out->names, site, IMPROVISE_USAGE);
    if (site->domain)
        emit_site(out, site, NULL, result);
}
