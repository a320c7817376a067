/* The spaces as a tool sees them. */
#include <string.h>

#include "agents/space/saving.h"
#include "agents/space/space.h"
#include "runtime/node_saving.h"
#include "runtime/question.h"
#include "runtime/services.h"

enum { MOST_SPACES = 100, MOST_MARKS = 20000, MOST_TUPLES_SEARCHED = 200000 };

/* The space drops a tuple whose lease has run out only at its next turn. */
static bool is_current(const keeper *self, const tuple *item) {
    return !item->is_void && tuple_expiry(item) > node_now(self->agent.node);
}

typedef VEC(const space *) space_vec;

static space_vec spaces_by_name(const keeper *self) {
    space_vec listed = {0};
    const space *each;
    map_each (each, &self->tuples.spaces)
        vec_push(&listed, each);
    vec_sort(&listed, compare_named);
    return listed;
}

static void put_tuple(const keeper *self, const tuple *item, const char *written,
                      record_writer *out) {
    record_open(out, NULL, "tuple");
    answer_text(out, "text", written);
    record_put_flag(out, "taken", item->is_taken);
    if (item->lease.position)
        answer_seconds(out, "left", tuple_expiry(item) - node_now(self->agent.node));
    if (item->is_placed) {
        record_open_list(out, "at");
        record_put_real(out, NULL, item->at.x);
        record_put_real(out, NULL, item->at.y);
        record_close(out);
    }
    record_close(out);
}

static void put_space(keeper *self, const space *shown, const term *question, record_writer *out) {
    const char *words = question_text(question, "match");
    uint32_t count = 0, most = question_most(question);
    text written = {0};
    space_list_tuples(shown, &self->listed);
    record_open(out, NULL, "space");
    answer_text(out, "space", shown->name);
    record_open_list(out, "tuples");
    vec_each (item, &self->listed) {
        text_cut(&written, 0);
        if (*words || count < most)
            term_write((*item)->value, &written);
        if (is_current(self, *item) && strstr(text_string(&written), words) && count++ < most)
            put_tuple(self, *item, text_string(&written), out);
    }
    record_close(out);
    record_put_integer(out, "count", count);
    record_close(out);
    text_free(&written);
}

static int by_turn(const void *left, const void *right) {
    return (*(const waiter *const *)left)->turn < (*(const waiter *const *)right)->turn ? -1 : 1;
}

static void put_waiter(const waiter *waiting, record_writer *out) {
    record_open(out, NULL, "waiter");
    record_put_agent(out, "npc", waiting->claim->talk.initiator);
    answer_text(out, waiting->asked.where->is_tag ? "tag" : "space", waiting->asked.where->name);
    answer_text(out, "step", waiting->takes ? "in" : "rd");
    record_put_real(out, "within", waiting->asked.is_ranged ? waiting->asked.range.radius : 0);
    record_open_list(out, "templates");
    for (uint32_t i = 0; i < waiting->asked.template_count; i++)
        answer_written(out, NULL, waiting->asked.templates[i]);
    record_close(out);
    record_close(out);
}

/* In the order in which they will be served. */
static void put_waiters(const keeper *self, uint32_t most, record_writer *out) {
    VEC(const waiter *) listed = {0};
    const claim *open;
    map_each (open, &self->claims)
        if (open->waiter)
            vec_push(&listed, open->waiter);
    vec_sort(&listed, by_turn);
    record_open_list(out, "waiters");
    for (uint32_t i = 0; i < listed.count && i < most; i++)
        put_waiter(listed.items[i], out);
    record_close(out);
    record_put_integer(out, "waiter-count", listed.count);
    vec_free(&listed);
}

static void put_spaces(keeper *self, const term *question, record_writer *out) {
    space_vec listed = spaces_by_name(self);
    record_open_list(out, "spaces");
    for (uint32_t i = 0; i < listed.count && i < MOST_SPACES; i++)
        put_space(self, listed.items[i], question, out);
    record_close(out);
    record_put_integer(out, "space-count", listed.count);
    put_waiters(self, question_most(question), out);
    vec_free(&listed);
}

/* (region NAME TAG X Y RADIUS), (region NAME TAG X Y HALF-WIDTH HALF-HEIGHT) or (bag NAME TAG X Y).
 */
static void mark_site(const site *shown, record_writer *out) {
    const area *extent = &shown->extent;
    mark_open(out, shown->sort == SITE_BAG ? "bag" : "region", shown->name, shown->tag->name,
              extent->centre.x, extent->centre.y);
    if (shown->sort == SITE_REGION)
        mark_add(out, extent->is_box ? extent->half.x : extent->radius);
    if (extent->is_box)
        mark_add(out, extent->half.y);
    record_close(out);
}

/* (tuple TEXT SPACE X Y). One with no place of its own is where its space's site is. */
static void mark_tuples(keeper *self, const space *shown, uint32_t *room, record_writer *out) {
    const site *owner = site_find(&self->world, shown->name);
    text written = {0};
    space_list_tuples(shown, &self->listed);
    vec_each (each, &self->listed) {
        const tuple *item = *each;
        const vector3 *at = item->is_placed ? &item->at : owner ? &owner->extent.centre : NULL;
        if (!at || !*room || item->is_taken || !is_current(self, item))
            continue;
        text_cut(&written, 0);
        term_write(item->value, &written);
        mark_open(out, "tuple", written.chars, shown->name, at->x, at->y);
        record_close(out);
        --*room;
    }
    text_free(&written);
}

static void put_scene(keeper *self, record_writer *out) {
    space_vec listed = {0};
    uint32_t room = MOST_MARKS;
    const site *each;
    if (self->tuples.tuple_count <= MOST_TUPLES_SEARCHED)
        listed = spaces_by_name(self);
    record_open_list(out, "space");
    if (self->world.made_count)
        map_each (each, &self->world.by_name)
            if (each->sort >= SITE_BAG)
                mark_site(each, out);
    vec_each (shown, &listed)
        mark_tuples(self, *shown, &room, out);
    record_close(out);
    vec_free(&listed);
}

void space_answer(const node *home, const term *question, record_writer *out) {
    if (!node_resident(home, service_name(SERVICE_SPACE)))
        return;
    if (term_is(question, "spaces"))
        put_spaces(keeper_of(home), question, out);
    else if (question_is_scene(question, "space"))
        put_scene(keeper_of(home), out);
}
