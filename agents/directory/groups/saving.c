/* The records of the groups. Memberships are kept oldest first, which gives the order both of each
 * group's members and of each member's groups. */
#include "agents/directory/groups/guild.h"
#include "runtime/node_saving.h"

static int by_age(const void *left, const void *right) {
    uint64_t first = (*(membership *const *)left)->age, second = (*(membership *const *)right)->age;
    return COMPARE(first, second);
}

static void save_membership(const membership *held, record_writer *out) {
    const member *who = held->member;
    record_begin(out, "membership");
    record_put_bits(out, "age", held->age);
    record_put_text(out, "group", held->group->agent.name);
    record_put_text(out, who->group ? "inner-group" : "member", who->name);
    record_put_agent(out, "agent", who->id);
    record_put_flag(out, "is-speaker", held->group->speaker == who);
    for (news_kind kind = 0; kind < NEWS_COUNT; kind++)
        record_put_flag(out, news_names[kind], held->hears >> kind & 1);
    record_end(out);
}

static void save_the_rest(guild *self, record_writer *out) {
    const member *each;
    if (self->followers.count)
        map_each (each, &self->groups)
            followers_save(each->group, out);
    if (out->is_kept_up)
        unsaved_restart(&self->unsaved_memberships, self->memberships_made);
    list_each (from, &self->in_line, sender, link) {
        list_each (waiting, &from->letters, letter, link) {
            record_begin(out, "letter");
            record_put_message(out, "message", &waiting->message);
            record_put_flag(out, "is-direct", waiting->is_direct);
            record_end(out);
        }
    }
}

void guild_save(guild *self, record_writer *out) {
    VEC(const membership *) all = {0};
    const membership *held;
    map_each (held, &self->memberships)
        vec_push(&all, held);
    vec_sort(&all, by_age);
    vec_each (each, &all)
        save_membership(*each, out);
    vec_free(&all);
    save_the_rest(self, out);
}

void guild_save_changes(guild *self, record_writer *out) {
    unsaved *changes = &self->unsaved_memberships;
    if (pool_has_stale_mentions(self->agent.pool)) {
        record_forget_all_but(out, NULL);
        guild_save(self, out);
        return;
    }
    record_forget_all_but(out, (const char *[]){"membership", NULL});
    unsaved_forget(changes, "membership", out);
    unsaved_sort(changes);
    vec_each (each, &changes->changed) {
        record_instead(out);
        save_membership(container_of(each->mark, membership, mark), out);
    }
    save_the_rest(self, out);
}

void guild_restore_agents(guild *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "membership") {
        const char *name = record_text(in, *record, "group"), *fault = NULL;
        if (!group_found(self, name, &fault))
            record_fault(in, "the group '%s' cannot be founded again: %s", name, fault);
    }
}

static group *group_named(const guild *self, const char *name) {
    const member *found = map_find_named(&self->groups, name);
    return found ? found->group : NULL;
}

static void restore_membership(guild *self, record_reader *in, const term *saved) {
    group *of = group_named(self, record_text(in, saved, "group"));
    const char *inner_name = record_optional_text(in, saved, "inner-group");
    group *inner = inner_name ? group_named(self, inner_name) : NULL;
    if (inner_name && (!inner || group_is_within(self, of, inner))) {
        record_fault(in, "the group '%s' cannot be within '%s'", inner_name, of->agent.name);
        return;
    }
    member *who = inner ? &inner->as_member
                        : member_for(self, record_text(in, saved, "member"),
                                     record_agent(in, saved, "agent"));
    unsigned hears = 0;
    for (news_kind kind = 0; kind < NEWS_COUNT; kind++)
        hears |= (unsigned)record_flag(in, saved, news_names[kind]) << kind;
    if (!membership_find(self, of, who))
        membership_link(self, of, who, hears);
    if (record_flag(in, saved, "is-speaker"))
        of->speaker = who;
}

void guild_restore(guild *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "membership")
        restore_membership(self, in, *record);
    record_each (record, in, saved, "letter") {
        acl_message message = record_arrived_message(in, *record, "message");
        guild_queue(self, &message, record_flag(in, *record, "is-direct"));
    }
    followers_restore(self, in, saved);
}
