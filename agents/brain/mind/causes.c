#include "agents/brain/mind/causes.h"

static void drop_fallen(mind *self, goal *held) {
    uint32_t kept = 0;
    for (uint32_t i = held->later_taken; i < held->later_matches.count; i++) {
        match *earlier = held->later_matches.items[i];
        if (match_stands(earlier))
            held->later_matches.items[kept++] = earlier;
        else
            match_release(self, earlier);
    }
    held->later_matches.count = kept;
    held->later_taken = 0;
    vec_reserve(&held->later_matches, 2 * (size_t)kept);
}

/* A watch's cues, and a tracked match's signature, refer to the facts. */
void causes_lighten(goal *held) {
    if (held->state == GOAL_RESTING && !held->watch.reads && !cause_stands(held) &&
        held->cause->trigger->tracked < 0)
        match_let_go_of_facts(held->cause);
}

/* The one before has often just fallen. */
void causes_add_later(mind *self, goal *held, match *later) {
    causes_lighten(held);
    while (held->later_matches.count > held->later_taken &&
           !match_stands(vec_last(&held->later_matches)))
        match_release(self, vec_pop(&held->later_matches));
    if (held->later_matches.count == held->later_matches.capacity)
        drop_fallen(self, held);
    vec_push(&held->later_matches, later);
}

bool causes_take_later(mind *self, goal *held) {
    while (held->later_taken < held->later_matches.count) {
        match *later = held->later_matches.items[held->later_taken++];
        if (!match_stands(later)) {
            match_release(self, later);
            continue;
        }
        for (uint32_t i = held->type->arity; i < held->type->variable_count; i++)
            datum_store(self->engine, &held->variables[i], match_values(later)[i]);
        match_release(self, held->cause);
        held->cause = later;
        return true;
    }
    return false;
}

void causes_forget_later(mind *self, goal *held) {
    while (held->later_taken < held->later_matches.count)
        match_release(self, held->later_matches.items[held->later_taken++]);
    vec_free(&held->later_matches);
    held->later_taken = 0;
}
