/* definition.c: from the text of a file to its (define ...), and what of PDDL is refused. */
#include "runtime/pddl/syntax.h"

#include "runtime/base/plain_locale.h"

static const char *const supported[] = {":strips", ":typing", ":negative-preconditions",
                                        ":equality", ":action-costs"};

static const struct {
    const char *word, *requirement;
} refused[] = {
    {"or", ":disjunctive-preconditions"},
    {"imply", ":disjunctive-preconditions"},
    {"exists", ":existential-preconditions"},
    {"forall", ":universal-preconditions or :conditional-effects"},
    {"when", ":conditional-effects"},
    {"preference", ":preferences"},
    {"probabilistic", ":probabilistic-effects"},
    {"oneof", ":non-deterministic"},
    {"<", ":numeric-fluents"},
    {"<=", ":numeric-fluents"},
    {">", ":numeric-fluents"},
    {">=", ":numeric-fluents"},
    {"+", ":numeric-fluents"},
    {"-", ":numeric-fluents"},
    {"*", ":numeric-fluents"},
    {"/", ":numeric-fluents"},
    {"assign", ":numeric-fluents"},
    {"increase", ":numeric-fluents"},
    {"decrease", ":numeric-fluents"},
    {"scale-up", ":numeric-fluents"},
    {"scale-down", ":numeric-fluents"},
    {":derived", ":derived-predicates"},
    {":axiom", ":domain-axioms"},
    {":durative-action", ":durative-actions"},
    {":constraints", ":constraints"},
    {":process", ":time"},
    {":event", ":time"},
    {":task", ":hierarchy"},
    {":method", ":hierarchy"},
    {":htn", ":hierarchy"},
};

bool pddl_refuse_construct(const form *item, mistakes *found) {
    for (size_t at = 0; at < count_of(refused); at++) {
        if (!form_has_head(item, refused[at].word))
            continue;
        mistake_at(found, item->place, "'%s' needs %s, which is not supported; do without it",
                   refused[at].word, refused[at].requirement);
        return true;
    }
    return false;
}

static void check_requirement(const form *item, mistakes *found) {
    suggestion nearest = {.wanted = item->text};
    for (size_t at = 0; at < count_of(supported); at++) {
        if (form_is_symbol(item, supported[at]))
            return;
        suggestion_offer(&nearest, supported[at]);
    }
    mistake_at(found, item->place, "the requirement '%s' is not supported; %s", item->text,
               suggestion_advice(&nearest, "use only :strips, :typing, :negative-preconditions, "
                                           ":equality and :action-costs"));
}

static void check_section(const form *section, const char *const *known, mistakes *found) {
    suggestion nearest = {.wanted = form_head(section)};
    for (; *known; known++) {
        if (form_has_head(section, *known))
            return;
        suggestion_offer(&nearest, *known);
    }
    if (*nearest.wanted != ':')
        mistake_at(found, section->place,
                   "a section such as (:requirements ...) belongs here; look for a ')' too many "
                   "before it");
    else if (!pddl_refuse_construct(section, found))
        mistake_at(found, section->place, "unknown section '%s'; %s", nearest.wanted,
                   suggestion_advice(&nearest, "remove it, or move it to the other file"));
}

typedef VEC(form *) form_vec;

/* PDDL ends a word where CLIPS does not: before the '?' of (at?x), and after the '-' of -type. */
static const char *find_cut(const form *word) {
    if (word->type == FORM_SYMBOL && word->text[0] == '-' && word->text[1] >= 'a')
        return word->text + 1;
    return *word->text ? strchr(word->text + 1, '?') : NULL;
}

static void push_pieces(form *word, form_vec *out, arena *store) {
    for (const char *mark; (mark = find_cut(word));) {
        size_t length = (size_t)(mark - word->text);
        form *rest = arena_copy(store, word, sizeof *word);
        rest->place.column += (uint32_t)length + (word->type == FORM_VARIABLE);
        rest->type = *mark == '?' ? FORM_VARIABLE : FORM_SYMBOL;
        rest->text = mark + (*mark == '?');
        word->text = arena_string(store, word->text, length);
        vec_push(out, word);
        word = rest;
    }
    vec_push(out, word);
}

/* As in ?1, which CLIPS reads as two. */
static bool names_wildcard(const form *wildcard, const form *next) {
    return wildcard->type == FORM_WILDCARD && pddl_is_name(next) &&
           next->place.line == wildcard->place.line &&
           next->place.column == wildcard->place.column + 1;
}

/* `cut` is a stack of the items so far, outermost first. */
static void recut_words(form *items, form_vec *cut, arena *store) {
    uint32_t first = cut->count;
    for (uint32_t at = 0; at < items->count; at++) {
        form *item = items->items[at];
        if (item->count)
            recut_words(item, cut, store);
        if (at + 1 < items->count && names_wildcard(item, items->items[at + 1])) {
            item->type = FORM_VARIABLE;
            item->text = items->items[++at]->text;
        }
        push_pieces(item, cut, store);
    }
    if (cut->count - first > items->count)
        items->items = arena_new(store, form *, cut->count - first);
    items->count = cut->count - first;
    for (uint32_t at = items->count; at--;)
        items->items[at] = vec_pop(cut);
}

static form *read_in_lower_case(const char *source, size_t length, const char *file, arena *store,
                                mistakes *found) {
    char *lower = memory_alloc(length + 1);
    for (size_t at = 0; at < length; at++)
        lower[at] = ascii_lower(source[at]);
    void *locale = plain_locale_enter();
    form *all = reader_read(lower, length, (source_place){file, 1, 1}, store, found);
    plain_locale_leave(locale);
    form_vec cut = {0};
    recut_words(all, &cut, store);
    vec_free(&cut);
    free(lower);
    return all;
}

static bool is_definition(const form *item) {
    return form_has_head(item, "define") && item->count >= 2 && item->items[1]->count == 2 &&
           pddl_is_name(pddl_definition_name(item));
}

static const form *find_definition(const form *all, const char *kind, mistakes *found) {
    /* The files of 1998 name a Lisp package first. */
    uint32_t at = all->count && form_has_head(all->items[0], "in-package");
    const form *first = at < all->count ? all->items[at] : all;
    if (!is_definition(first))
        mistake_at(found, first->place, "this is not a PDDL %s; begin it with (define (%s NAME)",
                   kind, kind);
    else if (!form_has_head(first->items[1], kind))
        mistake_at(found, first->items[1]->place,
                   "this file defines a %s, where a %s is wanted; give the domain first, then the "
                   "problem",
                   form_head(first->items[1]), kind);
    else if (at + 1 < all->count)
        mistake_at(found, all->items[at + 1]->place,
                   "this comes after the end of the %s; remove it, or a ')' too many before it",
                   kind);
    else
        return first;
    return NULL;
}

const form *pddl_read_definition(const char *source, size_t length, const char *file,
                                 const char *kind, const char *const *sections, arena *store,
                                 mistakes *found) {
    uint32_t errors = found->errors;
    const form *all = read_in_lower_case(source, length, file, store, found);
    const form *definition = found->errors == errors ? find_definition(all, kind, found) : NULL;
    if (!definition)
        return NULL;
    pddl_each_section (section, definition, ":requirements")
        form_each_from (item, section, 1)
            check_requirement(item, found);
    if (found->errors != errors)
        return NULL;
    form_each_from (section, definition, 2)
        check_section(section, sections, found);
    return found->errors == errors ? definition : NULL;
}
