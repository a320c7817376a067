#include "agents/brain/keeping/errand_checks.h"

static bool is_among(const remote_step *step, const remote_step *table) {
    while (table->name && table != step)
        table++;
    return table->name != NULL;
}

static bool names_all(const errand *open) {
    for (uint32_t at = 0; at < open->party_count; at++)
        if (!open->parties[at].name.value)
            return false;
    return true;
}

static bool has_bid(const party *bidder) {
    return bidder->value.value && datum_is_number(bidder->value);
}

static bool is_sound_auction(const errand *open) {
    if (open->value_count != 1 || !open->question || !names_all(open))
        return false;
    for (const party *each = open->parties; each < open->parties + open->party_count; each++)
        if (each->stage == (open->count ? STAGE_PROPOSED : STAGE_AWARDED) && !has_bid(each))
            return false;
    datum leader = *open->values;
    return !leader.value ||
           (leader.type == INTEGER && (uint64_t)ValueToLong(leader.value) < open->party_count &&
            has_bid(&open->parties[ValueToLong(leader.value)]));
}

bool is_topic(const term *kept) {
    if (!kept || kept->type != TERM_COMPOUND || !kept->count ||
        term_children(kept)->type != TERM_COMPOUND)
        return false;
    term_each (slot, term_children(kept))
        if (slot->type != TERM_SLOT)
            return false;
    return true;
}

static bool is_sound_question(const errand *open, const inquiry *pattern) {
    for (uint32_t at = 0; at < open->value_count; at++)
        if (!open->values[at].value)
            return false;
    return open->value_count == pattern->input_count && is_topic(open->kept) && names_all(open);
}

bool errand_is_sound(const errand *open, const remote_site *site) {
    const errand_type *type = open->type;
    if (type == &subscription_errand)
        return is_among(site->step, question_steps) && is_sound_question(open, site->data);
    if (type == &taking_errand)
        return is_among(site->step, linda_steps) && open->party_count;
    if (!open->strand)
        return false;
    if (type == &question_errand)
        return is_among(site->step, question_steps) && is_sound_question(open, site->data);
    if (type == &auction_errand)
        return is_among(site->step, auction_steps) && is_sound_auction(open);
    if (type == &reading_errand)
        return is_among(site->step, linda_steps);
    return type != &action_errand || is_among(site->step, action_steps);
}
