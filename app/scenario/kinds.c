#include "app/scenario/kinds.h"

#include <math.h>
#include <string.h>

#include "app/scenario/names.h"
#include "runtime/base/utf8.h"

static placed_text as_written(const setting *scalar) {
    return (placed_text){scalar->text, scalar->place};
}

static void advance(source_place *place, char byte) {
    if (byte == '\n')
        *place = (source_place){place->file, place->line + 1, 1};
    else if (!utf8_continues(byte))
        place->column++;
}

static void pad_to(source_place wanted, source_place *reached, text *out) {
    for (; reached->line < wanted.line; advance(reached, '\n'))
        text_add(out, "\n");
    for (; reached->line == wanted.line && reached->column < wanted.column; advance(reached, ' '))
        text_add(out, " ");
}

/* The brain finds places by counting from the first character. So this puts back, as spaces between
 * tokens, the indentation, line breaks and escapes that YAML took out of a piece of CLIPS. */
static placed_text as_laid_out(const setting *scalar, arena *store) {
    if (!scalar->run_count)
        return as_written(scalar);
    text laid = {0};
    source_place reached = scalar->place;
    bool in_string = false, in_comment = false, escaped = false, adrift = false;
    uint32_t run = 0;
    for (const char *at = scalar->text; *at; at++) {
        size_t offset = (size_t)(at - scalar->text);
        for (; run < scalar->run_count && scalar->runs[run].offset <= offset; run++)
            adrift = true;
        if (adrift && !in_string && !in_comment && offset && strchr(" \t\n()", at[-1])) {
            pad_to(setting_place_at(scalar, offset), &reached, &laid);
            adrift = false;
        }
        text_add_bytes(&laid, at, 1);
        advance(&reached, *at);
        in_comment = *at != '\n' && (in_comment || (*at == ';' && !in_string));
        in_string ^= *at == '"' && !escaped && !in_comment;
        escaped = in_string && !escaped && *at == '\\';
    }
    placed_text result = {arena_string(store, text_string(&laid), laid.length), scalar->place};
    text_free(&laid);
    return result;
}

static const placed_text *read_texts(const setting *kind, const char *key, bool are_clips,
                                     uint32_t *count, arena *store, mistakes *found) {
    const setting *texts = setting_get(kind, key), *item;
    placed_text *all = arena_new(store, placed_text, texts ? texts->count + 1 : 0);
    for (uint32_t i = 0; (item = setting_item(texts, i, key, found)); i++) {
        const char *ignored;
        if (setting_text(item, key, &ignored, found))
            all[(*count)++] = are_clips ? as_laid_out(item, store) : as_written(item);
    }
    return all;
}

static bool read_trait(const setting *value, trait_def *trait, mistakes *found) {
    const char *name = trait->name.text;
    if (value->type != SETTING_LIST) {
        bool valid = setting_number(value, name, -INFINITY, INFINITY, &trait->low, found);
        trait->high = trait->low;
        return valid;
    }
    if (value->count != 2) {
        mistake_at(found, value->place, "'%s' is not a range; write a number or [low, high]", name);
        return false;
    }
    bool low = setting_number(value->items[0], name, -INFINITY, INFINITY, &trait->low, found);
    bool high = setting_number(value->items[1], name, -INFINITY, INFINITY, &trait->high, found);
    if (low && high && trait->low > trait->high) {
        mistake_at(found, value->place, "the range of '%s' runs backwards; write [%s, %s]", name,
                   value->items[1]->text, value->items[0]->text);
        return false;
    }
    return low && high;
}

static void read_dna(kind_def *kind, const setting *dna, arena *store, mistakes *found) {
    if (!setting_is_map(dna, "dna", found))
        return;
    trait_def *traits = arena_new(store, trait_def, dna->count);
    for (uint32_t i = 0; i < dna->count; i++) {
        const setting *name = dna->keys[i];
        trait_def trait = {.name = as_written(name)};
        /* {bravery: 0,5} reads as two entries. */
        if (dna->items[i]->type == SETTING_EMPTY && setting_reads_as_number(name, &trait.low))
            mistake_at(found, name->place, "'%s' stands alone; write decimals with a point, as 0.5",
                       name->text);
        else if (read_trait(dna->items[i], &trait, found))
            traits[kind->dna_count++] = trait;
    }
    kind->dna = traits;
}

static const char *const kind_keys[] = {"count", "kb",     "dna", "beliefs",
                                        "goals", "script", "jid", NULL};

static bool is_among(const setting *key, const char *const *names) {
    while (*names && strcmp(key->text, *names) != 0)
        names++;
    return *names != NULL;
}

/* A section or a kind's key, which the wrong indentation has put among the kinds. */
static bool refuse_stray_key(const setting *name, const setting *body, mistakes *found) {
    static const char *const sections[] = {"world", "limits", "nodes", "xmpp", NULL};
    bool is_section = is_among(name, sections);
    if (setting_get(body, "kb") || setting_get(body, "script") ||
        (!is_section && !is_among(name, kind_keys)))
        return false;
    mistake_at(found, name->place, "'%s' stands where a kind should; %s", name->text,
               is_section ? "put it at the left margin, beside 'npcs'"
                          : "indent it further than its kind's name");
    return true;
}

static void check_keys(const setting *name, const setting *body, mistakes *found) {
    static const char *const of_bodies[] = {"start",  "heading", "speed",    "reach",
                                            "sight",  "hearing", "capacity", "appraises",
                                            "radius", "vehicle", NULL};
    uint32_t ignored;
    for (uint32_t i = 0; i < body->count; i++) {
        const setting *key = body->keys[i];
        if (is_among(key, of_bodies))
            mistake_at(found, key->place,
                       "'%s' belongs to the body; put it under world: {kinds: {%s: ...}}",
                       key->text, name->text);
        else
            setting_choice(key, "key", kind_keys, &ignored, found);
    }
}

static kind_def read_kind(const setting *name, const setting *body, uint32_t most_npcs,
                          arena *store, mistakes *found) {
    kind_def kind = {.name = as_written(name), .count = 1};
    name_check(name, "kind", found);
    uint32_t errors = found->errors;
    if (refuse_stray_key(name, body, found) || !setting_is_map(body, name->text, found))
        return kind;
    check_keys(name, body, found);
    kind.kb = read_texts(body, "kb", false, &kind.kb_count, store, found);
    const setting *script = setting_get(body, "script");
    if (setting_text(script, "script", &kind.script.text, found))
        kind.script = as_laid_out(script, store);
    if (kind.kb_count == 0 && !script && found->errors == errors)
        mistake_at(found, name->place, "'%s' has no rule files; add kb: [%s.clp]", name->text,
                   name->text);
    const setting *count = setting_get(body, "count");
    kind.numbered = count != NULL;
    setting_whole(count, "count", 0, most_npcs, &kind.count, found);
    read_dna(&kind, setting_get(body, "dna"), store, found);
    kind.beliefs = read_texts(body, "beliefs", true, &kind.belief_count, store, found);
    kind.goals = read_texts(body, "goals", true, &kind.goal_count, store, found);
    return kind;
}

/* A lone NPC `guard-2` beside a numbered kind `guard`. */
static void check_clash(const kind_table *self, const kind_def *kind, arena *store,
                        mistakes *found) {
    const char *name = kind->name.text, *dash = strrchr(name, '-');
    if (kind->numbered || !dash || dash[1] < '1' || dash[1] > '9' ||
        dash[1 + strspn(dash + 1, "0123456789")])
        return;
    const kind_def *other =
        map_find_named(&self->by_name, arena_string(store, name, (size_t)(dash - name)));
    if (other && other->numbered)
        mistake_at(found, kind->name.place,
                   "'%s' is also the name of an NPC of the kind '%s'; rename one of the kinds",
                   name, other->name.text);
}

void kinds_read(kind_table *self, const setting *npcs, uint32_t most_npcs, arena *store,
                mistakes *found) {
    if (!setting_is_map(npcs, "npcs", found))
        return;
    if (npcs->count == 0)
        mistake_at(found, npcs->place,
                   "'npcs' names no kind; add one, as guard: {kb: [guard.clp]}");
    vec_reserve(&self->all, npcs->count); /* by_name points into it */
    uint64_t total = 0;
    for (uint32_t i = 0; i < npcs->count; i++) {
        kind_def kind = read_kind(npcs->keys[i], npcs->items[i], most_npcs, store, found);
        if (map_find_named(&self->by_name, kind.name.text))
            continue;
        vec_push(&self->all, kind);
        map_add_named(&self->by_name, &vec_last(&self->all));
        accounts_read(&self->accounts, &kind, setting_get(npcs->items[i], "jid"), store, found);
        if (total <= most_npcs && (total += kind.count) > most_npcs)
            mistake_at(found, kind.name.place,
                       "with this kind there are more than %u NPCs; lower a count, or raise "
                       "'npcs' under 'limits'",
                       most_npcs);
    }
    vec_each (kind, &self->all)
        check_clash(self, kind, store, found);
}

const kind_def *kinds_resolve(const kind_table *self, const setting *name, mistakes *found) {
    suggestion nearest = {0};
    if (!setting_text(name, "kind", &nearest.wanted, found))
        return NULL;
    const kind_def *known = map_find_named(&self->by_name, nearest.wanted);
    if (known)
        return known;
    for (uint32_t i = 0; i < self->all.count; i++)
        suggestion_offer(&nearest, self->all.items[i].name.text);
    mistake_at(found, name->place, "unknown kind '%s'; %s", name->text,
               suggestion_advice(&nearest, "add it under 'npcs'"));
    return NULL;
}

void kinds_free(kind_table *self) {
    vec_free(&self->all);
    vec_free(&self->accounts);
    map_free(&self->by_name);
}
