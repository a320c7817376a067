#include "agents/brain/language/repairs.h"

#include "agents/brain/language/forms.h"

enum { MOST_SLIPS_MENDED = 2 };

/* A copy in which `item` stands for those from `from` up to `to`. */
static const form *spliced(rulebook *book, const form *source, uint32_t from, uint32_t to,
                           const form *item) {
    list_form copy = list_form_begin(&book->store, source);
    list_form_add_range(&copy, source, 0, from);
    list_form_add(&copy, item);
    list_form_add_range(&copy, source, to, source->count);
    return copy.made;
}

static const form *with_symbol(rulebook *book, const form *source, uint32_t at, const char *name) {
    return spliced(book, source, at, at + 1,
                   form_atom(&book->store, source->items[at], FORM_SYMBOL, name));
}

static void refuse_stray(const form *source, mistakes *found) {
    if (source->type == FORM_SYMBOL && strspn(source->text, "/#%"))
        mistake_at(found, source->place, "'%s' does not begin a comment here; write ;",
                   source->text);
    else
        mistake_at(found, source->place,
                   "this stands outside any construct; check the parentheses above it, or begin a "
                   "comment with ;");
}

const form *repair_keyword(rulebook *book, const form *source, suggestion *nearest,
                           mistakes *found) {
    static const char *const ways_to_use[] = {"uses",    "using", "import", "include",
                                              "require", "load",  "load*",  "batch"};
    const char *advice = "a file holds only constructs, so put it in a defplan or a defrule, or a "
                         "fact in a deffacts";
    if (!*nearest->wanted) {
        refuse_stray(source, found);
        return NULL;
    }
    if (strncmp(nearest->wanted, "def", strlen("def")) == 0)
        advice = "the commonest are defbelief, defgoal, defplan, defrule and deffunction";
    if (name_is_among(form_head(source), ways_to_use, count_of(ways_to_use))) {
        advice = "write (use NAME) or (use \"FILE\")";
        book->gaps.has_unread_file = true;
    }
    mistake_at(found, source->place, "'%s' is not a construct; %s", nearest->wanted,
               suggestion_advice(nearest, advice));
    if (nearest->best && nearest->distance <= MOST_SLIPS_MENDED)
        return with_symbol(book, source, 0, nearest->best);
    if (source->count > 1)
        gaps_add_name(&book->gaps, source->items[1]->text, &book->store);
    return NULL;
}

/* (for GOAL argument...) */
static const form *repair_purpose(rulebook *book, const form *source, uint32_t at,
                                  mistakes *found) {
    const form *option = source->items[at];
    if (!form_has_head(option, "for") || option->count < 2 || option->items[1]->type != FORM_SYMBOL)
        return source;
    list_form purpose = list_form_begin(&book->store, option->items[1]);
    list_form_add_range(&purpose, option, 1, option->count);
    const form *mended = spliced(book, option, 1, option->count, purpose.made);
    mistake_at(found, option->items[1]->place, "the goal needs its own parentheses; write %s",
               form_text(&book->store, mended));
    return spliced(book, source, at, at + 1, mended);
}

const form *repair_plan(rulebook *book, const form *source, mistakes *found) {
    uint32_t at = 1;
    while (at < source->count && source->items[at]->type != FORM_LIST)
        at++;
    if (at == source->count)
        return source;
    source = repair_purpose(book, source, at, found);
    const form *option = source->items[at];
    if (at > 1 || !form_has_head(option, "for") || option->count < 2)
        return source;
    mistake_at(found, source->place,
               "this defplan has no name; write (defplan NAME (for ...) ...)");
    const char *name = arena_format(&book->store, "line-%u", source->place.line);
    return spliced(book, source, 1, 1, form_atom(&book->store, source, FORM_SYMBOL, name));
}

const form *repair_arrow(rulebook *book, const form *source, mistakes *found) {
    static const char *const false_arrows[] = {"->", "-->", "==>", "=>>", "→", "⇒", "then"};
    if (form_find_symbol(source, 1, "=>") < source->count)
        return source;
    for (size_t i = 0; i < count_of(false_arrows); i++) {
        uint32_t at = form_find_symbol(source, 2, false_arrows[i]);
        if (at == source->count)
            continue;
        mistake_at(found, source->items[at]->place, "'%s' does not end the conditions; write =>",
                   false_arrows[i]);
        return with_symbol(book, source, at, "=>");
    }
    return source;
}
