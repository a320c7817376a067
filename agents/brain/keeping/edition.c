#include "agents/brain/keeping/edition.h"

#include "agents/brain/language/fuzzy.h"
#include "agents/brain/planning/site.h"

#define FNV_START 0xcbf29ce484222325U
#define FNV_PRIME 0x100000001b3U

static uint64_t fold_text(uint64_t print, const char *chars) {
    do
        print = (print ^ (unsigned char)*chars) * FNV_PRIME;
    while (*chars++);
    return print;
}

static uint64_t fold_number(uint64_t print, uint32_t number) {
    return (print ^ number) * FNV_PRIME;
}

static uint64_t fold_form(uint64_t print, const form *source) {
    static const char *const marks[] = {
        [FORM_LIST] = "(",       [FORM_SYMBOL] = "",
        [FORM_STRING] = "\"",    [FORM_INTEGER] = "",
        [FORM_FLOAT] = "",       [FORM_INSTANCE_NAME] = "[",
        [FORM_VARIABLE] = "?",   [FORM_MULTI_VARIABLE] = "$?",
        [FORM_GLOBAL] = "?*",    [FORM_MULTI_GLOBAL] = "$*",
        [FORM_WILDCARD] = "?",   [FORM_MULTI_WILDCARD] = "$?",
        [FORM_CONNECTIVE] = "&",
    };
    print =
        fold_number(fold_text(fold_text(print, marks[source->type]), source->text), source->count);
    form_each (item, source)
        print = fold_form(print, item);
    return print;
}

static uint64_t print_of_range(const form *parent, uint32_t from, uint32_t to) {
    uint64_t print = FNV_START;
    for (uint32_t at = from; at < to; at++)
        print = fold_form(print, parent->items[at]);
    return print;
}

uint64_t fingerprint(const form *source) {
    return fold_form(FNV_START, source);
}

/* Fuzzy calls are taken for steady, so what they call counts as written in their place. */
static uint64_t fold_fuzzy(uint64_t print, const rulebook *book, const form *parent, uint32_t from,
                           uint32_t to) {
    for (uint32_t at = from; book->fuzzy && at < to; at++) {
        const form *item = parent->items[at], *sources = fuzzy_sources_of(book, item);
        print = fold_fuzzy(sources ? fold_form(print, sources) : print, book, item, 0, item->count);
    }
    return print;
}

static uint64_t print_of_body(const construct *item) {
    return print_of_range(item->source, item->body, item->source->count);
}

static void open_part(record_writer *out, const char *keyword, const char *name, uint64_t print) {
    record_open(out, NULL, keyword);
    record_put_text(out, "name", name);
    record_put_bits(out, "print", print);
}

static void put_part(record_writer *out, const char *keyword, const char *name, uint64_t print) {
    open_part(out, keyword, name, print);
    record_close(out);
}

/* New actions are no reason to fire again, unless what the old ones asserted rests on the match. An
 * engine's being shared changes how matches are named. */
static uint64_t print_of_rule(const program *loaded, const construct *item) {
    const form *source = item->source;
    uint32_t arrow = form_find_symbol(source, item->body, "=>");
    uint32_t first = item->body + form_has_head(source->items[item->body], "declare");
    if (first < arrow && form_has_head(source->items[first], "logical"))
        return fold_fuzzy(fold_number(print_of_body(item), loaded->is_shared), loaded->book, source,
                          first, source->count);
    return fold_fuzzy(print_of_range(source, first, arrow), loaded->book, source, first, arrow);
}

static void put_globals(record_writer *out, const form *source) {
    for (uint32_t at = 1; at + 2 < source->count; at++)
        if (source->items[at]->type == FORM_GLOBAL && form_is_symbol(source->items[at + 1], "="))
            put_part(out, "defglobal", source->items[at]->text, fingerprint(source->items[at + 2]));
}

static void put_goal(record_writer *out, const program *loaded, const construct *item) {
    const goal_type *type = map_find_named(&loaded->goals_by_name, item->name);
    uint64_t triggers = fingerprint(item->source->items[item->body]);
    form_each_from (option, item->source, item->body + 1)
        if (form_has_head(option, "when") || form_has_head(option, "during"))
            triggers =
                fold_fuzzy(fold_form(triggers, option), loaded->book, option, 1, option->count);
    put_part(out, PART_TRIGGERS, item->name, triggers);
    open_part(out, "defgoal", item->name,
              fold_fuzzy(print_of_body(item), loaded->book, item->source, item->body,
                         item->source->count));
    record_put_flag(out, "at-start", type->is_at_start);
    record_put_integer(out, "arity", type->arity);
    record_close(out);
}

/* The same text gives other steps if a function has come to hide one of them. */
static void put_plan(record_writer *out, const listed_plan *entry) {
    const plan *compiled = entry->plan;
    uint64_t print = fold_number(fold_number(print_of_body(entry->source), entry->step_count),
                                 compiled->variable_count);
    for (const step *at = compiled->steps; at < compiled->steps + entry->step_count; at++)
        if (at->op == STEP_PLANNING)
            print = (print ^ at->planning->domain->print) * FNV_PRIME;
    open_part(out, "defplan", compiled->name, print);
    record_put_text(out, "goal", entry->goal->name);
    if (compiled->finally) {
        record_open_list(out, "finally-sees");
        for (uint32_t i = 0; i < compiled->variable_count; i++)
            record_put_text(out, NULL, compiled->variable_names[i]);
        record_close(out);
    }
    record_close(out);
}

void edition_write(const catalogue *names, record_writer *out, const char *key) {
    const program *loaded = names->program;
    const listed_plan *next_plan = names->plans;
    record_open_list(out, key);
    put_part(out, "engine", "shared", loaded->is_shared);
    vec_each (each, &loaded->book->constructs) {
        const construct *item = *each;
        if (item->kind == CONSTRUCT_PLAN)
            put_plan(out, next_plan++);
        else if (item->kind == CONSTRUCT_GOAL)
            put_goal(out, loaded, item);
        else if (item->kind == CONSTRUCT_GLOBAL)
            put_globals(out, item->source);
        else
            put_part(out, form_head(item->source), item->name,
                     item->kind == CONSTRUCT_RULE ? print_of_rule(loaded, item)
                                                  : print_of_body(item));
    }
    record_close(out);
}

static uint64_t hash_of_part(const char *keyword, const char *name, const char *goal) {
    return hash_mix(hash_mix(hash_string(keyword), hash_string(name)),
                    hash_string(goal ? goal : ""));
}

static const char *text_in(const term *part, const char *key) {
    const term *value = term_slot(part, key);
    return value ? term_text(value) : "";
}

static void index_parts(map *index, const term *parts) {
    term_each (part, parts)
        map_add(index, hash_of_part(term_text(part), text_in(part, "name"), text_in(part, "goal")),
                (void *)part);
}

void revision_open(revision *self, const term *earlier, const catalogue *names) {
    if (self->is_open)
        return;
    self->is_open = true;
    edition_write(names, &self->present, NULL);
    self->is_empty = term_equal(earlier, term_built(&self->present.terms));
    index_parts(&self->before, earlier);
    index_parts(&self->after, term_built(&self->present.terms));
}

void revision_close(revision *self) {
    map_free(&self->before);
    map_free(&self->after);
    record_writer_free(&self->present);
    self->is_open = false;
}

const term *revision_earlier(const revision *self, const char *keyword, const char *name,
                             const char *goal) {
    return map_probe_next(&(map_probe){&self->before, hash_of_part(keyword, name, goal), 0});
}

/* Modules can each have a part of one name. */
static uint64_t sum_of_prints(const map *index, uint64_t hash) {
    uint64_t sum = 0;
    const term *part;
    map_each_match (part, index, hash) {
        const term *print = term_slot(part, "print");
        sum += print ? (uint64_t)print->integer : 0;
    }
    return sum;
}

bool revision_keeps(const revision *self, const char *keyword, const char *name, const char *goal) {
    if (self->is_empty)
        return true;
    uint64_t hash = hash_of_part(keyword, name, goal);
    return sum_of_prints(&self->before, hash) == sum_of_prints(&self->after, hash);
}
