#include "runtime/node/state.h"
#include "runtime/node_saving.h"

agent *node_resident(const node *self, const char *name) {
    agent *found = map_find_named(&self->roster.by_name, name);
    return found && !found->pool->carry ? found : NULL;
}

bool node_is_resident(const node *self, agent_id id) {
    const agent_slot *slot = roster_slot(&self->roster, id);
    return slot && !slot->holder->pool->carry;
}

static void save_clock(const node *self, record_writer *out) {
    record_begin(out, "clock");
    record_put_integer(out, "now", self->clock.now);
    record_put_integer(out, "rounds-now", self->clock.rounds_now);
    record_put_flag(out, "is-restless", self->clock.is_restless);
    record_put_bits(out, "seed", self->def.seed);
    record_end(out);
}

static void save_order(const agent_pool *pool, record_writer *out) {
    record_begin(out, "pool");
    record_put_integer(out, "number", pool->index + 1);
    record_open_list(out, "places");
    vec_each (member, &pool->places)
        record_put_text(out, NULL, *member ? (*member)->name : "");
    record_close(out);
    record_open_list(out, "vacant");
    vec_each (place, &pool->vacant_places)
        record_put_integer(out, NULL, *place);
    record_close(out);
    record_end(out);
}

static bool is_ready(const agent *member) {
    return bitset_has(&member->pool->ready, member->place_in_pool);
}

static void save_agent(const agent *member, record_writer *out) {
    record_begin(out, "agent");
    record_put_text(out, "name", member->name);
    record_put_flag(out, "is-ready", is_ready(member));
    record_put_time(out, "alarm", member->alarm.position ? member->alarm.key : GAME_NEVER);
    record_end(out);
}

static void save_mail(const agent *member, record_writer *out) {
    for (const acl_message *mail = member->first_mail; mail; mail = mail->next) {
        record_begin(out, "mail");
        record_put_message(out, "message", mail);
        record_end(out);
    }
}

void node_save(node *self, record_writer *out) {
    node_settle(self);
    save_clock(self, out);
    vec_each (pool, &self->pools) {
        if ((*pool)->carry)
            continue;
        save_order(*pool, out);
        vec_each (member, &(*pool)->places) {
            if (*member && (is_ready(*member) || (*member)->alarm.position))
                save_agent(*member, out);
            if (*member)
                save_mail(*member, out);
        }
    }
}

/* Mail and alarms make an agent ready without changing it. Only one that is ready has mail. */
static void save_the_ready(node *self, agent_pool *pool, record_writer *out) {
    bitset_drain(&pool->ready, &self->own.places);
    vec_each (place, &self->own.places) {
        bitset_add(&pool->ready, *place);
        record_instead(out);
        save_agent(pool->places.items[*place], out);
        save_mail(pool->places.items[*place], out);
    }
}

void node_save_changes(node *self, record_writer *out) {
    record_forget(out, "clock");
    save_clock(self, out);
    record_forget(out, "mail");
    node_forget_departed(self, "agent", out);
    vec_each (each, &self->changes.agents) {
        if ((*each)->pool->carry || is_ready(*each))
            continue;
        if ((*each)->alarm.position) {
            record_instead(out);
            save_agent(*each, out);
        } else {
            record_forget_named(out, "agent", (*each)->name);
        }
    }
    vec_each (pool, &self->pools) {
        if ((*pool)->changes.has_new_order && !(*pool)->carry) {
            record_instead(out);
            save_order(*pool, out);
        }
        if ((*pool)->ready.count && !(*pool)->carry)
            save_the_ready(self, *pool, out);
    }
}

void node_restore_clock(node *self, record_reader *in, const record_set *saved) {
    const term *clock = record_single(in, saved, "clock");
    node_set_time(self, record_integer(in, clock, "now", 0, GAME_NEVER - 1));
    self->clock.rounds_now = record_count(in, clock, "rounds-now");
    self->clock.is_restless = record_flag(in, clock, "is-restless");
    self->def.seed = record_bits(in, clock, "seed");
}

enum { UNSEATED = -1 };

static void seat(agent_pool *pool, agent *member) {
    if (member)
        member->place_in_pool = pool->places.count;
    vec_push(&pool->places, member);
}

/* In the saved order, after any that the save does not list. */
static void list_vacancies(agent_pool *pool, record_reader *in, const term *saved) {
    bitset vacant = {0};
    number_vec listed = {0};
    bitset_reserve(&vacant, pool->places.count);
    for (uint32_t place = 0; place < pool->places.count; place++)
        if (!pool->places.items[place])
            bitset_add(&vacant, place);
    term_each (item, saved) {
        uint32_t place = record_count(in, item, NULL);
        if (place < pool->places.count && bitset_has(&vacant, place)) {
            bitset_remove(&vacant, place);
            vec_push(&listed, place);
        }
    }
    bitset_drain(&vacant, &pool->vacant_places);
    vec_each (place, &listed)
        vec_push(&pool->vacant_places, *place);
    vec_free(&listed);
    bitset_free(&vacant);
}

/* Agents that the save does not place here go last. */
static void arrange(node *self, agent_pool *pool, record_reader *in, const term *saved) {
    __typeof__(pool->places) before = pool->places;
    number_vec ready = {0};
    pool->places = (__typeof__(before)){0};
    bitset_drain(&pool->ready, &ready);
    vec_each (member, &before)
        if (*member)
            (*member)->place_in_pool = (uint32_t)UNSEATED;
    term_each (name, record_list(in, saved, "places")) {
        agent *member = node_resident(self, record_text(in, name, NULL));
        bool belongs =
            member && member->pool == pool && member->place_in_pool == (uint32_t)UNSEATED;
        seat(pool, belongs ? member : NULL);
    }
    vec_each (member, &before)
        if (*member && (*member)->place_in_pool == (uint32_t)UNSEATED)
            seat(pool, *member);
    list_vacancies(pool, in, record_list(in, saved, "vacant"));
    bitset_reserve(&pool->ready, pool->places.count);
    vec_each (place, &ready)
        agent_continue(before.items[*place]);
    vec_free(&ready);
    vec_free(&before);
}

void node_restore_order(node *self, record_reader *in, const record_set *saved) {
    uint32_t at = 0;
    node_settle(self);
    record_each (record, in, saved, "pool") {
        while (at < self->pools.count && self->pools.items[at]->carry)
            at++;
        if (at < self->pools.count)
            arrange(self, self->pools.items[at++], in, *record);
    }
}

static void restore_agent(node *self, record_reader *in, const term *saved) {
    agent *member = node_resident(self, record_text(in, saved, "name"));
    if (member && record_flag(in, saved, "is-ready"))
        agent_continue(member);
    if (member && !member->alarm.position)
        agent_wake_at(member, record_time(in, saved, "alarm"));
}

void node_restore_mail(node *self, record_reader *in, const record_set *saved, mail_filter *keeps,
                       void *context) {
    record_each (record, in, saved, "agent")
        restore_agent(self, in, *record);
    record_each (record, in, saved, "mail") {
        acl_message message = record_arrived_message(in, *record, "message");
        if (record_ok(in) && keeps(context, &message))
            mail_deliver_again(self, &message);
    }
}
