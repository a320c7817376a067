/* Fills a new space from the records of saving.c. */
#include "agents/space/saving.h"
#include "runtime/platform/resuming.h"

typedef struct {
    keeper *self;
    record_reader *in;
    ledger tuples;
} restoration;

static bool is_foreign(const restoration *job, agent_id client) {
    return job->self->others && !platform_has_kept_tie(job->self->others, client);
}

static area read_area(record_reader *in, const term *from, const char *key) {
    const term *frame = record_optional_term(from, key);
    return (area){.centre = record_vector(in, frame, "centre"),
                  .radius = record_real(in, frame, "radius"),
                  .is_box = record_optional_term(frame, "half") != NULL,
                  .half = record_vector(in, frame, "half")};
}

static void restore_site(atlas *world, record_reader *in, const term *saved) {
    const char *name = record_text(in, saved, "name"), *tag = record_text(in, saved, "tag");
    if (site_find(world, name) || !*tag) {
        record_fault(in, "the site '%s' is not valid", name);
        return;
    }
    site *added =
        site_add(world, name, record_choice(in, saved, "sort", site_sort_names, SITE_SORT_COUNT));
    added->extent = read_area(in, saved, "extent");
    site_set_tag(world, added, tag);
    site_place(world, added, added->extent.centre);
}

static void link_site(atlas *world, record_reader *in, const term *saved) {
    site *self = site_find(world, record_text(in, saved, "name"));
    term_each (name, record_list(in, saved, "load")) {
        site *carried = site_find(world, record_text(in, name, NULL));
        if (carried && carried->sort > self->sort && carried->sort != SITE_REGION)
            site_attach(world, carried, self);
    }
    term_each (name, record_list(in, saved, "regions")) {
        site *region = site_find(world, record_text(in, name, NULL));
        if (region && region->sort == SITE_REGION && self->sort == SITE_NPC &&
            area_contains(&region->extent, self->extent.centre))
            vec_push(&self->regions, region);
    }
}

static spatial_point *find_mark(void *context, const char *name) {
    site *found = site_find(context, name);
    return found ? &found->in_all.point : NULL;
}

static void restore_sites(atlas *world, record_reader *in, const record_set *saved,
                          const term *arrangement) {
    record_each (record, in, saved, "site")
        restore_site(world, in, *record);
    record_each (record, in, saved, "site")
        link_site(world, in, *record);
    while (world->moved.count)
        vec_pop(&world->moved)->has_moved = false;
    if (world->everyone)
        spatial_rearrange(&world->everyone->members, in, arrangement, find_mark, world);
}

/* Version 1 says so where the tuple is mentioned. */
static bool is_void(record_reader *in, const ledger_line *line, const term *mention) {
    return record_flag(in, line->record, "is-void") || record_flag(in, mention, "is-void");
}

static void restore_proposal(restoration *job, claim *open, const term *saved) {
    const ledger_line *line = ledger_find(&job->tuples, job->in, saved);
    tuple *item = line ? line->restored : NULL;
    if (!item || item->is_taken) {
        record_fault(job->in, "a tuple that was taken is missing");
        return;
    }
    filing_set_taken(item, true);
    item->is_void = is_void(job->in, line, saved);
    vec_push(&open->proposed, item);
}

/* False unless there are as many templates as a request may have. */
static bool read_templates(record_reader *in, const term *saved, query *asked,
                           const term *room[LINDA_MOST_TEMPLATES]) {
    asked->templates = room;
    term_each (template, record_list(in, saved, "templates")) {
        if (asked->template_count == LINDA_MOST_TEMPLATES ||
            (template->type != TERM_COMPOUND && template->type != TERM_VARIABLE))
            return false;
        room[asked->template_count++] = template;
    }
    return asked->template_count != 0;
}

static void restore_waiter(keeper *self, record_reader *in, claim *open, const term *saved) {
    const term *templates[LINDA_MOST_TEMPLATES];
    const term *spaces = record_list(in, saved, "spaces");
    const char *centre = record_optional_text(in, saved, "centre");
    query asked = {.is_random = record_flag(in, saved, "is-random"),
                   .is_ranged = record_optional_term(saved, "range") != NULL,
                   .range = read_area(in, saved, "range")};
    if (!read_templates(in, saved, &asked, templates) || !spaces->count) {
        record_fault(in, "a waiter waits for nothing");
        return;
    }
    const char *first = record_text(in, term_child(spaces, spaces->count - 1), NULL);
    asked.where =
        (record_flag(in, saved, "is-tag") ? store_tag : store_space)(&self->tuples, first);
    self->last_turn = record_bits(in, saved, "turn") - 1;
    waiter *added = waiter_add(self, open, &asked, record_flag(in, saved, "takes"));
    for (uint32_t at = spaces->count - 1; at--;)
        waiter_enlist(self, added,
                      store_space(&self->tuples, record_text(in, term_child(spaces, at), NULL)));
    if (centre && asked.is_ranged)
        waiter_follow(added, site_find(&self->world, centre),
                      record_flag(in, saved, "is-in-region"));
}

typedef struct {
    uint64_t turn;
    const term *record;
    claim *open;
} queued_claim;

static int by_turn(const void *left, const void *right) {
    const queued_claim *first = left, *second = right;
    return COMPARE(first->turn, second->turn);
}

/* Waiters go in by turn, so that each joins the end of its queues. */
static void restore_claims(restoration *job, const record_set *saved) {
    record_reader *in = job->in;
    VEC(queued_claim) waiting = {0};
    record_each (record, in, saved, "claim") {
        const term *waits = record_optional_term(*record, "waiter");
        conversation talk = record_conversation(in, *record, "talk");
        if (is_foreign(job, talk.initiator))
            continue;
        claim *open = claim_open(job->self, &talk);
        open->holds = record_flag(in, *record, "holds");
        if (waits)
            vec_push(&waiting, (queued_claim){record_bits(in, waits, "turn"), waits, open});
        else
            term_each (item, record_list(in, *record, "proposed"))
                restore_proposal(job, open, item);
    }
    vec_sort(&waiting, by_turn);
    vec_each (each, &waiting)
        restore_waiter(job->self, in, each->open, each->record);
    vec_free(&waiting);
}

/* Another node has given up its conversations with this one. What it held is free again, and what
 * it was merely proposed is in doubt. */
static void note_foreign_claim(restoration *job, const term *saved) {
    term_each (item, record_list(job->in, saved, "proposed")) {
        ledger_line *line = ledger_find(&job->tuples, job->in, item);
        if (!line)
            continue;
        line->is_news = true;
        line->is_gone = is_void(job->in, line, item);
        if (!record_flag(job->in, saved, "holds"))
            line->taker = record_optional_term(saved, "talk");
    }
}

static void restore_tuples(restoration *job, const record_set *saved, const record_set *changes) {
    record_reader *in = job->in;
    record_each (record, in, saved, "tuple")
        ledger_enter(&job->tuples, in, *record);
    record_each (record, in, saved, "doubt")
        ledger_enter(&job->tuples, in, record_term(in, *record, "tuple"))->taker =
            record_optional_term(*record, "talk");
    record_each (record, in, saved, "claim")
        if (is_foreign(job, record_conversation(in, *record, "talk").initiator))
            note_foreign_claim(job, *record);
    vec_each (change, &changes->all)
        ledger_apply(&job->tuples, in, *change);
    ledger_post(&job->tuples, job->self, in);
}

static void catch_up(restoration *job) {
    keeper *self = job->self;
    vec_each (line, &job->tuples.lines)
        if ((*line)->is_news && (*line)->restored && !(*line)->restored->is_taken)
            waiters_offer(self, (*line)->restored);
    while (self->spent.count)
        store_remove(&self->tuples, vec_pop(&self->spent));
    if (self->others && !platform_has_kept_ties(self->others) &&
        self->positions != POSITIONS_UNWANTED)
        positions_ask(self);
}

void space_restore(node *home, record_reader *in, const record_set *saved,
                   const record_set *changes) {
    keeper *self = keeper_of(home);
    restoration job = {.self = self, .in = in};
    const term *own = record_single(in, saved, "keeper");
    self->tuples.last_age = record_bits(in, own, "last-age");
    restore_tuples(&job, saved, changes);
    const term *arranged = own; /* in version 1 */
    record_each (record, in, saved, "atlas")
        arranged = *record;
    restore_sites(&self->world, in, saved, record_optional_term(arranged, "sites"));
    restore_claims(&job, saved);
    record_each (record, in, saved, "delayed") {
        acl_message message = record_arrived_message(in, *record, "message");
        if (!changes->all.count && !(message.conversation && is_foreign(&job, message.sender)))
            keeper_delay(self, &message);
    }
    self->last_turn = record_bits(in, own, "last-turn");
    self->seeker.luck.state = record_bits(in, own, "luck");
    self->positions =
        record_choice(in, own, "positions", positions_state_names, POSITIONS_STATE_COUNT);
    if (record_ok(in))
        catch_up(&job);
    ledger_free(&job.tuples);
}
