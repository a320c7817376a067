#include "agents/space/filing.h"

#include "runtime/unify.h"

/* A shape has two bits for each part of a template, in the order written. Parts past the first 32
 * are not indexed, and nor are the templates of a shelf that already has MOST_SHAPES. */
enum { PART_ANY, PART_GIVEN, PART_NESTED, PART_BITS = 2, PART_MASK = 3, MOST_SHAPES = 32 };

static void describe(const term *template, uint64_t *steps, uint32_t *shift) {
    term_each (part, template) {
        if (*shift == 64)
            return;
        uint64_t step = part->type == TERM_VARIABLE                             ? PART_ANY
                        : term_has_children(part) && unify_variable_count(part) ? PART_NESTED
                                                                                : PART_GIVEN;
        *steps |= step << *shift;
        *shift += PART_BITS;
        if (step == PART_NESTED)
            describe(part, steps, shift);
    }
}

static uint64_t hash_parts(const term *value, uint64_t *steps, uint64_t hash) {
    term_each (part, value) {
        if (!*steps)
            break;
        uint64_t step = *steps & PART_MASK;
        *steps >>= PART_BITS;
        if (step == PART_GIVEN)
            hash = hash_mix(hash, term_hash(part));
        else if (step == PART_NESTED && term_has_children(part))
            hash = hash_parts(part, steps, hash_mix(hash, hash_string(term_text(part))));
    }
    return hash;
}

static uint64_t key_of(const shape *sorter, const term *value) {
    uint64_t steps = sorter->steps;
    return hash_parts(value, &steps, 0);
}

static bucket *bucket_with(const map *buckets, uint64_t key) {
    return map_probe_next(&(map_probe){buckets, key, 0});
}

bucket *filing_find_waiters(const shape *sorter, const term *value) {
    return sorter->of_waiters.count ? bucket_with(&sorter->of_waiters, key_of(sorter, value))
                                    : NULL;
}

static entry *add_entry(shape *sorter, map *buckets, const term *value, void *owner) {
    uint64_t key = key_of(sorter, value);
    bucket *home = bucket_with(buckets, key);
    if (!home) {
        home = memory_alloc(sizeof *home);
        *home = (bucket){.shape = sorter, .key = key};
        map_add(buckets, key, home);
    }
    home->entry_count++;
    entry *added = memory_alloc(sizeof *added);
    *added = (entry){.bucket = home, .owner = owner};
    return added;
}

static void remove_entry(map *buckets, entry *unfiled) {
    bucket *home = unfiled->bucket;
    free(unfiled);
    if (--home->entry_count)
        return;
    if (home->shape->is_ranged)
        spatial_free(&home->points);
    else
        vec_free(&home->lurkers);
    map_remove(buckets, home->key, home);
    free(home);
}

static void file_tuple(shape *sorter, tuple *item) {
    if (sorter->is_ranged && !item->is_placed)
        return;
    entry *added = add_entry(sorter, &sorter->of_tuples, item->value, item);
    bucket *home = added->bucket;
    added->sibling = item->entries;
    item->entries = added;
    home->free_count += !item->is_taken;
    if (sorter->is_ranged) {
        spatial_place(&home->points, &added->point, item->at);
        return;
    }
    list_append(&home->queue, &added->link);
    if (!home->first_free)
        home->first_free = added;
}

static shape *shape_with(shelf *owner, uint64_t steps, bool is_ranged) {
    for (shape *each = owner->shapes; each; each = each->next)
        if (each->steps == steps && each->is_ranged == is_ranged)
            return each;
    if (steps && owner->shape_count >= MOST_SHAPES)
        return shape_with(owner, 0, is_ranged);
    shape *added = memory_new(shape);
    *added = (shape){owner->shapes, owner, steps, is_ranged,
                     .unfiled = list_item(owner->tuples.first, tuple, link)};
    owner->shapes = added;
    owner->shape_count++;
    return added;
}

static shape *shape_of(shelf *owner, const term *template, bool is_ranged) {
    uint64_t steps = 0;
    uint32_t shift = 0;
    describe(template, &steps, &shift);
    return shape_with(owner, steps, is_ranged);
}

static tuple *tuple_after(const tuple *item) {
    return list_item(item->link.next, tuple, link);
}

bucket *filing_find(shelf *owner, const term *template, bool is_ranged) {
    shape *sorter = shape_of(owner, template, is_ranged);
    for (; sorter->unfiled; sorter->unfiled = tuple_after(sorter->unfiled))
        file_tuple(sorter, sorter->unfiled);
    return bucket_with(&sorter->of_tuples, key_of(sorter, template));
}

void filing_add_tuple(tuple *newest) {
    for (shape *each = newest->shelf->shapes; each; each = each->next)
        if (!each->unfiled)
            each->unfiled = newest;
}

void filing_set_taken(tuple *item, bool is_taken) {
    item->is_taken = is_taken;
    for (entry *each = item->entries; each; each = each->sibling) {
        bucket *home = each->bucket;
        home->free_count = is_taken ? home->free_count - 1 : home->free_count + 1;
        if (is_taken || home->shape->is_ranged)
            continue;
        if (home->free_count == 1 || ((tuple *)home->first_free->owner)->age > item->age)
            home->first_free = each;
    }
}

void filing_remove_tuple(tuple *item) {
    for (shape *each = item->shelf->shapes; each; each = each->next)
        if (each->unfiled == item)
            each->unfiled = tuple_after(item);
    while (item->entries) {
        entry *leaving = item->entries;
        bucket *home = leaving->bucket;
        item->entries = leaving->sibling;
        home->free_count -= !item->is_taken;
        if (home->shape->is_ranged) {
            spatial_remove(&home->points, &leaving->point);
        } else {
            if (home->first_free == leaving)
                home->first_free = entry_of(leaving->link.next);
            list_remove(&home->queue, &leaving->link);
        }
        remove_entry(&home->shape->of_tuples, leaving);
    }
}

entry *filing_add_waiter(shelf *owner, const term *template, bool is_ranged, void *waiter) {
    owner->waiter_count++;
    shape *sorter = shape_of(owner, template, is_ranged);
    return add_entry(sorter, &sorter->of_waiters, template, waiter);
}

void filing_remove_waiter(entry *unfiled) {
    unfiled->bucket->shape->shelf->waiter_count--;
    remove_entry(&unfiled->bucket->shape->of_waiters, unfiled);
}

void filing_free(shelf *owner) {
    while (owner->shapes) {
        shape *leaving = owner->shapes;
        owner->shapes = leaving->next;
        map_free(&leaving->of_tuples);
        map_free(&leaving->of_waiters);
        free(leaving);
    }
}
