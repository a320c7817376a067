#include "runtime/base/heap.h"

#include "runtime/base/prefetch.h"

/* The entries of a heap with fewer are taken to be in the cache. */
enum { MANY_ENTRIES = 1024 };

static bool comes_before(const heap_entry *left, const heap_entry *right) {
    return left->key != right->key ? left->key < right->key : left->tie < right->tie;
}

static void put(heap *entries, heap_entry *entry, size_t at) {
    entries->items[at] = entry;
    entry->position = (uint32_t)at + 1;
}

/* Each level would otherwise wait for memory before it knew which entries the next one needs. */
static void fetch_two_levels_down(const heap *entries, size_t child) {
    size_t first = child * 4 + 3;
    for (size_t at = first; at < first + 8 && at < entries->count; at++)
        prefetch_line(entries->items[at]);
}

/* Moves the hole at `at` up or down to where `entry` belongs, and fills it. */
static OUT_OF_LINE void settle(heap *entries, heap_entry *entry, size_t at) {
    heap_entry **items = entries->items;
    while (at > 0 && comes_before(entry, items[(at - 1) / 2])) {
        put(entries, items[(at - 1) / 2], at);
        at = (at - 1) / 2;
    }
    for (size_t child = at * 2 + 1; child < entries->count; child = at * 2 + 1) {
        if (entries->count >= MANY_ENTRIES)
            fetch_two_levels_down(entries, child);
        if (child + 1 < entries->count && comes_before(items[child + 1], items[child]))
            child++;
        if (!comes_before(items[child], entry))
            break;
        put(entries, items[child], at);
        at = child;
    }
    put(entries, entry, at);
}

void heap_set(heap *entries, heap_entry *entry, int64_t key, uint64_t tie) {
    entry->key = key;
    entry->tie = tie;
    if (!entry->position) {
        vec_push(entries, entry);
        entry->position = entries->count;
    }
    if (entries->count > 1)
        settle(entries, entry, entry->position - 1);
}

void heap_remove(heap *entries, heap_entry *entry) {
    uint32_t position = entry->position;
    if (!position)
        return;
    entry->position = 0;
    if (position <= --entries->count)
        settle(entries, entries->items[entries->count], position - 1);
}
