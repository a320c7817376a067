#include "agents/brain/language/lookalikes.h"

#include "agents/brain/language/relations.h"
#include "agents/brain/language/warnings.h"
#include "agents/brain/talk/remote.h"

typedef struct {
    loader *load;
    VEC(const form *) falsehoods; /* that are kept, perhaps to be tested */
    bool is_false_a_word;
} inspection;

static bool is_false_word(const form *item) {
    return form_is_symbol(item, "false") || form_is_symbol(item, "False");
}

static bool is_true_word(const form *item) {
    return form_is_symbol(item, "true") || form_is_symbol(item, "True");
}

static void warn_of_falsehood(loader *load, const form *word) {
    warn_at(load, word->place, "'%s' is a plain symbol, and counts as true; write FALSE",
            word->text);
}

/* A false that is only kept may be meant as a word, as it is if something compares or matches one.
 */
static void note_falsehoods(inspection *self, const form *list) {
    static const char *const testers[] = {"not", "and", "or", "test"};
    static const char *const keepers[] = {"if", "while", "return", "bind", "defglobal"};
    static const char *const writers[] = {"printout", "format", "str-cat", "sym-cat"};
    const char *name = form_head(list);
    form_each_from (item, list, 1) {
        if (!is_false_word(item))
            continue;
        if (name_is_among(name, testers, count_of(testers)))
            warn_of_falsehood(self->load, item);
        else if (name_is_among(name, keepers, count_of(keepers)))
            vec_push(&self->falsehoods, item);
        else if (!name_is_among(name, writers, count_of(writers)))
            self->is_false_a_word = true;
    }
}

static void check_printout(loader *load, const form *call) {
    static const char *const channels[] = {"t", "stdout", "werror", "wwarning"};
    if (call->count > 1 && call->items[1]->type == FORM_STRING &&
        !name_is_among(call->items[1]->text, channels, count_of(channels)))
        warn_at(load, call->items[1]->place,
                "printout first takes where to print; write (printout t ...)");
    for (uint32_t at = 2; at < call->count; at++)
        if (call->items[at]->type == FORM_SYMBOL && call->items[at]->text[0] == '\'') {
            warn_at(load, call->items[at]->place, "single quotes make no string; write \"...\"");
            return;
        }
}

static bool refuses_symbols(const slot_type *slot) {
    const CONSTRAINT_RECORD *allowed = slot->definition->constraints;
    return allowed && !allowed->anyAllowed && !allowed->symbolsAllowed;
}

/* The sandbox fills the built-in beliefs, and keeps a string a string. */
static void check_percept(loader *load, const form *pattern, const relation *belief,
                          bool is_builtin) {
    form_each_from (item, pattern, 1) {
        int32_t at = relation_find_slot(belief, form_head(item));
        if (at < 0 || refuses_symbols(&belief->slots[at]))
            continue;
        form_each_from (field, item, 1) {
            if (is_true_word(field) || is_false_word(field))
                warn_at(load, field->place, "an engine's %s arrives as %s; write that", field->text,
                        is_true_word(field) ? "TRUE" : "FALSE");
            else if (field->type == FORM_STRING && !is_builtin)
                warn_at(load, field->place,
                        "an engine's text arrives as a symbol, which no string matches; give slot "
                        "'%s' of '%s' (type STRING)",
                        form_head(item), belief->name);
        }
    }
}

/* What stands in a step that talks is about another's beliefs, and no percept. */
static void inspect(inspection *self, const form *list, bool is_talk) {
    loader *load = self->load;
    const char *name = form_head(list);
    const construct *declared = rulebook_find(&load->book->templates, name);
    const relation *belief = declared ? relation_declared(load, name) : NULL;
    if (belief && !is_talk && is_only_perceived(load, belief))
        check_percept(load, list, belief, declared->is_builtin);
    else if (strcmp(name, "printout") == 0)
        check_printout(load, list);
    note_falsehoods(self, list);
    form_each (item, list)
        if (item->count)
            inspect(self, item, is_talk || remote_step_named(name));
}

void warn_of_lookalikes(loader *load) {
    inspection self = {.load = load};
    vec_each (item, &load->book->constructs)
        if (!(*item)->is_builtin)
            inspect(&self, (*item)->source, false);
    if (!self.is_false_a_word)
        vec_each (word, &self.falsehoods)
            warn_of_falsehood(load, *word);
    vec_free(&self.falsehoods);
}
