#include <inttypes.h>
#include <stdio.h>

#include "runtime/outsiders/state.h"
#include "runtime/services.h"
#include "runtime/system.h"

enum {
    MOST_OUTSIDERS = 4096,
    LONGEST_ADDRESS = 1023,
    MOST_EARLY_BYTES = 16 << 20,
    WATCH_MS = 5000
};

static bool is_bare_address(const char *name) {
    const char *at = strchr(name, '@');
    if (!at || at == name || !at[1] || strchr(at + 1, '@') || strlen(name) > LONGEST_ADDRESS)
        return false;
    for (const char *each = name; *each; each++)
        if ((unsigned char)*each <= ' ' || (*each >= 'A' && *each <= 'Z') ||
            strchr("\"&'/<>", *each))
            return false;
    return slice_is_utf8(slice_of(name));
}

outsider *outsider_named(outsiders *self, const char *name) {
    if (self->is_closing)
        return NULL;
    outsider *who = map_find_named(&self->by_name, name);
    if (who) {
        list_remove(&self->by_age, &who->in_age);
    } else {
        who = memory_new(outsider);
        if (!is_bare_address(name) ||
            !node_add_agent(self->def.home, self->pool, &who->agent, name)) {
            free(who);
            return NULL;
        }
        who->owner = self;
        who->route.through = self->gates.items[0];
        map_add_named(&self->by_name, who);
    }
    list_append(&self->by_age, &who->in_age);
    return who;
}

void outsiders_reach(outsiders *self, const char *name) {
    outsider_named(self, name);
}

bool outsider_may_send(const outsider *who) {
    return who->owner->early_bytes < MOST_EARLY_BYTES;
}

static const term *keep_early(outsiders *self, const term *value) {
    self->early_bytes += value ? value->size : 0;
    return term_keep(value, &self->early_store);
}

void outsider_send(outsider *who, const acl_message *message) {
    outsiders *self = who->owner;
    if (self->has_begun) {
        agent_send(&who->agent, message);
        return;
    }
    acl_message kept = *message;
    kept.sender = who->agent.id;
    kept.receiver_name = arena_copy_string(&self->early_store, message->receiver_name);
    kept.content = keep_early(self, message->content);
    kept.written = keep_early(self, message->written);
    self->early_bytes += sizeof kept;
    vec_push(&self->early, kept);
}

static void free_early(outsiders *self) {
    vec_free(&self->early);
    arena_free(&self->early_store);
    self->early_bytes = 0;
}

void outsiders_begin(outsiders *self) {
    self->has_begun = true;
    vec_each (kept, &self->early) {
        agent *sender = node_agent(self->def.home, kept->sender);
        if (sender)
            agent_send(sender, kept);
    }
    free_early(self);
}

void outsider_dismiss(outsider *who) {
    while (who->open.first)
        exchange_abandon(who, list_item(who->open.first, exchange, in_age), REASON_DISCONNECTED);
    term_builder farewell = {0};
    term_open(&farewell, SERVICE_ENDED);
    term_close(&farewell);
    for (service each = 0; each < SERVICE_COUNT; each++)
        if (who->services_used >> each & 1)
            outsider_send(who, &(acl_message){ACL_INFORM, service_ontology(each),
                                              .receiver_name = service_name(each),
                                              .content = term_built(&farewell)});
    term_builder_free(&farewell);
    who->services_used = 0;
    who->is_pinged = who->answers_pings = false;
}

static void tell_of_end(outsider *who, const char *reason) {
    list_each (talked, &who->open, exchange, in_age)
        if (talked->is_theirs)
            outbound_decline(who, talked, ACL_FAILURE, reason, NULL);
}

static void let_go(outsiders *self, outsider *who) {
    list_remove(&self->by_age, &who->in_age);
    map_remove_named(&self->by_name, who);
    who->owner = NULL;
}

void outsiders_expect_losses(outsiders *self) {
    self->expects_losses = true;
    list_each (who, &self->by_age, outsider, in_age)
        list_each (talked, &who->open, exchange, in_age)
            if (talked->is_theirs && !talked->doubted.generation)
                talked->doubted = node_find(self->def.home, exchange_label(talked, "party"));
}

static void count_losses(outsider *who) {
    list_each (talked, &who->open, exchange, in_age) {
        bool is_lost = talked->doubted.generation && !node_has(who->agent.node, talked->doubted);
        talked->doubted = (agent_id){0};
        if (is_lost) {
            outbound_decline(who, talked, ACL_FAILURE, REASON_DISCONNECTED, NULL);
            exchange_free(who, talked);
        }
    }
}

static void on_settled(void *context) {
    outsiders *self = context;
    if (self->expects_losses)
        list_each (who, &self->by_age, outsider, in_age)
            count_losses(who);
    self->expects_losses = false;
    while (self->by_name.count > MOST_OUTSIDERS) {
        outsider *oldest = list_item(self->by_age.first, outsider, in_age);
        tell_of_end(oldest, "overloaded");
        outsider_dismiss(oldest);
        let_go(self, oldest);
        agent_end(&oldest->agent);
        node_settle(self->def.home);
    }
    outsiders_flush(self);
}

static void on_watch(uv_timer_t *watch) {
    outsiders *self = watch->data;
    list_each (who, &self->by_age, outsider, in_age)
        outsider_ping(who);
    outsiders_flush(self);
}

/* The server says nothing when an outsider leaves, so one that something depends on is pinged. */
void outsider_ping(outsider *who) {
    if (!who->address.length || (!who->open.first && !who->services_used))
        return;
    who->is_pinged = true;
    text xml = {0};
    text_add(&xml, "<iq type='get' id='watch'");
    stanza_write_attribute("to", who->address.chars, &xml);
    text_add(&xml, "><ping xmlns='urn:xmpp:ping'/></iq>");
    gate_post(who->route.through, &xml);
    text_free(&xml);
}

static void take_no_turn(agent *stand_in, const acl_message *mail, game_time now) {
    (void)stand_in, (void)mail, (void)now;
}

static void release(agent *stand_in) {
    outsider *who = container_of(stand_in, outsider, agent);
    list_each (talked, &who->open, exchange, in_age)
        exchange_free(who, talked);
    list_each (talked, &who->remembered, exchange, in_age)
        exchange_free(who, talked);
    map_free(&who->by_number);
    map_free(&who->by_talk);
    map_free(&who->by_key);
    text_free(&who->address);
    free(who);
}

void outsiders_take_up(outsiders *self) {
    static const agent_class class = {take_no_turn, release};
    self->pool = node_add_pool(self->def.home, &class);
    pool_carry_with(self->pool, outbound_carry);
}

void outsiders_let_go(outsiders *self) {
    list_each (who, &self->by_age, outsider, in_age) {
        tell_of_end(who, REASON_DISCONNECTED);
        let_go(self, who);
    }
}

outsiders *outsiders_open(const outsiders_def *def) {
    outsiders *self = memory_new(outsiders);
    self->def = *def;
    outsiders_take_up(self);
    (void)snprintf(self->run, sizeof self->run, "wits.%08" PRIx32,
                   (uint32_t)hash_mix(uv_hrtime(), (uint64_t)wall_clock_ms()));
    gate_add(self, NULL, def->node);
    node_hook(def->home, NODE_SETTLED, on_settled, self);
    uv_timer_init(node_loop(def->home), &self->watch);
    self->watch.data = self;
    uv_timer_start(&self->watch, on_watch, WATCH_MS, WATCH_MS);
    return self;
}

void outsiders_go_online(outsiders *self) {
    gates_log_in(self);
    outsiders_flush(self);
}

void outsiders_hear(outsiders *self, const stanza *element) {
    inbound_hear(self->gates.items[0], element);
}

void outsiders_close(outsiders *self) {
    node_unhook(self->def.home, self);
    outsiders_let_go(self);
    self->is_closing = true;
    uv_timer_stop(&self->watch);
    gates_close(self);
    free_early(self);
    map_free(&self->by_name);
    uv_close((uv_handle_t *)&self->watch, handle_free_data);
}
