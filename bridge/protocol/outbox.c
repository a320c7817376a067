/* What waits for an engine's next answer. */
#include "bridge/protocol/state.h"
#include "runtime/base/prefetch.h"

/* An engine that has stalled takes nothing, so what is withdrawn must be cleared away for it. */
enum { FEWEST_TO_SWEEP = 1024 };
enum { FETCH_AHEAD = 8 };

void outbox_post(guest *self, notice_kind kind, puppet *who, int64_t id, const term *content) {
    outbox *out = &self->out;
    vec_push(&out->lists[kind].posted,
             (posted_notice){puppet_hold(who), id, .content = content ? out->terms.used : NO_TERM});
    if (content)
        term_add(&out->terms, content);
    if (kind < out->first_kind)
        out->first_kind = kind;
}

void outbox_add_more(guest *self, notice_kind kind, const term *more) {
    vec_last(&self->out.lists[kind].posted).has_more = true;
    term_add(&self->out.terms, more);
}

void outbox_post_latest(puppet *who, notice_kind kind) {
    if (!who->is_listed[kind])
        outbox_post(who->owner, kind, who, 0, NULL);
    who->is_listed[kind] = true;
}

static void sweep(outbox *out) {
    term_builder kept = {0};
    for (notice_list *each = out->lists; each < out->lists + NOTICE_KIND_COUNT; each++) {
        uint32_t count = 0;
        for (uint32_t at = each->taken; at < each->posted.count; at++) {
            posted_notice next = each->posted.items[at];
            const term *content = term_at(&out->terms, next.content);
            if (next.is_withdrawn)
                continue;
            next.content = content ? kept.used : NO_TERM;
            if (content)
                term_add(&kept, content);
            if (content && next.has_more)
                term_add(&kept, term_after(content));
            each->posted.items[count++] = next;
        }
        each->posted.count = count;
        each->taken = 0;
    }
    term_builder_free(&out->terms);
    out->terms = kept;
    out->withdrawn = 0;
}

static int compare_ids(const void *id, const void *posted) {
    int64_t left = *(const int64_t *)id, right = ((const posted_notice *)posted)->id;
    return COMPARE(left, right);
}

static bool withdraw(outbox *out, notice_kind kind, action_id id) {
    notice_list *actions = &out->lists[kind];
    uint32_t waiting = actions->posted.count - actions->taken;
    posted_notice *found = waiting ? bsearch(&id, actions->posted.items + actions->taken, waiting,
                                             sizeof *found, compare_ids)
                                   : NULL;
    if (!found)
        return false;
    found->is_withdrawn = true;
    puppet_release(found->who);
    found->who = NULL;
    if (++out->withdrawn >= FEWEST_TO_SWEEP && out->withdrawn > waiting / 2)
        sweep(out);
    return true;
}

bool outbox_withdraw_action(guest *self, action_id id) {
    return withdraw(&self->out, NOTICE_ACTION, id) || withdraw(&self->out, NOTICE_APPROVAL, id);
}

static const term *string_term(outbox *out, text *chars) {
    term_begin(&out->scratch);
    term_add_text(&out->scratch, TERM_STRING, chars->chars, chars->length);
    text_free(chars);
    return term_built(&out->scratch);
}

void outbox_post_error(guest *self, const char *format, ...) {
    if (++self->out.error_count > MOST_ERRORS)
        return;
    text message = {0};
    va_list args;
    va_start(args, format);
    text_format_list(&message, format, args);
    va_end(args);
    outbox_post(self, NOTICE_ERROR, NULL, 0, string_term(&self->out, &message));
}

/* The first `count` of x, y, z and heading. */
static const term *coordinates_of(const double *numbers, size_t count, term_builder *out) {
    term_begin(out);
    term_open(out, "");
    for (size_t i = 0; i < count; i++) {
        term_key(out, pose_keys[i]);
        term_add_float(out, numbers[i]);
    }
    term_close(out);
    return term_built(out);
}

static const term *hand_over_pose(puppet *who, term_builder *out) {
    who->is_displaced = false;
    return coordinates_of(who->pose, count_of(who->pose), out);
}

static const term *level_of(const puppet *who, term_builder *out) {
    term_begin(out);
    term_open(out, "");
    term_key(out, "level");
    term_add_integer(out, who->detail);
    term_close(out);
    return term_built(out);
}

static void hand_over(outbox *out, notice_kind kind, const posted_notice *next, notice *taken) {
    puppet *who = out->last_taken = next->who;
    *taken = (notice){kind, .id = next->id, .content = term_at(&out->terms, next->content)};
    if (!who)
        return;
    if (taken->content && next->has_more)
        taken->more = term_after(taken->content);
    taken->npc = who->npc;
    taken->npc_kind = who->kind->name;
    if (kind != NOTICE_ACTION)
        who->is_listed[kind] = false;
    if (kind == NOTICE_STEER)
        taken->content = coordinates_of(who->velocity, count_of(who->velocity), &out->scratch);
    else if (kind == NOTICE_PLACED)
        taken->content = hand_over_pose(who, &out->scratch);
    else if (kind == NOTICE_DETAIL)
        taken->content = level_of(who, &out->scratch);
    else if (kind == NOTICE_WATCH)
        taken->content = who->doing;
    else if (kind == NOTICE_DESPAWN)
        puppet_unname(who);
}

static bool is_moot(notice_kind kind, const posted_notice *next) {
    const unsigned of_the_living = 1U << NOTICE_STEER | 1U << NOTICE_WATCH | 1U << NOTICE_DETAIL |
                                   1U << NOTICE_PLACED | 1U << NOTICE_SHOWN;
    return next->is_withdrawn ||
           (of_the_living >> kind & 1 && (next->who->is_dismissed || next->who->has_ended));
}

bool guest_next_notice(guest *self, notice *taken) {
    outbox *out = &self->out;
    puppet_release(out->last_taken);
    out->last_taken = NULL;
    for (; out->first_kind < NOTICE_KIND_COUNT; out->first_kind++) {
        notice_list *each = &out->lists[out->first_kind];
        while (each->taken < each->posted.count) {
            const posted_notice *next = &each->posted.items[each->taken++];
            if (each->taken + FETCH_AHEAD < each->posted.count)
                prefetch_line(next[FETCH_AHEAD].who);
            if (!is_moot(out->first_kind, next)) {
                hand_over(out, out->first_kind, next, taken);
                return true;
            }
            puppet_release(next->who);
        }
        each->taken = each->posted.count = 0;
    }
    uint32_t error_count = out->error_count;
    out->error_count = out->withdrawn = 0;
    term_begin(&out->terms);
    if (error_count <= MOST_ERRORS)
        return false;
    text message = {0};
    text_format(&message, "and %u more errors", error_count - MOST_ERRORS);
    *taken = (notice){NOTICE_ERROR, .content = string_term(out, &message)};
    return true;
}

void outbox_forget_npcs(guest *self) {
    for (notice_kind kind = 0; kind < NOTICE_KIND_COUNT; kind++) {
        notice_list *each = &self->out.lists[kind];
        if (kind == NOTICE_REPLY || kind == NOTICE_SAVED || kind == NOTICE_ERROR)
            continue;
        for (; each->taken < each->posted.count; each->taken++) {
            puppet *who = each->posted.items[each->taken].who;
            if (who)
                puppet_unname(who);
            puppet_release(who);
        }
        each->taken = each->posted.count = 0;
    }
}

void outbox_free(guest *self) {
    outbox *out = &self->out;
    for (notice unsent; guest_next_notice(self, &unsent);)
        continue;
    for (int kind = 0; kind < NOTICE_KIND_COUNT; kind++)
        vec_free(&out->lists[kind].posted);
    term_builder_free(&out->terms);
    term_builder_free(&out->scratch);
}
