#include "runtime/base/heap.h"

static bool comes_before(const heap_entry *left, const heap_entry *right) {
    return left->key != right->key ? left->key < right->key : left->tie < right->tie;
}

static void put(heap *entries, heap_entry *entry, size_t at) {
    entries->items[at] = entry;
    entry->position = (uint32_t)at + 1;
}

/* Moves the hole at `at` up or down to where `entry` belongs, and fills it. */
static OUT_OF_LINE void settle(heap *entries, heap_entry *entry, size_t at) {
    heap_entry **items = entries->items;
    while (at > 0 && comes_before(entry, items[(at - 1) / 2])) {
        put(entries, items[(at - 1) / 2], at);
        at = (at - 1) / 2;
    }
    for (size_t child = at * 2 + 1; child < entries->count; child = at * 2 + 1) {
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
