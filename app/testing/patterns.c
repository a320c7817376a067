#include "app/testing/patterns.h"

#include <math.h>

#include "app/testing/script.h"
#include "runtime/b2b.h"

/* Events write numbers to 15 digits. */
#define NEARLY_EQUAL 1e-12

static void add_form(const phrasebook *self, const form *source, term_builder *out);

static void add_items(const phrasebook *self, const form *source, uint32_t from,
                      term_builder *out) {
    bool follows_key = false;
    for (uint32_t at = from; at < source->count; at++) {
        const form *item = source->items[at];
        follows_key = !follows_key && item->type == FORM_SYMBOL && item->text[0] == ':' &&
                      at + 1 < source->count;
        if (follows_key)
            term_key(out, item->text + 1);
        else
            add_form(self, item, out);
    }
}

static const vocabulary_slot *find_slot(const phrasebook *self, const vocabulary_belief *belief,
                                        const form *source) {
    suggestion nearest = {.wanted = form_head(source)};
    for (const vocabulary_slot *slot = belief->slots; slot < belief->slots + belief->slot_count;
         slot++) {
        if (form_has_head(source, slot->name))
            return slot;
        suggestion_offer(&nearest, slot->name);
    }
    mistake_at(self->found, source->place, "'%s' has no slot '%s'; %s", belief->name,
               *nearest.wanted ? nearest.wanted : source->text,
               suggestion_advice(&nearest, "write (slot value) for each"));
    return NULL;
}

static void add_slot(const phrasebook *self, const vocabulary_slot *slot, const form *source,
                     term_builder *out) {
    const form *only = source->count == 2 ? source->items[1] : source;
    bool is_any_list = only->type == FORM_MULTI_WILDCARD || only->type == FORM_MULTI_VARIABLE;
    if (!slot->is_multi && source->count != 2) {
        mistake_at(self->found, source->place,
                   "slot '%s' takes one value; test more with (holds CONDITION...)", slot->name);
        return;
    }
    term_key(out, slot->name);
    if (is_any_list) {
        term_add_text(out, TERM_VARIABLE, only->text, strlen(only->text));
    } else if (slot->is_multi) {
        term_open_list(out);
        add_items(self, source, 1, out);
        term_close(out);
    } else if (slot->is_float && only->type == FORM_INTEGER) {
        term_add_float(out, (double)only->integer);
    } else {
        add_form(self, only, out);
    }
}

static void add_list(const phrasebook *self, const form *source, term_builder *out) {
    const char *head = form_head(source);
    const vocabulary_belief *belief = map_find_named(&self->words->beliefs, head);
    if (!*head || strcmp(head, "create$") == 0 || strcmp(head, "sequence") == 0)
        term_open_list(out);
    else
        term_open(out, head);
    /* A goal or a tuple may have the name of a belief, but has no slots. */
    if (!belief || (source->count > 1 && !source->items[1]->count)) {
        add_items(self, source, *head ? 1 : 0, out);
    } else {
        form_each_from (item, source, 1) {
            const vocabulary_slot *slot = find_slot(self, belief, item);
            if (slot)
                add_slot(self, slot, item, out);
        }
    }
    term_close(out);
}

static void add_form(const phrasebook *self, const form *source, term_builder *out) {
    form_type type = source->type;
    bool is_open = type == FORM_VARIABLE || type == FORM_WILDCARD;
    if (type == FORM_LIST && out->depth < TERM_MAX_DEPTH - 4) {
        add_list(self, source, out);
    } else if (type == FORM_INTEGER) {
        term_add_integer(out, source->integer);
    } else if (type == FORM_FLOAT) {
        term_add_float(out, source->real);
    } else {
        if (!is_open && type != FORM_SYMBOL && type != FORM_STRING && type != FORM_INSTANCE_NAME)
            mistake_at(self->found, source->place,
                       "only values, ? and ?variables can stand here; test more with "
                       "(holds CONDITION...)");
        term_add_text(out,
                      is_open               ? TERM_VARIABLE
                      : type == FORM_STRING ? TERM_STRING
                                            : TERM_SYMBOL,
                      source->text, strlen(source->text));
    }
}

const term *phrase_term(const phrasebook *self, const form *source) {
    term_builder out = {0};
    add_form(self, source, &out);
    return term_builder_finish(&out, self->store);
}

/* NULL, and a mistake, if it is not among those that are declared. */
static const void *find_declared(const phrasebook *self, const map *declared, const char *name,
                                 const form *source, const char *noun) {
    const void *found = map_find_named(declared, name);
    suggestion nearest = {.wanted = name};
    if (found)
        return found;
    suggestion_offer_all(&nearest, declared);
    mistake_at(self->found, source->place, "there is no %s '%s'; %s", noun, name,
               suggestion_advice(&nearest, "declare it, or use the file that does"));
    return NULL;
}

const term *phrase_percept(const phrasebook *self, const form *source) {
    const form *fact = form_has_head(source, B2B_REMOVE) ? source->items[1] : source;
    const vocabulary_belief *belief =
        find_declared(self, &self->words->beliefs, form_head(fact), fact, "belief or event");
    if (belief && fact->count > 1 && !fact->items[1]->count)
        find_slot(self, belief, fact->items[1]);
    return phrase_term(self, source);
}

static void add_action(const phrasebook *self, const form *source, term_builder *out) {
    const vocabulary_action *declared =
        find_declared(self, &self->words->actions, form_head(source), source, "action");
    if (!declared)
        return;
    if (source->count - 1 != declared->parameter_count)
        mistake_at(self->found, source->place, "'%s' has %u argument%s; write ? for any value",
                   declared->name, declared->parameter_count, plural(declared->parameter_count));
    term_open(out, declared->name);
    for (uint32_t at = 0; at < declared->parameter_count && at + 1 < source->count; at++) {
        term_key(out, declared->parameters[at]);
        add_form(self, source->items[at + 1], out);
    }
    term_close(out);
}

const term *phrase_observation(const phrasebook *self, const form *source) {
    term_builder out = {0};
    const form *first = source->count > 1 ? source->items[1] : source;
    term_open(&out, form_head(source));
    if (form_has_head(source, "cancel") && first->type == FORM_SYMBOL)
        find_declared(self, &self->words->actions, first->text, first, "action");
    if (first != source && form_has_head(source, "action") && first->count)
        add_action(self, first, &out);
    else
        add_items(self, source, 1, &out);
    term_close(&out);
    return term_builder_finish(&out, self->store);
}

const term *phrase_action(const phrasebook *self, const form *source) {
    term_builder out = {0};
    term_open(&out, "action");
    if (source->count)
        add_action(self, source, &out);
    term_close(&out);
    return term_builder_finish(&out, self->store);
}

const term *phrase_event(const phrasebook *self, const event *happened) {
    mistakes ignored = {0};
    arena forms = {0};
    phrasebook lenient = {self->words, self->store, &ignored};
    term_builder out = {0};
    term_open(&out, observation_of(happened->kind)->name);
    if (happened->kind == EVENT_PRINT) {
        term_add_text(&out, TERM_STRING, happened->what, strlen(happened->what));
    } else {
        const char *source = arena_format(&forms, "%s %s", happened->what,
                                          happened->kind == EVENT_GOAL_FAILED ? happened->why : "");
        form *parts = reader_read(source, strlen(source), (source_place){0}, &forms, &ignored);
        add_items(&lenient, parts, 0, &out);
    }
    if (happened->kind == EVENT_SCORE)
        term_add_float(&out, happened->amount);
    term_close(&out);
    arena_free(&forms);
    mistakes_free(&ignored);
    return term_builder_finish(&out, self->store);
}

static bool matches(const term *pattern, const term *seen, unifier *bound);

static const term *next_positional(const term *at, const term *end) {
    while (at < end && at->type == TERM_SLOT)
        at = term_after(at);
    return at;
}

static bool children_match(const term *pattern, const term *seen, bool may_end_early,
                           unifier *bound) {
    const term *end = term_after(seen), *next = next_positional(term_children(seen), end);
    term_each (wanted, pattern) {
        if (wanted->type == TERM_SLOT) {
            const term *value = term_slot(seen, term_text(wanted));
            if (!value || !matches(term_children(wanted), value, bound))
                return false;
            continue;
        }
        if (next == end || !matches(wanted, next, bound))
            return false;
        next = next_positional(term_after(next), end);
    }
    return may_end_early || next == end;
}

static bool matches(const term *pattern, const term *seen, unifier *bound) {
    if (term_is_number(pattern) && term_is_number(seen) && !term_equal(pattern, seen)) {
        double wanted = term_number(pattern);
        return (pattern->type == TERM_FLOAT || seen->type == TERM_FLOAT) &&
               fabs(wanted - term_number(seen)) <= fabs(wanted) * NEARLY_EQUAL;
    }
    if (pattern->type != TERM_COMPOUND && pattern->type != TERM_LIST)
        return unify(pattern, seen, bound);
    return pattern->type == seen->type && strcmp(term_text(pattern), term_text(seen)) == 0 &&
           children_match(pattern, seen, false, bound);
}

bool observation_matches(const term *pattern, const term *seen, unifier *bound) {
    bound->count = 0;
    if (!term_is(seen, term_text(pattern)))
        return false;
    const term *first = term_child(pattern, 0);
    if (term_is(pattern, "print") && first && first->type == TERM_STRING)
        return strstr(term_text(term_children(seen)), term_text(first)) != NULL;
    return children_match(pattern, seen, true, bound);
}
