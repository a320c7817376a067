/* list.h: an intrusive doubly linked list, also the queue. All zeroes is an empty one. */
#ifndef WITS_RUNTIME_BASE_LIST_H
#define WITS_RUNTIME_BASE_LIST_H

#include <stdbool.h>

#include "runtime/base/memory.h"

typedef struct list_link {
    struct list_link *previous, *next;
} list_link;

typedef struct {
    list_link *first, *last;
} list;

/* A null `after` puts it first. */
static inline void list_insert(list *items, list_link *after, list_link *link) {
    list_link **from_left = after ? &after->next : &items->first;
    link->previous = after;
    link->next = *from_left;
    *(link->next ? &link->next->previous : &items->last) = link;
    *from_left = link;
}

static inline void list_append(list *items, list_link *link) {
    *link = (list_link){.previous = items->last};
    *(items->last ? &items->last->next : &items->first) = link;
    items->last = link;
}

static inline void list_remove(list *items, list_link *link) {
    list_link *previous = link->previous, *next = link->next;
    *(previous ? &previous->next : &items->first) = next;
    *(next ? &next->previous : &items->last) = previous;
}

static inline bool list_is_longer(const list *items, size_t length) {
    const list_link *link = items->first;
    for (; link && length; length--)
        link = link->next;
    return link != NULL;
}

static inline void *list_owner(list_link *link, size_t offset) {
    return link ? (char *)link - offset : NULL;
}

/* The struct that holds `link` as `member`, or NULL for a null link. */
#define list_item(link, type, member) ((type *)list_owner(link, offsetof(type, member)))
/* Declares `item`. The body may remove that item, and no other. */
#define list_each(item, items, type, member)                                    \
    for (type *item = list_item((items)->first, type, member), *item##_next;    \
         item && (item##_next = list_item(item->member.next, type, member), 1); \
         item = item##_next)

#endif
