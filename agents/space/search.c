#include "agents/space/search.h"

#include "runtime/linda.h"

/* Templates that share variables can need more tries than any game has time for. */
enum { LEAST_TRIES = 1000000, TRIES_PER_TUPLE = 8 };

/* One pass over the matches of one template, which it adds to the candidates. */
typedef struct {
    searcher *self;
    const query *asked;
    const term *template;
    bool wants_all; /* else it may leave out any but the best */
} gathering;

bool search_matches(searcher *self, const term *template, const tuple *item) {
    uint32_t before = self->bound.count;
    bool matches = unify(template, item->value, &self->bound);
    self->bound.count = before;
    return matches;
}

static bool is_candidate(const gathering *pass, const tuple *item) {
    pass->self->tries_left--;
    return !item->is_taken && !item->is_chosen && search_matches(pass->self, pass->template, item);
}

static void gather_oldest(const gathering *pass, bucket *home, double distance) {
    while (((tuple *)home->first_free->owner)->is_taken)
        home->first_free = entry_of(home->first_free->link.next);
    for (entry *each = home->first_free; each; each = entry_of(each->link.next)) {
        if (!is_candidate(pass, each->owner))
            continue;
        vec_push(&pass->self->candidates, (candidate){each->owner, distance});
        if (!pass->wants_all)
            return;
    }
}

static tuple *tuple_at(spatial_point *point) {
    return container_of(point, entry, point)->owner;
}

static spatial_verdict judge_point(void *context, spatial_point *point, const vector3 *at) {
    const gathering *pass = context;
    return area_contains(&pass->asked->range, *at) && is_candidate(pass, tuple_at(point))
               ? SPATIAL_TAKE
               : SPATIAL_SKIP;
}

/* In a large space each hit is far away in memory; fetched together, they cost little more than
 * one. */
static void fetch_hits(const spatial_hits *hits) {
    vec_each (hit, hits)
        __builtin_prefetch(&container_of(hit->point, entry, point)->owner);
    vec_each (hit, hits) {
        __builtin_prefetch(&tuple_at(hit->point)->is_taken);
        __builtin_prefetch(tuple_at(hit->point)->value + 2);
    }
}

/* For the best alone it finds how near that is, and then all as near, since age breaks the tie. */
static void gather_nearest(gathering *pass, const bucket *home) {
    searcher *self = pass->self;
    spatial_query range = {pass->asked->range.centre, pass->asked->range.radius, judge_point, pass};
    if (!pass->wants_all) {
        spatial_nearest(&home->points, &range, 1, &self->hits);
        if (!self->hits.count)
            return;
        range.radius = radius_reaching(self->hits.items[0].distance_squared);
    }
    range.filter = NULL;
    spatial_within(&home->points, &range, &self->hits);
    fetch_hits(&self->hits);
    vec_each (hit, &self->hits)
        if (judge_point(pass, hit->point, &tuple_at(hit->point)->at) == SPATIAL_TAKE)
            vec_push(&self->candidates, (candidate){tuple_at(hit->point), hit->distance_squared});
}

static void gather_on_shelf(gathering *pass, shelf *owner, double distance) {
    bool is_ranged = pass->asked->is_ranged && !pass->asked->where->is_tag;
    bucket *home =
        owner && owner->tuples.first ? filing_find(owner, pass->template, is_ranged) : NULL;
    if (!home || !home->free_count)
        return;
    if (is_ranged)
        gather_nearest(pass, home);
    else
        gather_oldest(pass, home, distance);
}

static void gather_in_space(gathering *pass, const space *where, double distance) {
    shelf *each;
    if (pass->template->type != TERM_VARIABLE)
        gather_on_shelf(pass, space_find_shelf(where, pass->template), distance);
    else
        map_each (each, &where->shelves)
            gather_on_shelf(pass, each, distance);
}

static void gather(searcher *self, const query *asked, const term *template, bool wants_all) {
    if (self->bound.count) {
        term_begin(&self->instance);
        unify_substitute(template, &self->bound, &self->instance);
        template = term_built(&self->instance);
    }
    gathering pass = {self, asked, template, wants_all};
    if (template->type != TERM_COMPOUND && template->type != TERM_VARIABLE)
        return;
    if (!asked->where->is_tag) {
        gather_in_space(&pass, asked->where, 0);
        return;
    }
    sites_within(self->world, asked->where, asked->is_ranged ? &asked->range : NULL,
                 &self->members);
    self->tries_left -= self->members.count;
    vec_each (member, &self->members) {
        const space *own = map_find_named(&self->world->tuples->spaces, member->found->name);
        if (own)
            gather_in_space(&pass, own, member->distance_squared);
    }
}

static int compare_candidates(const void *left, const void *right) {
    const candidate *first = left, *second = right;
    if (first->distance_squared != second->distance_squared)
        return first->distance_squared < second->distance_squared ? -1 : 1;
    return COMPARE(first->found->age, second->found->age);
}

static void sort_from(searcher *self, uint32_t first) {
    candidate *items = self->candidates.items;
    for (uint32_t at = first + 1; at < self->candidates.count; at++) {
        if (compare_candidates(&items[at - 1], &items[at]) > 0) {
            qsort(items + first, self->candidates.count - first, sizeof *items, compare_candidates);
            return;
        }
    }
}

static bool choose_from(searcher *self, const query *asked, uint32_t level);

static bool try_tuple(searcher *self, const query *asked, uint32_t level, tuple *item) {
    uint32_t before = self->bound.count;
    self->found.items[level] = item;
    if (level + 1 == asked->template_count)
        return true;
    unify(asked->templates[level], item->value, &self->bound);
    item->is_chosen = true;
    bool is_solved = choose_from(self, asked, level + 1);
    item->is_chosen = false;
    self->bound.count = before;
    return is_solved;
}

static tuple *best_match(searcher *self, const query *asked, const term *template) {
    uint32_t first = self->candidates.count;
    const candidate *best = NULL;
    gather(self, asked, template, false);
    for (uint32_t at = first; at < self->candidates.count; at++)
        if (!best || compare_candidates(&self->candidates.items[at], best) < 0)
            best = &self->candidates.items[at];
    self->candidates.count = first;
    return best ? best->found : NULL;
}

/* Swaps one of the candidates from `at` on into that place. */
static void draw_into(searcher *self, uint32_t at) {
    candidate *items = self->candidates.items;
    candidate *lot = &items[at + random_below(&self->luck, self->candidates.count - at)];
    candidate drawn = *lot;
    *lot = items[at];
    items[at] = drawn;
}

/* The best match nearly always serves, so the others are listed only once it has not. */
static bool choose_from(searcher *self, const query *asked, uint32_t level) {
    const term *template = asked->templates[level];
    tuple *best = asked->is_random ? NULL : best_match(self, asked, template);
    if (!asked->is_random && (!best || try_tuple(self, asked, level, best)))
        return best != NULL;
    uint32_t first = self->candidates.count;
    bool is_solved = false;
    gather(self, asked, template, true);
    sort_from(self, first);
    for (uint32_t at = first; at < self->candidates.count && !is_solved; at++) {
        if (self->tries_left <= 0)
            break;
        if (asked->is_random)
            draw_into(self, at);
        tuple *next = self->candidates.items[at].found;
        is_solved = next != best && try_tuple(self, asked, level, next);
    }
    self->candidates.count = first;
    return is_solved;
}

/* Sees at once that there are too few tuples, which trying every order of them would not. */
uint32_t search_shortage(const query *asked) {
    const bucket *homes[LINDA_MOST_TEMPLATES];
    for (uint32_t i = 0; i < asked->template_count && !asked->where->is_tag; i++) {
        const term *template = asked->templates[i];
        uint32_t wanted = 0;
        homes[i] = NULL;
        if (template->type == TERM_VARIABLE)
            continue;
        shelf *owner = space_find_shelf(asked->where, template);
        homes[i] = owner ? filing_find(owner, template, asked->is_ranged) : NULL;
        for (uint32_t earlier = 0; earlier <= i; earlier++)
            wanted += homes[earlier] == homes[i];
        if (!homes[i] || homes[i]->free_count < wanted)
            return i;
    }
    return asked->template_count;
}

search_outcome search_one_each(searcher *self, const query *asked) {
    const atlas *world = self->world;
    self->tries_left = LEAST_TRIES + (int64_t)(TRIES_PER_TUPLE + asked->template_count) *
                                         (world->tuples->tuple_count + world->by_name.count);
    vec_reserve(&self->found, asked->template_count);
    self->found.count = asked->template_count;
    if ((asked->template_count == 1 || search_shortage(asked) == asked->template_count) &&
        choose_from(self, asked, 0))
        return SEARCH_FOUND;
    self->found.count = 0;
    return self->tries_left > 0 ? SEARCH_NOTHING : SEARCH_TOO_HARD;
}

void search_all(searcher *self, const query *asked) {
    gather(self, asked, asked->templates[0], true);
    sort_from(self, 0);
    self->found.count = 0;
    vec_each (each, &self->candidates)
        vec_push(&self->found, each->found);
    self->candidates.count = 0;
}

uint32_t search_count(searcher *self, const query *asked) {
    gather(self, asked, asked->templates[0], true);
    uint32_t count = self->candidates.count;
    self->candidates.count = 0;
    return count;
}

static bool is_twin(const tuple *item, const term *value, bool is_placed) {
    return item->is_placed == is_placed && term_equal(item->value, value);
}

tuple *search_twin(searcher *self, const space *where, const term *value, const vector3 *at) {
    shelf *owner = space_find_shelf(where, value);
    const bucket *home = owner ? filing_find(owner, value, at != NULL) : NULL;
    if (home && at) {
        spatial_within(&home->points, &(spatial_query){.centre = *at}, &self->hits);
        vec_each (hit, &self->hits)
            if (is_twin(tuple_at(hit->point), value, true))
                return tuple_at(hit->point);
    } else if (home) {
        list_each (each, &home->queue, entry, link)
            if (is_twin(each->owner, value, false))
                return each->owner;
    }
    return NULL;
}

void searcher_free(searcher *self) {
    vec_free(&self->found);
    vec_free(&self->candidates);
    vec_free(&self->bound);
    vec_free(&self->hits);
    vec_free(&self->members);
    term_builder_free(&self->instance);
}
