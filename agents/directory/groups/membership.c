/* Who belongs to which group, and the news of it. */
#include <string.h>

#include "agents/directory/groups/guild.h"

const char *const news_names[NEWS_COUNT] = {
    [NEWS_JOINED] = "member-joined",
    [NEWS_LEFT] = "member-left",
    [NEWS_SPEAKER] = "speaker-changed",
};

group *group_find(const guild *self, const char *name) {
    const member *found = map_find_named(&self->groups, name);
    return found && found->group->members.first ? found->group : NULL;
}

group *group_found(guild *self, const char *name, const char **fault) {
    const member *emptied = map_find_named(&self->groups, name);
    if (emptied)
        return emptied->group;
    bool has_room = self->groups.count < node_settings(self->agent.node)->quotas.npcs;
    if ((*fault = has_room ? group_name_fault(self, name) : "overloaded"))
        return NULL;
    group *made = memory_new(group);
    if (!guild_add_agent(self, made, name)) {
        free(made);
        *fault = "name-taken";
        return NULL;
    }
    made->guild = self;
    made->as_member = (member){made->agent.name, made->agent.id, .group = made};
    map_add_named(&self->groups, &made->as_member);
    return made;
}

member *member_for(guild *self, const char *name, agent_id id) {
    member *found = map_find_named(&self->agents, name);
    if (found)
        return found;
    size_t size = strlen(name) + 1;
    found = memory_alloc(sizeof *found + size);
    *found = (member){memcpy(found + 1, name, size), .id = id};
    map_add_named(&self->agents, found);
    return found;
}

static uint64_t membership_hash(const group *of, const member *who) {
    return hash_mix(hash_mix(0, (uintptr_t)of), (uintptr_t)who);
}

membership *membership_find(const guild *self, const group *of, const member *who) {
    membership *found;
    map_each_match (found, &self->memberships, membership_hash(of, who))
        if (found->group == of && found->member == who)
            break;
    return found;
}

/* Only to those whose rules mention the event, or a crowd would cost its square to gather. */
static void spread_news(guild *self, const group *of, news_kind kind, const char *about) {
    term_builder *out = &self->out;
    term_begin(out);
    term_open(out, news_names[kind]);
    term_key(out, "group");
    term_add_symbol(out, of->agent.name);
    term_key(out, "name");
    term_add_symbol(out, about);
    term_close(out);
    for (list_link *at = of->audiences[kind].first; at; at = at->next, self->sent++) {
        const membership *hearer = list_item(at - kind, membership, in_audience);
        agent_send(&self->agent,
                   &(acl_message){ACL_INFORM, ONTOLOGY_GROUPS, .receiver = hearer->member->id,
                                  .content = term_built(out)});
    }
}

static void note_change(guild *self, membership *changed) {
    if (changed)
        unsaved_note(&self->unsaved_memberships, changed->age, &changed->mark);
}

void group_set_speaker(guild *self, group *of, member *speaker) {
    note_change(self, membership_find(self, of, of->speaker));
    note_change(self, membership_find(self, of, speaker));
    of->speaker = speaker;
    followers_note_change(self, of);
    spread_news(self, of, NEWS_SPEAKER, speaker ? speaker->name : "nil");
}

void membership_begin(guild *self, group *of, member *who, unsigned hears) {
    spread_news(self, of, NEWS_JOINED, who->name);
    membership_link(self, of, who, hears);
    followers_note_change(self, of);
}

void membership_link(guild *self, group *of, member *who, unsigned hears) {
    membership *made = memory_new(membership);
    *made = (membership){of, who, .hears = hears, .age = ++self->memberships_made};
    list_append(&of->members, &made->in_group);
    list_append(&who->memberships, &made->in_member);
    for (news_kind kind = 0; kind < NEWS_COUNT; kind++)
        if (hears >> kind & 1)
            list_append(&of->audiences[kind], &made->in_audience[kind]);
    map_add(&self->memberships, membership_hash(of, who), made);
    note_change(self, made);
}

static void unlink_member(guild *self, membership *ending) {
    group *of = ending->group;
    member *who = ending->member;
    list_remove(&of->members, &ending->in_group);
    list_remove(&who->memberships, &ending->in_member);
    for (news_kind kind = 0; kind < NEWS_COUNT; kind++)
        if (ending->hears >> kind & 1)
            list_remove(&of->audiences[kind], &ending->in_audience[kind]);
    map_remove(&self->memberships, membership_hash(of, who), ending);
    unsaved_strike(&self->unsaved_memberships, ending->age, &ending->mark);
    free(ending);
    followers_note_change(self, of);
    spread_news(self, of, NEWS_LEFT, who->name);
    if (of->speaker == who)
        group_set_speaker(self, of, NULL);
    if (!of->members.first)
        vec_push(&self->emptied, of);
}

void membership_end(guild *self, membership *ending) {
    member *who = ending->member;
    uint32_t next = self->emptied.count;
    unlink_member(self, ending);
    for (; next < self->emptied.count; next++)
        list_each (outer, &self->emptied.items[next]->as_member.memberships, membership, in_member)
            unlink_member(self, outer);
    if (who->group || who->memberships.first)
        return;
    map_remove_named(&self->agents, who);
    free(who);
}

bool group_is_within(guild *self, group *inner, const group *outer) {
    member_vec *unvisited = &self->reached;
    self->walks++;
    unvisited->count = 0;
    vec_push(unvisited, &inner->as_member);
    while (unvisited->count) {
        const member *next = vec_pop(unvisited);
        if (next->group == outer)
            return true;
        list_each (held, &next->memberships, membership, in_member) {
            member *around = &held->group->as_member;
            if (around->last_walk != self->walks)
                vec_push(unvisited, around);
            around->last_walk = self->walks;
        }
    }
    return false;
}

void groups_end_emptied(guild *self) {
    vec_each (each, &self->emptied) {
        if ((*each)->members.first)
            continue;
        map_remove_named(&self->groups, &(*each)->as_member);
        agent_end(&(*each)->agent);
    }
    self->emptied.count = 0;
}
