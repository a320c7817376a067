#include "agents/brain/mind/prefetching.h"

#include "agents/brain/talk/errands.h"
#include "runtime/base/prefetch.h"

/* It is the likeliest to be replaced next. A resident's is known only to CLIPS. */
static const fact *newest_fact(const mind *self) {
    return self->shop->resident == self || !self->program ? NULL : self->last_fact;
}

/* Mail for a mind that waits for an answer is most often that answer, which ends a step. */
static const errand *awaited_errand(const mind *self) {
    return list_item(self->errands.last, errand, in_mind);
}

static const goal *likeliest_intention(const mind *self) {
    return self->focused.first ? list_item(self->focused.first, goal, in_state)
                               : list_item(self->goals.last, goal, held);
}

static void fetch_what_it_points_to(const mind *self) {
    prefetch_bytes(self->dna, STEERING_TRAIT_COUNT * sizeof *self->dna);
    each_relation_in (number, self->stocked, self->shelves.count)
        prefetch_bytes(&self->shelves.items[number], sizeof(shelf));
    prefetch_bytes(newest_fact(self), sizeof(fact) + 4 * sizeof(datum));
    prefetch_bytes(self->agent.first_mail, 6 * CACHE_LINE);
    if (!awaited_errand(self))
        return;
    prefetch_bytes(awaited_errand(self), sizeof(errand));
    prefetch_bytes(likeliest_intention(self), sizeof(goal) + sizeof(datum));
    prefetch_line(self->runnable.items);
    prefetch_line(self->foreground.items);
}

static void fetch_what_those_point_to(const mind *self) {
    const errand *awaited = awaited_errand(self);
    const fact *newest = newest_fact(self);
    if (awaited && awaited->strand)
        prefetch_bytes(container_of(awaited->strand, frame, main),
                       sizeof(frame) + 2 * sizeof(datum));
    if (!newest)
        return;
    prefetch_line(newest->previousFact);
    for (long i = 0; i < newest->theProposition.multifieldLength - 1; i++)
        prefetch_line(fact_slots(newest)[i].value);
}

void minds_prefetch(const agent *next, const agent *later, const agent *last) {
    prefetch_bytes(container_of(last, mind, agent), MIND_BUSY_BYTES);
    fetch_what_it_points_to(container_of(later, mind, agent));
    fetch_what_those_point_to(container_of(next, mind, agent));
}
