#include "agents/brain/mind/triggers.h"

#include "agents/brain/clips/garbage.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/goal_lookup.h"
#include "agents/brain/mind/index.h"
#include "agents/brain/mind/shortlist.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/voice.h"

enum { FEWEST_TO_SWEEP = 16, FEW_SHOCKS = 4 };

typedef struct {
    search search;
    const trigger *trigger;
} trigger_search;

const trigger *match_trigger(const match *made) {
    return made->trigger;
}

const datum *match_values(const match *made) {
    return made->values;
}

bool match_stands(const match *made) {
    for (uint32_t i = 0; i < made->trigger->conditions.pattern_count; i++)
        if (made->facts[i] && made->facts[i]->garbage)
            return false;
    return !made->is_gone;
}

void match_describe(const match *made, cue_sheet *sheet) {
    cue_thing(sheet, made);
    for (uint32_t i = 0; i < made->trigger->conditions.pattern_count; i++)
        cue_thing(sheet, made->facts[i]);
}

/* They take their room from the engine, whose growth is watched. */
static size_t size_of_match(const trigger *matched) {
    return sizeof(match) + matched->goal->variable_count * sizeof(datum) +
           matched->conditions.pattern_count * sizeof(fact *);
}

void match_let_go_of_facts(match *fallen) {
    for (uint32_t i = 0; i < fallen->trigger->conditions.pattern_count; i++) {
        if (fallen->facts[i])
            fact_release(fallen->facts[i]);
        fallen->facts[i] = NULL;
    }
    fallen->is_gone = true;
}

void match_release(mind *self, match *released) {
    if (!released || --released->references)
        return;
    match_let_go_of_facts(released);
    datums_release(self->engine, released->values, released->trigger->goal->variable_count);
    engine_return_block(self->engine, released, size_of_match(released->trigger));
}

match *match_create(const trigger *matched, const search *found) {
    uint32_t facts = found->conditions->pattern_count;
    match *made = engine_take_block(found->mind->engine, size_of_match(matched));
    *made =
        (match){matched, .references = 1, .facts = (fact **)(made->values + found->variable_count)};
    datums_hold(found->mind->engine, made->values, found->variables, found->variable_count);
    for (uint32_t i = 0; i < facts; i++)
        if ((made->facts[i] = found->matched[i]))
            fact_hold(made->facts[i]);
    return made;
}

uint64_t match_signature(const search *found) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < found->conditions->pattern_count; i++)
        hash = hash_mix(hash, found->matched[i] ? (uint64_t)found->matched[i]->factIndex + 1 : 0);
    for (uint32_t i = 0; i < found->variable_count; i++)
        hash = hash_mix(hash, datum_hash(found->variables[i]));
    return hash;
}

static uint64_t hash_of_value(uint32_t variable, datum value) {
    return hash_mix(datum_hash(value), variable);
}

static void file_by_value(match_memory *memory, match *filed) {
    uint32_t count = filed->trigger->goal->variable_count;
    filed->alike = memory_zeroed(count, sizeof *filed->alike);
    for (uint32_t i = 0; i < count; i++) {
        filed->alike[i].owner = filed;
        lists_add(&memory->by_value, hash_of_value(i, filed->values[i]), &filed->alike[i].link);
    }
}

static void unfile_by_value(match_memory *memory, match *filed) {
    for (uint32_t i = 0; filed->alike && i < filed->trigger->goal->variable_count; i++)
        lists_remove(&memory->by_value, hash_of_value(i, filed->values[i]), &filed->alike[i].link);
    free(filed->alike);
    filed->alike = NULL;
}

/* The match, with a reference for the caller, if the trigger did not have it yet. */
static OUT_OF_LINE match *remember(const trigger_search *solved) {
    match_memory *memory = &solved->search.mind->tracked[solved->trigger->tracked];
    uint64_t signature = match_signature(&solved->search);
    match *known = map_probe_next(&(map_probe){&memory->known, signature, 0});
    match *made = known ? known : match_create(solved->trigger, &solved->search);
    made->last_seen = memory->searches;
    if (known)
        return NULL;
    made->signature = signature;
    made->references++;
    map_add(&memory->known, signature, made);
    solved->search.mind->has_reviewed &= memory->known.count < memory->sweep_at;
    if (memory->by_value.count)
        file_by_value(memory, made);
    return made;
}

static bool has_every_argument(const search *found, const goal_type *type) {
    for (uint32_t i = 0; i < type->arity; i++)
        if (!found->variables[i].value)
            return false;
    return true;
}

static bool adopt_for_match(search *found) {
    const trigger_search *solved = container_of(found, trigger_search, search);
    const goal_type *type = solved->trigger->goal;
    mind *self = found->mind;
    if (!has_every_argument(found, type)) {
        engine_error(self->engine, "a query left a parameter of goal '%s' without a value",
                     type->name);
        return true;
    }
    match *made = solved->trigger->tracked < 0 ? NULL : remember(solved);
    if (solved->trigger->tracked >= 0 && !made)
        return false;
    goal *held = goal_find(self, type, found->variables);
    if (!made && (held || type->repeats || solved->trigger->is_during))
        made = match_create(solved->trigger, &solved->search);
    if (held)
        goal_keep_match(self, held, made);
    else
        goal_adopt(self, type, found->variables, found->variable_count, made);
    return false;
}

static trigger_search search_for(mind *self, const trigger *searched) {
    return (trigger_search){{self, &searched->conditions, searched->goal->variable_count,
                             adopt_for_match, .wants_facts = true, .survives_errors = true},
                            searched};
}

static inline bool search_trigger(mind *self, const trigger *searched, const condition *pinned,
                                  fact *newest) {
    trigger_search asked = search_for(self, searched);
    asked.search.pinned = pinned;
    asked.search.seed = newest;
    solve(&asked.search, NULL, 0);
    return !voice_report_halt(self, searched->goal->place);
}

void trigger_search_all(mind *self, const trigger *searched) {
    search_trigger(self, searched, NULL, NULL);
}

static void lose(mind *self, match_memory *memory, match *lost) {
    map_remove(&memory->known, lost->signature, lost);
    unfile_by_value(memory, lost);
    lost->is_gone = true;
    if (self->cues)
        watches_stir_thing(self, lost);
    match_release(self, lost);
}

/* Forgets what the last search, a full one, did not find; or, if not `all`, what has lost a fact.
 */
static void sweep(mind *self, match_memory *memory, bool all) {
    VEC(match *) gone = {0};
    match *each;
    map_each (each, &memory->known)
        if (all ? each->last_seen != memory->searches : !match_stands(each))
            vec_push(&gone, each);
    vec_each (lost, &gone)
        lose(self, memory, *lost);
    vec_free(&gone);
    memory->sweep_at = 2 * memory->known.count + FEWEST_TO_SWEEP;
}

static bool lose_if_unseen(search *found) {
    match_memory *memory =
        &found->mind->tracked[container_of(found, trigger_search, search)->trigger->tracked];
    match *known = map_probe_next(&(map_probe){&memory->known, match_signature(found), 0});
    if (known && known->last_seen != memory->searches)
        lose(found->mind, memory, known);
    return false;
}

static int by_signature(const void *left, const void *right) {
    uint64_t one = (*(match *const *)left)->signature, other = (*(match *const *)right)->signature;
    return COMPARE(one, other);
}

/* Forgets the matches with that value that the last search did not find. */
static void sweep_value(mind *self, match_memory *memory, uint32_t variable, datum value) {
    VEC(match *) alike = {0};
    match *each;
    if (!memory->by_value.count && memory->known.count > FEWEST_TO_SWEEP)
        map_each (each, &memory->known)
            file_by_value(memory, each);
    if (!memory->by_value.count)
        map_each (each, &memory->known)
            vec_push(&alike, each);
    list_each (filed, lists_find(&memory->by_value, hash_of_value(variable, value)), match_link,
               link)
        vec_push(&alike, filed->owner);
    vec_sort(&alike, by_signature);
    vec_each (known, &alike)
        if ((*known)->last_seen != memory->searches &&
            datum_equal((*known)->values[variable], value))
            lose(self, memory, *known);
    vec_free(&alike);
}

/* Finds the matches with the shock's value; then what would match but for the groups, which are the
 * only known matches that can have gone, unless a query has lost an answer. False if a full search
 * must do the work instead. */
static bool absorb(mind *self, const shock *felt) {
    const trigger *shaken = felt->source->trigger;
    const parameter narrowed = {.variable = felt->source->variable};
    trigger_search asked = search_for(self, shaken);
    self->tracked[shaken->tracked].searches++;
    solve_for(&asked.search, &narrowed, &felt->value, 1);
    if (voice_report_halt(self, shaken->goal->place))
        return true;
    if (shaken->has_query) {
        sweep_value(self, &self->tracked[shaken->tracked], (uint32_t)narrowed.variable,
                    felt->value);
        return true;
    }
    asked = search_for(self, shaken);
    asked.search.found = lose_if_unseen;
    asked.search.survives_errors = false;
    asked.search.ignores_groups = true;
    solve_for(&asked.search, &narrowed, &felt->value, 1);
    bool has_failed = self->engine->halt == HALT_ERROR;
    if (has_failed)
        engine_recover(self->engine);
    return !voice_report_halt(self, shaken->goal->place) && !has_failed;
}

/* A symbol and a string can share an address, so the type goes into the hash. */
static bool is_first_like(map *followed, const tremor *source, const hop *route, datum value) {
    uint64_t hash = hash_mix(hash_mix(hash_mix(0, value.type), (uintptr_t)value.value),
                             route ? (uintptr_t)route : (uintptr_t)source->variable);
    const void *earlier;
    map_each_match (earlier, followed, hash)
        if (earlier == value.value)
            return false;
    map_add(followed, hash, value.value);
    return true;
}

static bool follow(mind *self, const tremor *source, const hop *route, datum value, map *followed);

static bool follow_fact(mind *self, const tremor *source, const hop *route, datum value,
                        const fact *link, map *followed) {
    if (!link || !datum_equal(fact_field(link, route->from->slot, route->from->position), value))
        return true;
    datum next = fact_field(link, route->to->slot, route->to->position);
    return !next.value || follow(self, source, route->next, next, followed);
}

/* A fact on the route that has gone is no loss, since it has made a shock of its own. */
static bool follow(mind *self, const tremor *source, const hop *route, datum value, map *followed) {
    if ((source->route || self->shop->shocks.count > FEW_SHOCKS) &&
        !is_first_like(followed, source, route, value))
        return true;
    if (!route)
        return absorb(self, &(shock){source, value});
    shelf *facts = beliefs_shelf(self, route->relation);
    bool is_done = true;
    if (facts->count <= FEW_FACTS) {
        const fact *each = route->relation->template->factList;
        for (; each && is_done; each = each->nextTemplateFact)
            is_done = follow_fact(self, source, route, value, each, followed);
        return is_done;
    }
    const bucket *alike =
        index_find_value(facts, route->relation, route->from->slot, route->from->position, value);
    for (uint32_t i = alike ? alike->first : 0; alike && i < alike->entries.count && is_done; i++)
        is_done = follow_fact(self, source, route, value, alike->entries.items[i].filed, followed);
    return is_done;
}

/* Whether the shocks to this trigger have been dealt with one by one. */
static bool absorb_all(mind *self, const trigger *shaken) {
    map followed = {0};
    bool is_done = true;
    vec_each (felt, &self->shop->shocks)
        if (is_done && felt->source->trigger == shaken)
            is_done = follow(self, felt->source, felt->source->route, felt->value, &followed);
    if (followed.count)
        map_free(&followed);
    return is_done;
}

static void notice_news(mind *self) {
    workshop *shop = self->shop;
    for (uint32_t i = 0; i < shop->news.count; i++) {
        fact *added = shop->news.items[i];
        const relation *type = relation_of(self->program, added->whichDeftemplate);
        if (type->trigger_index)
            shortlist_triggers(type, added);
        for (uint32_t at = shortlist_next(type->trigger_index, 0);
             at < type->triggers.count && !added->garbage && !mind_must_end(self);
             at = shortlist_next(type->trigger_index, at + 1))
            search_trigger(self, type->triggers.items[at].owner, type->triggers.items[at].pattern,
                           added);
        fact_release(added);
    }
    shop->news.count = 0;
}

static OUT_OF_LINE void review_tracked(mind *self, change_mask changed) {
    const program *loaded = self->program;
    self->has_reviewed = true;
    for (uint32_t i = 0; i < loaded->tracked.count && !mind_must_end(self); i++) {
        const trigger *each = loaded->tracked.items[i];
        match_memory *memory = &self->tracked[i];
        bool has_many_shocks = self->shop->shocks.count > memory->known.count + FEWEST_TO_SWEEP &&
                               (changed & each->conditions.reads_in_groups);
        if (!memory->searches || (changed & each->searched_for) || has_many_shocks ||
            !absorb_all(self, each)) {
            memory->searches++;
            if (search_trigger(self, each, NULL, NULL))
                sweep(self, memory, true);
        } else if (memory->known.count >= memory->sweep_at) {
            sweep(self, memory, false);
        }
    }
    while (self->shop->shocks.count)
        datum_release(self->engine, vec_pop(&self->shop->shocks).value);
}

void triggers_notice(mind *self, change_mask changed) {
    uint32_t tracked_count = self->program->tracked.count;
    if (tracked_count && !self->tracked)
        self->tracked = memory_zeroed(tracked_count, sizeof *self->tracked);
    notice_news(self);
    if (tracked_count && (!self->has_reviewed || (changed & self->program->tracked_reads) ||
                          self->shop->shocks.count))
        review_tracked(self, changed);
}

void triggers_discard(mind *self) {
    for (uint32_t i = 0; self->tracked && i < self->program->tracked.count; i++) {
        match *each;
        map_each (each, &self->tracked[i].known) {
            unfile_by_value(&self->tracked[i], each);
            match_release(self, each);
        }
        map_free(&self->tracked[i].by_value);
        map_free(&self->tracked[i].known);
    }
    free(self->tracked);
    self->tracked = NULL;
}
