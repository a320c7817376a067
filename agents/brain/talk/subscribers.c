#include "agents/brain/talk/subscribers.h"

#include "agents/brain/clips/guards.h"
#include "agents/brain/mind/hearsay.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/mail.h"
#include "agents/brain/talk/vouchers.h"
#include "runtime/b2b.h"
#include "runtime/conversation.h"

enum { MOST_RELAYS = 1000 };

/* Subscribers are filed by the value that they want in one slot, or under the slot count if none.
 */
static uint64_t hash_of_value(const relation *type, uint32_t slot, const datum *slots) {
    return hash_mix(hash_mix(hash_mix(0, type->number), slot),
                    slot < type->slot_count ? datum_hash(slots[slot]) : 0);
}

/* A fact that holds an address cannot travel, and is left out. */
static void add_fact(mind *self, const relation *type, const fact *held, bool is_removal,
                     term_builder *out) {
    if (!hearsay_can_travel(type, held))
        return;
    if (is_removal)
        term_open(out, B2B_REMOVE);
    hearsay_write(self, type, fact_slots(held), out);
    if (is_removal)
        term_close(out);
}

static const term *asked_frame(const acl_message *message) {
    const term *content = message->content;
    bool is_wrapped = message->performative != ACL_QUERY_IF &&
                      (term_is(content, "any") || term_is(content, "all"));
    return is_wrapped ? term_child(content, 0) : content;
}

/* NULL once the question has been turned down. */
static hearsay_pattern *read_question(mind *self, const relation *type,
                                      const acl_message *message) {
    hearsay_pattern *pattern =
        type->is_public ? hearsay_pattern_read(self, type, asked_frame(message), HEARSAY_STRICT)
                        : NULL;
    if (!type->is_public)
        mail_refuse(self, message, "refused");
    else if (!pattern)
        conversation_not_understood(&self->agent, message, HEARSAY_MISFIT);
    return pattern;
}

/* False if it has been turned down. */
static bool answer(mind *self, const acl_message *message, const hearsay_pattern *pattern) {
    bool wants_one = message->performative == ACL_QUERY_IF ||
                     (message->performative == ACL_QUERY_REF && term_is(message->content, "any"));
    conversation open = conversation_of(message);
    term_builder *out = &self->shop->terms;
    fact_list found = {0};
    hearsay_pattern_find(self, pattern, wants_one ? 1 : UINT32_MAX, &found);
    term_begin(out);
    if (message->performative == ACL_QUERY_IF) {
        if (!found.count)
            term_open(out, B2B_REMOVE);
        term_add(out, message->content);
        if (!found.count)
            term_close(out);
    } else {
        term_open_list(out);
        vec_each (each, &found)
            add_fact(self, pattern->relation, *each, false, out);
        term_close(out);
    }
    acl_message reply = conversation_reply(&open, ACL_INFORM, term_built(out));
    vec_each (each, &found)
        reply.relays |= message->performative == ACL_SUBSCRIBE && vouchers_exist(self, *each);
    vec_free(&found);
    uint32_t size = reply.content->size;
    if (size > SMALL_CONTENT_BYTES && !guards_spare_outside_memory(self->engine, size)) {
        mail_refuse(self, message, "overloaded");
        return false;
    }
    agent_send(&self->agent, &reply);
    return true;
}

bool take_question(mind *self, const acl_message *message) {
    const relation *type = hearsay_relation(self, asked_frame(message));
    hearsay_pattern *pattern = type ? read_question(self, type, message) : NULL;
    if (pattern)
        answer(self, message, pattern);
    hearsay_pattern_free(self, pattern);
    return type != NULL;
}

void subscribers_add(mind *self, conversation open, hearsay_pattern *pattern) {
    subscriber *added = memory_new(subscriber);
    added->open = open;
    added->pattern = pattern;
    list_append(&self->subscribers, &added->in_mind);
    added->value_hash =
        hash_of_value(pattern->relation, hearsay_pattern_slot(pattern), pattern->slots);
    lists_add(&self->subscribers_by_value, added->value_hash, &added->in_alike);
    map_add(&self->subscribers_by_conversation, conversation_hash(&added->open), added);
}

bool take_subscription(mind *self, const acl_message *message) {
    const relation *type = hearsay_relation(self, asked_frame(message));
    if (type && self->subscribers_by_conversation.count >= self->quotas->subscribers) {
        mail_refuse(self, message, "overloaded");
        return true;
    }
    hearsay_pattern *pattern = type ? read_question(self, type, message) : NULL;
    if (!pattern)
        return type != NULL;
    if (answer(self, message, pattern))
        subscribers_add(self, conversation_of(message), pattern);
    else
        hearsay_pattern_free(self, pattern);
    return true;
}

bool subscribers_is_echo(const mind *self, const acl_message *news, const term *change) {
    uint64_t hash = hash_mix(news->stamp, term_hash(change));
    return news->stamp && map_probe_next(&(map_probe){&self->relayed, hash, 0});
}

void subscribers_remember(mind *self, const acl_message *news) {
    /* An echo from another node comes at a later game time. */
    if (self->now - self->relayed_at >= GAME_SECOND) {
        map_free(&self->relayed);
        self->relayed_at = self->now;
    }
    term_each (change, news->content)
        if (news->stamp && !subscribers_is_echo(self, news, change))
            map_add(&self->relayed, hash_mix(news->stamp, term_hash(change)), self);
}

static void note(mind *self, subscriber *each, const fact *changed, bool is_removal) {
    if (self->engine->halt == HALT_RUNAWAY ||
        (self->news && agent_id_equal(self->news->sender, each->open.initiator)))
        return;
    if (!each->is_behind) {
        list_append(&self->subscribers_behind, &each->in_behind);
        term_begin(&each->news);
        term_open_list(&each->news);
    }
    each->is_behind = true;
    size_t before = each->news.used;
    add_fact(self, each->pattern->relation, changed, is_removal, &each->news);
    if (each->news.used > SMALL_CONTENT_BYTES)
        guards_allow_outside_memory(self->engine, 2 * (each->news.used - before));
}

void subscribers_note(mind *self, const relation *type, const fact *changed, bool is_removal) {
    if (self->news && self->news->relays >= MOST_RELAYS)
        return;
    for (uint32_t slot = 0; slot <= type->slot_count; slot++) {
        const list *alike =
            lists_find(&self->subscribers_by_value, hash_of_value(type, slot, fact_slots(changed)));
        list_each (each, alike, subscriber, in_alike)
            if (each->pattern->relation == type && hearsay_pattern_matches(each->pattern, changed))
                note(self, each, changed, is_removal);
    }
}

void subscribers_tell(mind *self) {
    uint64_t own_stamp =
        hash_mix(hash_mix(hash_string(self->agent.name), (uint64_t)self->birth), ++self->news_told);
    list_each (each, &self->subscribers_behind, subscriber, in_behind) {
        term_close(&each->news);
        acl_message news = conversation_reply(&each->open, ACL_INFORM, term_built(&each->news));
        news.relays = self->news ? self->news->relays + 1 : 0;
        news.stamp = self->news && self->news->stamp ? self->news->stamp : own_stamp;
        if (self->has_subscribed && !self->news)
            subscribers_remember(self, &news);
        agent_send(&self->agent, &news);
        each->is_behind = false;
        if (each->news.used > SMALL_CONTENT_BYTES)
            term_builder_free(&each->news);
        self->must_yield |= ++self->messages_sent >= self->quotas->mail;
    }
    self->subscribers_behind = (list){0};
}

static void drop(mind *self, subscriber *dropped) {
    if (dropped->is_behind)
        list_remove(&self->subscribers_behind, &dropped->in_behind);
    lists_remove(&self->subscribers_by_value, dropped->value_hash, &dropped->in_alike);
    list_remove(&self->subscribers, &dropped->in_mind);
    map_remove(&self->subscribers_by_conversation, conversation_hash(&dropped->open), dropped);
    hearsay_pattern_free(self, dropped->pattern);
    term_builder_free(&dropped->news);
    free(dropped);
}

bool subscribers_cancel(mind *self, const acl_message *cancel) {
    conversation wanted = conversation_of(cancel);
    subscriber *cancelled;
    map_each_match (cancelled, &self->subscribers_by_conversation, conversation_hash(&wanted))
        if (conversation_has(&cancelled->open, cancel))
            break;
    if (cancelled)
        drop(self, cancelled);
    return cancelled != NULL;
}

void subscribers_drop_lost(mind *self) {
    list_each (each, &self->subscribers, subscriber, in_mind)
        if (!node_has(self->agent.node, each->open.initiator))
            drop(self, each);
}

void subscribers_close_all(mind *self) {
    if (!self->is_silenced)
        subscribers_tell(self);
    list_each (each, &self->subscribers, subscriber, in_mind) {
        if (!self->is_silenced)
            conversation_decline(&self->agent, &each->open, ACL_FAILURE, "unknown-agent", NULL);
        drop(self, each);
    }
    map_free(&self->subscribers_by_conversation);
    map_free(&self->subscribers_by_value);
    map_free(&self->relayed);
}
