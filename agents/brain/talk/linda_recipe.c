#include "agents/brain/talk/linda_recipe.h"

#include "agents/brain/clips/nested.h"
#include "agents/brain/language/expressions.h"

typedef struct {
    remote_draft *draft;
    scope *names;
    arena *store;
    const linda_action_def *action;
    linda_recipe *recipe;
    VEC(piece) pieces;
    VEC(output_path) outputs;
    uint32_t path[NESTED_MAX_DEPTH], depth;
    uint32_t variable_count;
    linda_options given;
} compiler;

static void add_named(compiler *self, piece_type type, const char *name) {
    vec_push(&self->pieces, (piece){type, .name = arena_copy_string(self->store, name)});
}

static void add_atom(compiler *self, term_type type, const char *chars) {
    term_builder atom = {0};
    term_add_text(&atom, type, chars, strlen(chars));
    vec_push(&self->pieces, (piece){PIECE_BYTES, .bytes = term_builder_finish(&atom, self->store)});
}

static void add_value(compiler *self, const form *source) {
    if (source->type == FORM_SYMBOL || source->type == FORM_STRING) {
        add_atom(self, source->type == FORM_SYMBOL ? TERM_SYMBOL : TERM_STRING, source->text);
        return;
    }
    if (form_has_head(source, "expand$"))
        scope_error(self->names, source, "a multifield is one argument here; leave out expand$");
    list_form_add(&self->draft->arguments, rewrite_expression(self->names, source));
    vec_push(&self->pieces, (piece){.type = PIECE_VALUE});
}

static bool is_output(const compiler *self, const char *name) {
    form_each (known, self->draft->outputs.made)
        if (strcmp(known->text, name) == 0)
            return true;
    return false;
}

static void add_variable(compiler *self, const form *source) {
    add_atom(self, TERM_VARIABLE, source->text);
    if (++self->variable_count == LINDA_MOST_VARIABLES)
        scope_error(self->names, source, "a step can have at most %d variables; split it",
                    LINDA_MOST_VARIABLES - 1);
    if (!*source->text || self->recipe->action == LINDA_RD_COUNT || is_output(self, source->text))
        return;
    list_form_add(&self->draft->outputs, source);
    vec_push(&self->outputs,
             (output_path){arena_copy(self->store, self->path, self->depth * sizeof *self->path),
                           self->depth});
}

static bool is_open(const compiler *self, const form *source) {
    return self->action->first == LINDA_IS_TEMPLATE &&
           (source->type == FORM_WILDCARD ||
            (form_is_variable(source) && !scope_has_value(self->names, source->text)));
}

static void add_compound(compiler *self, const form *source);

/* A function such as kind or time takes no arguments, so with some it must be a term's name. */
static bool is_call(compiler *self, const form *source) {
    const char *head = form_head(source);
    const loader *load = self->names->load;
    const struct FunctionDefinition *known =
        rulebook_hides(load->book, head) ? NULL : FindFunction(load->engine->env, head);
    if (known && known->restrictions && strncmp(known->restrictions, "00", 2) == 0)
        return source->count == 1;
    if (known && strcmp(head, "type") == 0 && source->count == 2 &&
        form_is_constant(source->items[1]))
        mistakes_add(load->found, MISTAKE_WARNING, source->place,
                     "this calls the function type, and is no nested term; name it otherwise");
    return function_exists(self->names, head);
}

static void add_part(compiler *self, const form *source) {
    const char *head = form_head(source);
    if (is_open(self, source))
        add_variable(self, source);
    else if (source->type == FORM_MULTI_WILDCARD || source->type == FORM_CONNECTIVE)
        scope_error(
            self->names, source,
            "$?, &, | and ~ have no meaning in a tuple; write one value%s for each argument",
            self->action->first == LINDA_IS_TEMPLATE ? ", variable or ?" : "");
    else if (*head && !is_call(self, source))
        add_compound(self, source);
    else
        add_value(self, source);
}

static void add_compound(compiler *self, const form *source) {
    if (self->depth == NESTED_MAX_DEPTH) {
        scope_error(self->names, source, "a tuple can nest at most %d deep; flatten it",
                    NESTED_MAX_DEPTH - 1);
        return;
    }
    add_named(self, PIECE_OPEN, form_head(source));
    self->depth++;
    form_each_from (item, source, 1) {
        self->path[self->depth - 1] = item_at - 1;
        add_part(self, item);
    }
    self->depth--;
    vec_push(&self->pieces, (piece){.type = PIECE_CLOSE});
}

/* A tuple's own name is never a call, so that one may be named `position` or `max`. */
static void add_subject(compiler *self, const form *source, uint32_t number) {
    bool is_tuple = self->action->first <= LINDA_IS_TEMPLATE;
    self->path[0] = number;
    self->depth = 1;
    if (is_tuple && *form_head(source)) {
        add_compound(self, source);
    } else if (is_open(self, source)) {
        add_variable(self, source);
    } else if (!is_tuple || form_is_variable(source) || form_is_global(source)) {
        add_value(self, source);
        self->recipe->is_sound = false;
    } else {
        scope_error(self->names, source, "a tuple begins with its name; write (NAME value...)");
    }
}

static uint32_t next_keyword(const form *call, uint32_t from) {
    while (from < call->count && !form_is_keyword(call->items[from]))
        from++;
    return from;
}

static void refuse_option(compiler *self, const form *keyword) {
    arena *scratch = scope_scratch(self->names);
    suggestion nearest = {.wanted = keyword->text};
    const char *known = "";
    for (linda_option each = LINDA_OPTION_COUNT; each--;) {
        const char *name = arena_format(scratch, ":%s", linda_option_defs[each].name);
        if (!(self->action->options & LINDA_BIT(each)))
            continue;
        suggestion_offer(&nearest, name);
        known = arena_format(scratch, " %s%s", name, known);
    }
    scope_error(self->names, keyword, "%s has no option %s; %s", self->action->name, keyword->text,
                suggestion_advice(&nearest, *known ? arena_format(scratch, "it has%s", known)
                                                   : "leave it out"));
}

static bool has_values(compiler *self, const form *keyword, linda_type type, uint32_t count) {
    uint32_t most = type == LINDA_IS_FLAG                              ? 0
                    : type == LINDA_IS_PLACE || type == LINDA_IS_SIZES ? 3
                                                                       : 1;
    if (count <= most && (count || !most))
        return true;
    scope_error(self->names, keyword,
                "%s takes %s, not %u; put the options last, each with its own", keyword->text,
                most == 0   ? "no value"
                : most == 1 ? "one value"
                            : "up to three values",
                count);
    return false;
}

static void add_option_value(compiler *self, linda_type type, uint32_t from, uint32_t to) {
    const form *call = self->draft->source;
    if (from == to) {
        add_atom(self, TERM_SYMBOL, "true");
    } else if (type == LINDA_IS_TAG && call->items[from]->type == FORM_WILDCARD) {
        add_atom(self, TERM_VARIABLE, "any");
    } else if (from + 1 == to) {
        add_value(self, call->items[from]);
    } else {
        vec_push(&self->pieces, (piece){.type = PIECE_OPEN_LIST});
        for (uint32_t at = from; at < to; at++)
            add_value(self, call->items[at]);
        vec_push(&self->pieces, (piece){.type = PIECE_CLOSE});
    }
    self->recipe->is_sound &=
        from == to || (type == LINDA_IS_NAME && call->items[from]->type == FORM_SYMBOL);
}

static void add_option(compiler *self, uint32_t at, uint32_t end) {
    const form *keyword = self->draft->source->items[at];
    linda_option option = linda_option_named(keyword->text + 1);
    if (!(self->action->options & LINDA_BIT(option))) {
        refuse_option(self, keyword);
        return;
    }
    if (self->given & LINDA_BIT(option))
        scope_error(self->names, keyword, "%s is given twice; remove one", keyword->text);
    self->given |= LINDA_BIT(option);
    self->recipe->holds |= option == LINDA_HOLD;
    if (has_values(self, keyword, linda_option_defs[option].type, end - at - 1)) {
        add_named(self, PIECE_KEY, keyword->text + 1);
        add_option_value(self, linda_option_defs[option].type, at + 1, end);
    }
}

static void add_subjects(compiler *self, uint32_t end) {
    const form *call = self->draft->source;
    const linda_action_def *action = self->action;
    bool is_frame = end < call->count;
    if (end - 1 < action->fewest)
        scope_error(self->names, call, "%s lacks its first argument; put it before the options",
                    action->name);
    if (end - 1 > action->most)
        scope_error(self->names, call->items[action->most + 1],
                    "%s takes at most %u before its options; remove this, or give it a keyword",
                    action->name, action->most);
    for (uint32_t at = 1; at < end; at++) {
        if (is_frame)
            add_named(self, PIECE_KEY, LINDA_SUBJECT);
        add_subject(self, call->items[at], at - 1);
    }
}

const void *linda_compile(remote_draft *draft) {
    const form *call = draft->source;
    arena *store = &draft->names->load->program->store;
    linda_recipe *made = arena_new(store, linda_recipe, 1);
    *made = (linda_recipe){.action = linda_action_named(form_head(call)), .is_sound = true};
    compiler self = {draft, draft->names, store, &linda_action_defs[made->action], .recipe = made};
    uint32_t errors = draft->names->load->found->errors;

    add_named(&self, PIECE_OPEN, self.action->name);
    add_subjects(&self, next_keyword(call, 1));
    for (uint32_t at = next_keyword(call, 1); at < call->count; at = next_keyword(call, at + 1))
        add_option(&self, at, next_keyword(call, at + 1));
    vec_push(&self.pieces, (piece){.type = PIECE_CLOSE});
    const char *conflict = linda_conflict(made->action, self.given);
    if (conflict && draft->names->load->found->errors == errors)
        scope_error(draft->names, call, "%s", conflict);

    made->piece_count = self.pieces.count;
    made->pieces = arena_copy(store, self.pieces.items, self.pieces.count * sizeof(piece));
    made->output_count = self.outputs.count;
    made->outputs = arena_copy(store, self.outputs.items, self.outputs.count * sizeof(output_path));
    vec_free(&self.pieces);
    vec_free(&self.outputs);
    return made;
}
