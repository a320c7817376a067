/* Waiters for several tuples. One that lacks a tuple lurks only where that will come, so that the
 * tuples which it wants but cannot yet use pass it by. Of twins, who wait for just the same, only
 * the first is anywhere: if that cannot be served, none can. */
#include "agents/space/keeper.h"
#include "runtime/base/lists.h"

waiter *waiter_next_twin(const waiter *self) {
    return self->is_twin ? list_item(self->in_twins.next, waiter, in_twins) : NULL;
}

static void call_up(entry *filed) {
    heap_set(&filed->bucket->lurkers, &filed->in_lurkers, 0, ((waiter *)filed->owner)->turn);
}

void lurker_call_up(waiter *self) {
    for (entry *filed = self->entries; filed; filed = filed->sibling)
        call_up(filed);
}

static uint64_t hash_of(const query *asked) {
    uint64_t hash = hash_mix(0, (uintptr_t)asked->where);
    for (uint32_t i = 0; i < asked->template_count; i++)
        hash = hash_mix(hash, term_hash(asked->templates[i]));
    return hash;
}

static bool asks_the_same(const query *one, const query *other) {
    bool is_same = one->where == other->where && one->template_count == other->template_count;
    for (uint32_t i = 0; is_same && i < one->template_count; i++)
        is_same = term_equal(one->templates[i], other->templates[i]);
    return is_same;
}

void lurker_add(keeper *self, waiter *added) {
    uint64_t hash = hash_of(&added->asked);
    const waiter *first = list_item(lists_find(&self->twins, hash)->first, waiter, in_twins);
    added->is_twin = !first || asks_the_same(&first->asked, &added->asked);
    if (added->is_twin)
        lists_add(&self->twins, hash, &added->in_twins);
    if (!first || !added->is_twin)
        lurker_call_up(added);
}

void lurker_leave_twins(keeper *self, waiter *leaving) {
    if (!leaving->is_twin)
        return;
    if (!leaving->in_twins.previous && waiter_next_twin(leaving))
        lurker_call_up(waiter_next_twin(leaving));
    lists_remove(&self->twins, hash_of(&leaving->asked), &leaving->in_twins);
    leaving->is_twin = false;
}

void lurker_lie_low(waiter *self) {
    uint32_t count = self->asked.template_count;
    uint32_t lacking = self->is_twin ? search_shortage(&self->asked) : count;
    for (entry *filed = self->entries; filed; filed = filed->sibling) {
        /* The entries are in the reverse order of the templates. */
        if (lacking == self->asked.template_count || lacking == --count)
            call_up(filed);
        else
            heap_remove(&filed->bucket->lurkers, &filed->in_lurkers);
    }
}

entry *lurker_first(const bucket *home) {
    heap_entry *first = heap_first(&home->lurkers);
    return first ? container_of(first, entry, in_lurkers) : NULL;
}

/* A bucket goes with its last waiter, so one that is about to be served must not leave it listed.
 */
void lurkers_pass(keeper *self, uint64_t turn) {
    for (uint32_t at = self->haunts.count; at--;) {
        bucket *home = self->haunts.items[at];
        bool has_heir = false;
        for (entry *first; (first = lurker_first(home)) && first->in_lurkers.tie == turn;) {
            has_heir = waiter_next_twin(first->owner) != NULL;
            heap_remove(&home->lurkers, &first->in_lurkers);
        }
        if (!home->lurkers.count && !has_heir) {
            self->haunts.items[at] = vec_last(&self->haunts);
            self->haunts.count--;
        }
    }
}
