/* What the NPC owes to others: answers to their requests, and news to its subscribers. */
#include "agents/brain/keeping/packing.h"

#include "agents/brain/talk/duties.h"
#include "agents/brain/talk/subscribers.h"
#include "agents/brain/talk/vouchers.h"

static const plain_field duty_fields[] = {
    FIELD(duty, has_started, "has-started"),
    FIELD(duty, requester, "requester"),
    {0},
};

static void pack_pattern(packer *self, const hearsay_pattern *pattern) {
    if (pattern)
        pack_slots(self, "pattern", pattern->relation, pattern->slots);
}

/* NULL unless the belief is still public, and still has the slots that are asked about. */
static hearsay_pattern *unpack_pattern(unpacker *self, const term *from) {
    const term *saved = record_optional_term(from, "pattern");
    const relation *type = hearsay_relation(self->mind, saved);
    if (!type || !type->is_public)
        return NULL;
    hearsay_pattern *pattern = memory_zeroed(1, sizeof *pattern + type->slot_count * sizeof(datum));
    uint32_t given = 0;
    pattern->relation = type;
    unpack_slots(self, saved, type, pattern->slots);
    datums_hold(self->mind->engine, pattern->slots, pattern->slots, type->slot_count);
    for (uint32_t i = 0; i < type->slot_count; i++)
        given += pattern->slots[i].value != NULL;
    if (given == saved->count)
        return pattern;
    hearsay_pattern_free(self->mind, pattern);
    return NULL;
}

static void pack_duty(packer *self, const duty *owed) {
    record_open(self->out, NULL, "duty");
    record_put_conversation(self->out, "in", &owed->open);
    pack_reference(self, "goal", &self->goals, owed->goal);
    pack_fields(self, duty_fields, owed);
    pack_timer(self, "patience", &owed->patience);
    if (!owed->goal) {
        pack_pattern(self, owed->condition);
        record_put_term(self->out, "action", owed->action);
        pack_watch(self, &owed->watch);
    }
    record_close(self->out);
}

/* Every duty has been acknowledged by the end of its turn. */
static void unpack_duty(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    duty *owed = duty_open(owner, record_conversation(self->in, saved, "in"));
    goal *held = unpack_reference(self, saved, "goal", &self->goals);
    list_remove(&owner->unacknowledged, &owed->in_unacknowledged);
    owed->is_acknowledged = true;
    unpack_fields(self, saved, duty_fields, owed);
    if (held && !held->duty) {
        owed->goal = held;
        held->duty = owed;
        unpack_timer(self, saved, "patience", &owed->patience, duty_give_up);
    } else if ((owed->condition = unpack_pattern(self, saved))) {
        owed->action = term_copy(record_term(self->in, saved, "action"));
        owed->watch.type = &request_when_watch;
        unpack_watch(self, saved, &owed->watch, 0);
    } else {
        duty_fail(owner, owed, "refused");
    }
}

static void unpack_subscriber(unpacker *self, const term *saved) {
    conversation open = record_conversation(self->in, saved, "in");
    hearsay_pattern *pattern = unpack_pattern(self, saved);
    if (pattern)
        subscribers_add(self->mind, open, pattern);
    else
        conversation_decline(&self->mind->agent, &open, ACL_FAILURE, "refused", NULL);
}

void pack_debts(packer *self) {
    const mind *owner = self->mind;
    record_writer *out = self->out;
    record_open_list(out, "duties");
    list_each (owed, &owner->duties, duty, in_mind)
        pack_duty(self, owed);
    record_close(out);
    record_open_list(out, "subscribers");
    list_each (each, &owner->subscribers, subscriber, in_mind) {
        record_open(out, NULL, "subscriber");
        record_put_conversation(out, "in", &each->open);
        pack_pattern(self, each->pattern);
        record_close(out);
    }
    record_close(out);
    record_open_list(out, "relayed");
    for (uint32_t i = 0; i < owner->relayed.capacity; i++)
        if (owner->relayed.entries[i].value)
            record_put_bits(out, NULL, owner->relayed.entries[i].hash);
    record_close(out);
    vouchers_save(owner, out);
}

void unpack_debts(unpacker *self, const term *saved) {
    term_each (each, record_list(self->in, saved, "duties"))
        unpack_duty(self, each);
    term_each (each, record_list(self->in, saved, "subscribers"))
        unpack_subscriber(self, each);
    term_each (each, record_list(self->in, saved, "relayed"))
        map_add(&self->mind->relayed, record_bits(self->in, each, NULL), self->mind);
    vouchers_restore(self->mind, self->in, saved);
}
