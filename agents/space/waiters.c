/* Requests that wait. None of them can ever be served by what is there, so only a tuple that comes
 * or a range that moves needs a look, and only at the waiters that are filed where it is. */
#include <string.h>

#include "agents/space/keeper.h"

static waiter *waiter_of(const entry *filed) {
    return filed->owner;
}

static space *space_of(const entry *filed) {
    return filed->bucket->shape->shelf->space;
}

static void place_entry(entry *filed) {
    const area *range = &waiter_of(filed)->asked.range;
    spatial_place(&filed->bucket->points, &filed->point, range->centre);
    filed->bucket->widest_range = fmax(filed->bucket->widest_range, range->radius);
}

static void queue_entry(entry *filed) {
    list_link *before = filed->bucket->queue.last;
    while (before && waiter_of(entry_of(before))->turn > waiter_of(filed)->turn)
        before = before->previous;
    list_insert(&filed->bucket->queue, before, &filed->link);
}

static void add_entries(keeper *self, waiter *newcomer, space *where) {
    const query *asked = &newcomer->asked;
    for (uint32_t i = 0; i < asked->template_count; i++) {
        shelf *owner = store_shelf(&self->tuples, where, asked->templates[i]);
        entry *filed = filing_add_waiter(owner, asked->templates[i], asked->is_ranged, newcomer);
        filed->sibling = newcomer->entries;
        newcomer->entries = filed;
        if (!newcomer->lurks)
            (asked->is_ranged ? place_entry : queue_entry)(filed);
    }
}

void waiter_enlist(keeper *self, waiter *newcomer, space *where) {
    lurker_leave_twins(self, newcomer);
    add_entries(self, newcomer, where);
    if (newcomer->lurks)
        lurker_call_up(newcomer);
}

static waiter *copy_query(const query *asked) {
    size_t size = sizeof(waiter) + asked->template_count * sizeof(term *);
    size_t offset = size;
    for (uint32_t i = 0; i < asked->template_count; i++)
        size += asked->templates[i]->size;
    waiter *made = memory_alloc(size);
    *made = (waiter){.asked = *asked};
    made->asked.templates = made->templates;
    for (uint32_t i = 0; i < asked->template_count; i++) {
        const term *template = asked->templates[i];
        made->templates[i] = memcpy((char *)made + offset, template, template->size);
        offset += template->size;
    }
    return made;
}

waiter *waiter_add(keeper *self, claim *open, const query *asked, bool takes) {
    waiter *added = copy_query(asked);
    added->claim = open;
    added->claim->waiter = added;
    added->turn = ++self->last_turn;
    added->takes = takes;
    added->lurks = asked->template_count > 1 && !asked->is_ranged && !asked->is_random &&
                   !asked->where->is_tag;
    add_entries(self, added, asked->where);
    if (added->lurks)
        lurker_add(self, added);
    self->waiter_count++;
    self->tag_waiter_count += asked->where->is_tag;
    return added;
}

void waiter_follow(waiter *self, site *centre, bool is_in_region) {
    if (self->centre)
        list_remove(&self->centre->followers, &self->in_centre);
    if (centre)
        list_append(&centre->followers, &self->in_centre);
    self->centre = centre;
    self->is_in_region = is_in_region;
}

void waiter_remove(keeper *self, waiter *leaving) {
    self->waiter_count--;
    self->tag_waiter_count -= leaving->asked.where->is_tag;
    lurker_leave_twins(self, leaving);
    while (leaving->entries) {
        entry *filed = leaving->entries;
        shelf *owner = filed->bucket->shape->shelf;
        leaving->entries = filed->sibling;
        if (leaving->asked.is_ranged)
            spatial_remove(&filed->bucket->points, &filed->point);
        else if (leaving->lurks)
            heap_remove(&filed->bucket->lurkers, &filed->in_lurkers);
        else
            list_remove(&filed->bucket->queue, &filed->link);
        filing_remove_waiter(filed);
        store_doubt_shelf(&self->tuples, owner);
    }
    waiter_follow(leaving, NULL, false);
    leaving->claim->waiter = NULL;
    free(leaving);
}

/* False if it goes on waiting. */
static bool try_again(keeper *self, waiter *next, space *where) {
    query asked = next->asked;
    claim *open = next->claim;
    asked.where = where;
    search_outcome outcome = search_one_each(&self->seeker, &asked);
    if (outcome == SEARCH_FOUND) {
        claim_answer(self, &open->talk, open, next->takes);
    } else if (outcome == SEARCH_TOO_HARD) {
        conversation_decline(&self->agent, &open->talk, ACL_FAILURE, REASON_OVERLOADED, NULL);
        claim_cancel(self, open);
    }
    return outcome != SEARCH_NOTHING;
}

/* False if it goes on waiting. */
static bool offer_to(keeper *self, const entry *filed, tuple *item) {
    waiter *next = waiter_of(filed);
    const query *asked = &next->asked;
    uint32_t at = 0;
    while (at < asked->template_count && !search_matches(&self->seeker, asked->templates[at], item))
        at++;
    if (at == asked->template_count)
        return false;
    if (asked->template_count > 1 || asked->is_ranged || asked->where->is_tag)
        return try_again(self, next, space_of(filed));
    self->seeker.found.count = 0;
    vec_push(&self->seeker.found, item);
    claim_answer(self, &next->claim->talk, next->claim, next->takes);
    return true;
}

static void note_waiter(keeper *self, entry *filed) {
    vec_push(&self->notes, (waiter_note){waiter_of(filed)->turn, filed});
}

static void call_bucket(keeper *self, bucket *home, const vector3 *at) {
    if (!home->shape->is_ranged) {
        vec_push(&self->queues, entry_of(home->queue.first));
        if (home->lurkers.count)
            vec_push(&self->haunts, home);
        return;
    }
    if (!at)
        return;
    spatial_query reach = {.centre = *at, .radius = home->widest_range};
    spatial_within(&home->points, &reach, &self->hits);
    vec_each (hit, &self->hits) {
        entry *filed = container_of(hit->point, entry, point);
        if (area_contains(&waiter_of(filed)->asked.range, *at))
            note_waiter(self, filed);
    }
}

static void call_shelf(keeper *self, const shelf *owner, const tuple *item, const vector3 *at) {
    if (!owner || !owner->waiter_count)
        return;
    for (const shape *each = owner->shapes; each; each = each->next) {
        bucket *home = filing_find_waiters(each, item->value);
        if (home)
            call_bucket(self, home, at);
    }
}

static void call_tag(keeper *self, const space *tag, const tuple *item, const site *holder) {
    call_shelf(self, space_find_shelf(tag, item->value), item, &holder->extent.centre);
    call_shelf(self, tag->any_shelf, item, &holder->extent.centre);
}

static int latest_first(const void *left, const void *right) {
    const waiter_note *first = left, *second = right;
    return COMPARE(second->turn, first->turn);
}

static void sort_notes(keeper *self) {
    vec_sort(&self->notes, latest_first);
}

/* The earliest of the queues' heads, the lurkers and the notes, which all move on past that waiter.
 */
static entry *next_in_turn(keeper *self) {
    waiter_note first =
        self->notes.count ? vec_last(&self->notes) : (waiter_note){UINT64_MAX, NULL};
    vec_each (head, &self->queues)
        if (*head && waiter_of(*head)->turn < first.turn)
            first = (waiter_note){waiter_of(*head)->turn, *head};
    vec_each (home, &self->haunts) {
        entry *lurking = lurker_first(*home);
        if (lurking && waiter_of(lurking)->turn < first.turn)
            first = (waiter_note){waiter_of(lurking)->turn, lurking};
    }
    if (self->haunts.count)
        lurkers_pass(self, first.turn);
    vec_each (head, &self->queues)
        while (*head && waiter_of(*head)->turn == first.turn)
            *head = entry_of((*head)->link.next);
    while (self->notes.count && vec_last(&self->notes).turn == first.turn)
        self->notes.count--;
    return first.filed;
}

void waiters_offer(keeper *self, tuple *item) {
    if (!self->waiter_count)
        return;
    const space *where = item->shelf->space;
    const vector3 *at = item->is_placed ? &item->at : NULL;
    const site *holder = self->tag_waiter_count ? site_find(&self->world, where->name) : NULL;
    call_shelf(self, item->shelf, item, at);
    call_shelf(self, where->any_shelf, item, at);
    if (holder) {
        call_tag(self, holder->tag, item, holder);
        call_tag(self, self->world.everyone, item, holder);
    }
    sort_notes(self);
    for (const entry *next; !item->is_taken && (next = next_in_turn(self));)
        if (!offer_to(self, next, item) && waiter_of(next)->lurks)
            vec_push(&self->passed, waiter_of(next));
    while (self->passed.count)
        lurker_lie_low(vec_pop(&self->passed));
    self->queues.count = self->haunts.count = self->notes.count = 0;
}

/* Tries the noted waiters in turn, in every space that each waits in. */
static void try_noted(keeper *self) {
    sort_notes(self);
    for (const entry *next; (next = next_in_turn(self));) {
        const space *tried = NULL;
        for (const entry *filed = waiter_of(next)->entries; filed; filed = filed->sibling) {
            if (space_of(filed) == tried)
                continue;
            tried = space_of(filed);
            if (try_again(self, waiter_of(filed), space_of(filed)))
                break;
        }
    }
}

void waiters_catch_up(keeper *self, const site_vec *moved) {
    vec_each (centre, moved) {
        list_each (follower, &(*centre)->followers, waiter, in_centre) {
            if (follower->is_in_region)
                follower->asked.range = (*centre)->extent;
            follower->asked.range.centre = (*centre)->extent.centre;
            note_waiter(self, follower->entries);
            for (entry *filed = follower->entries; filed; filed = filed->sibling)
                place_entry(filed);
        }
    }
    try_noted(self);
}

static void note_twins(keeper *self, waiter *first) {
    for (waiter *each = first; each; each = waiter_next_twin(each))
        note_waiter(self, each->entries);
}

static void note_shelf(keeper *self, const shelf *owner) {
    const bucket *home;
    for (const shape *each = owner ? owner->shapes : NULL; each; each = each->next) {
        map_each (home, &each->of_waiters) {
            if (!each->is_ranged) {
                list_each (filed, &home->queue, entry, link)
                    note_waiter(self, filed);
                vec_each (top, &home->lurkers)
                    note_twins(self, waiter_of(container_of(*top, entry, in_lurkers)));
                continue;
            }
            spatial_within(&home->points, &(spatial_query){.radius = INFINITY}, &self->hits);
            vec_each (hit, &self->hits)
                note_waiter(self, container_of(hit->point, entry, point));
        }
    }
}

static bool waits_in(const waiter *asking, const space *where) {
    for (const entry *filed = asking->entries; filed; filed = filed->sibling)
        if (space_of(filed) == where)
            return true;
    return false;
}

void waiters_share(keeper *self, const space *from, space *to) {
    const shelf *owner;
    map_each (owner, &from->shelves)
        note_shelf(self, owner);
    note_shelf(self, from->any_shelf);
    sort_notes(self);
    for (uint32_t at = self->notes.count; at--;)
        if (!waits_in(waiter_of(self->notes.items[at].filed), to))
            waiter_enlist(self, waiter_of(self->notes.items[at].filed), to);
    try_noted(self);
}
