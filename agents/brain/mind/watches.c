#include "agents/brain/mind/watches.h"

enum { FEW_WATCHES = 16, MOST_CLAUSES = 32, WHOLE_RELATION = -2 };

typedef struct {
    const relation *relation;
    uint32_t slot;
    int32_t position; /* of a field, NO_POSITION for the slot, or WHOLE_RELATION */
} column;

typedef struct cue {
    uint64_t hash;
    list_link link;
    watch *watcher;
} cue;

typedef struct cue_index {
    map lists; /* of cues, by their hash */
    VEC(column) columns;
    list stirred;
    change_mask reads;
} cue_index;

struct cue_sheet {
    cue_index *index;
    VEC(cue) cues;
    bool is_incomplete;
    const parameter *parameters;
    const datum *arguments;
    uint32_t arity;
    uint32_t clause_count; /* of the queries followed */
};

static uint64_t hash_of(column at, const void *value) {
    uint64_t hash = hash_mix(hash_mix(0, (uintptr_t)at.relation),
                             (uint64_t)at.slot << 32 | (uint32_t)at.position);
    return hash_mix(hash, (uintptr_t)value);
}

void cue_thing(cue_sheet *sheet, const void *thing) {
    vec_push(&sheet->cues, (cue){.hash = hash_of((column){0}, thing)});
}

static void cue_column(cue_sheet *sheet, column at, const void *value) {
    vec_push(&sheet->cues, (cue){.hash = hash_of(at, value)});
    vec_each (known, &sheet->index->columns)
        if (known->relation == at.relation && known->slot == at.slot &&
            known->position == at.position)
            return;
    vec_push(&sheet->index->columns, at);
}

void cue_slot(cue_sheet *sheet, const relation *type, uint32_t slot, const datum *slots) {
    bool is_single = slot < type->slot_count && slots[slot].type != MULTIFIELD;
    cue_column(sheet,
               (column){type, is_single ? slot : 0, is_single ? NO_POSITION : WHOLE_RELATION},
               is_single ? slots[slot].value : NULL);
}

static datum given_value(const cue_sheet *sheet, int32_t variable) {
    for (uint32_t i = 0; variable != NO_VARIABLE && i < sheet->arity; i++)
        if ((sheet->parameters ? sheet->parameters[i].variable : (int32_t)i) == variable &&
            sheet->arguments[i].type != MULTIFIELD)
            return sheet->arguments[i];
    return DATUM_UNBOUND;
}

/* A variable's value tells watches apart better than a constant, which they all share. */
static void cue_pattern(cue_sheet *sheet, const condition *pattern) {
    column best = {pattern->relation, 0, WHOLE_RELATION};
    const void *value = NULL;
    for (const probe *at = pattern->probes; at->op != PROBE_END; at++) {
        const void *given = given_value(sheet, at->variable).value;
        if (!probe_is_fixed(at) || (!given && (value || !at->constant.value)))
            continue;
        best = (column){pattern->relation, at->slot, at->position};
        value = given ? given : at->constant.value;
        if (given)
            break;
    }
    cue_column(sheet, best, value);
}

static void cue_from(cue_sheet *sheet, const condition *first);

static void cue_call(cue_sheet *sheet, const condition *call) {
    const parameter *parameters = sheet->parameters;
    const datum *arguments = sheet->arguments;
    uint32_t arity = sheet->arity;
    datum *given = memory_zeroed(call->query->arity + 1, sizeof(datum));
    for (const probe *at = call->probes; at->op != PROBE_END; at++)
        given[at->slot] =
            at->variable == NO_VARIABLE ? at->constant : given_value(sheet, at->variable);
    sheet->is_incomplete |= call->is_recursive;
    for (const query_clause *each = call->query->clauses; each; each = each->next) {
        sheet->is_incomplete |= ++sheet->clause_count > MOST_CLAUSES;
        cue_conditions(sheet, &each->conditions, each->parameters, given, call->query->arity);
    }
    free(given);
    sheet->parameters = parameters;
    sheet->arguments = arguments;
    sheet->arity = arity;
}

static void cue_from(cue_sheet *sheet, const condition *first) {
    for (const condition *each = first;
         each && each->kind != CONDITION_JOIN && !sheet->is_incomplete;
         each = condition_after(each)) {
        if (each->kind == CONDITION_PATTERN)
            cue_pattern(sheet, each);
        if (each->kind == CONDITION_QUERY)
            cue_call(sheet, each);
        for (const condition *part = each; part; part = part->alternative)
            cue_from(sheet, part->inner);
    }
}

void cue_conditions(cue_sheet *sheet, const conditions *read, const parameter *parameters,
                    const datum *arguments, uint32_t arity) {
    sheet->parameters = parameters;
    sheet->arguments = arguments;
    sheet->arity = arity;
    if (read)
        cue_from(sheet, read->first);
}

static void file_under_cues(mind *self, watch *watcher) {
    if (!self->cues)
        self->cues = memory_new(cue_index);
    cue_sheet sheet = {.index = self->cues,
                       .is_incomplete =
                           !watcher->type->describe || (watcher->reads & CHANGE_ANYTHING)};
    if (!sheet.is_incomplete)
        watcher->type->describe(watcher, &sheet);
    if (sheet.is_incomplete || !sheet.cues.count) {
        vec_free(&sheet.cues);
        return;
    }
    list_remove(&self->watches, &watcher->link);
    self->watch_count--;
    self->cues->reads |= watcher->reads;
    watcher->order = ++self->watches_set;
    watcher->cues = sheet.cues.items;
    watcher->cue_count = sheet.cues.count;
    vec_each (each, &sheet.cues) {
        each->watcher = watcher;
        lists_add(&self->cues->lists, each->hash, &each->link);
    }
}

static void unfile(mind *self, watch *watcher) {
    for (cue *each = watcher->cues; each < watcher->cues + watcher->cue_count; each++)
        lists_remove(&self->cues->lists, each->hash, &each->link);
    if (watcher->is_stirred)
        list_remove(&self->cues->stirred, &watcher->link);
    free(watcher->cues);
    watcher->cues = NULL;
    watcher->is_stirred = false;
}

static void enlist(mind *self, watch *watcher, change_mask reads) {
    bool was_listed = watcher->reads && !watcher->cues;
    if (watcher->cues)
        unfile(self, watcher);
    if (reads && !was_listed) {
        list_append(&self->watches, &watcher->link);
        watcher->order = ++self->watches_set;
    } else if (!reads && was_listed) {
        list_remove(&self->watches, &watcher->link);
    }
    self->watch_count += (uint32_t)((reads != 0) - was_listed);
    watcher->reads = reads;
    self->watched |= reads;
}

void watch_set(mind *self, watch *watcher, change_mask reads) {
    enlist(self, watcher, reads);
    if (reads && self->watch_count > FEW_WATCHES)
        file_under_cues(self, watcher);
}

void watch_resume(mind *self, watch *watcher, change_mask reads, bool is_filed) {
    enlist(self, watcher, reads);
    if (reads && is_filed)
        file_under_cues(self, watcher);
}

static void stir(cue_index *index, uint64_t hash) {
    const list *alike = lists_find(&index->lists, hash);
    list_each (each, alike, cue, link) {
        if (!each->watcher->is_stirred)
            list_append(&index->stirred, &each->watcher->link);
        each->watcher->is_stirred = true;
    }
}

void watches_stir_thing(mind *self, const void *thing) {
    stir(self->cues, hash_of((column){0}, thing));
}

void watches_stir_fact(mind *self, const relation *type, const fact *changed) {
    if (!(self->cues->reads & type->bit))
        return;
    watches_stir_thing(self, changed);
    vec_each (at, &self->cues->columns)
        if (at->relation == type)
            stir(self->cues, hash_of(*at, at->position == WHOLE_RELATION
                                              ? NULL
                                              : fact_field(changed, at->slot, at->position).value));
}

void watches_review(mind *self, change_mask changed) {
    self->watched = 0;
    list_each (watcher, &self->watches, watch, link) {
        if (watcher->reads & changed)
            watcher->type->review(self, watcher, changed);
        self->watched |= watcher->reads;
    }
    while (self->cues && self->cues->stirred.first) {
        watch *watcher = list_item(self->cues->stirred.first, watch, link);
        list_remove(&self->cues->stirred, &watcher->link);
        watcher->is_stirred = false;
        watcher->type->review(self, watcher, changed);
    }
    self->watched |= self->cues ? self->cues->reads : 0;
}

void watches_free(mind *self) {
    if (!self->cues)
        return;
    map_free(&self->cues->lists);
    vec_free(&self->cues->columns);
    free(self->cues);
    self->cues = NULL;
}
