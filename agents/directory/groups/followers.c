/* Those who subscribe to a group. Each is told again whom to address when that may have changed. */
#include "agents/directory/groups/guild.h"

typedef struct {
    conversation open;
    group *of;
    list_link link;
    char name[];
} follower;

void followers_add(guild *self, group *of, conversation open, const char *name) {
    size_t size = strlen(name) + 1;
    follower *added = memory_zeroed(1, sizeof *added + size);
    added->open = open;
    added->of = of;
    memcpy(added->name, name, size);
    list_append(&of->followers, &added->link);
    map_add(&self->followers, conversation_hash(&open), added);
}

static void drop(guild *self, follower *dropped) {
    list_remove(&dropped->of->followers, &dropped->link);
    map_remove(&self->followers, conversation_hash(&dropped->open), dropped);
    free(dropped);
}

void followers_cancel(guild *self, const acl_message *cancel) {
    conversation wanted = conversation_of(cancel);
    follower *found;
    map_each_match (found, &self->followers, conversation_hash(&wanted))
        if (conversation_has(&found->open, cancel))
            break;
    if (found)
        drop(self, found);
}

static void mark(guild *self, group *changed) {
    if (!changed->has_changed)
        vec_push(&self->changed, changed);
    changed->has_changed = true;
}

void followers_note_change(guild *self, group *changed) {
    uint32_t next = self->changed.count;
    if (self->followers.count)
        mark(self, changed);
    for (; next < self->changed.count; next++)
        list_each (held, &self->changed.items[next]->as_member.memberships, membership, in_member)
            mark(self, held->group);
}

static void bring_up_to_date(guild *self, follower *each) {
    group *of = each->of;
    if (!node_has(self->agent.node, each->open.initiator)) {
        drop(self, each);
    } else if (of->members.first) {
        group_refer(self, of, &each->open, each->name);
    } else {
        conversation_decline(&of->agent, &each->open, ACL_FAILURE, "unknown-agent", NULL);
        drop(self, each);
    }
}

void followers_tell(guild *self) {
    vec_each (changed, &self->changed) {
        (*changed)->has_changed = false;
        list_each (each, &(*changed)->followers, follower, link)
            bring_up_to_date(self, each);
    }
    self->changed.count = 0;
}

void followers_save(const group *of, record_writer *out) {
    list_each (each, &of->followers, follower, link) {
        record_begin(out, "follower");
        record_put_text(out, "group", of->agent.name);
        record_put_text(out, "name", each->name);
        record_put_conversation(out, "in", &each->open);
        record_end(out);
    }
}

void followers_restore(guild *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "follower") {
        group *of = group_find(self, record_text(in, *record, "group"));
        if (of)
            followers_add(self, of, record_conversation(in, *record, "in"),
                          record_text(in, *record, "name"));
    }
}
