/* guild.h: the agent `groups` and the agents of the groups, which share one pool. Their turns only
 * queue the mail. It is dealt with after the round, on the node's thread, where agents can be
 * added. While a sender has mail in the queue, what it sends straight to other NPCs waits behind.
 */
#ifndef WITS_AGENTS_DIRECTORY_GROUPS_GUILD_H
#define WITS_AGENTS_DIRECTORY_GROUPS_GUILD_H

#include "runtime/base/arena.h"
#include "runtime/base/list.h"
#include "runtime/base/map.h"
#include "runtime/conversation.h"
#include "runtime/node.h"
#include "runtime/unsaved.h"

typedef struct guild guild;
typedef struct group group;

typedef enum { NEWS_JOINED, NEWS_LEFT, NEWS_SPEAKER, NEWS_COUNT } news_kind;
/* The names of the events. */
extern const char *const news_names[NEWS_COUNT];

/* A group, or any other agent that belongs to one. */
typedef struct {
    const char *name;
    agent_id id;
    group *group; /* that it is, if any */
    list memberships;
    uint64_t last_walk;
} member;

typedef struct {
    group *group;
    member *member;
    unsigned hears; /* a bit for each news_kind */
    unsaved_mark mark;
    uint64_t age;
    list_link in_group, in_member, in_audience[NEWS_COUNT];
} membership;

struct group {
    member as_member;
    agent agent;
    guild *guild;
    list members, audiences[NEWS_COUNT]; /* of memberships, oldest first */
    member *speaker;
    list followers;
    bool has_changed; /* since its followers were last told */
};

typedef VEC(member *) member_vec;

typedef struct {
    list_link link;
    bool is_direct;      /* it is for none of the guild's agents */
    acl_message message; /* its terms and names follow */
} letter;

typedef struct {
    const char *name;
    list_link link;
    list letters;
    uint32_t count;
    int64_t bytes; /* of their contents */
    char chars[];
} sender;

struct guild {
    agent agent;
    map groups, agents; /* members, by name */
    map memberships;
    uint64_t memberships_made;
    unsaved unsaved_memberships;
    map kinds; /* names, which no group may take */
    arena store;
    VEC(group *) emptied; /* to end after this round's mail, unless it has filled them again */

    map senders;   /* with letters waiting, by name */
    list in_line;  /* the same, in the order of service */
    bool is_due;   /* its work after this round has been asked for */
    uint64_t sent; /* messages passed on after this round */

    map followers; /* by conversation */
    VEC(group *) changed;

    uint64_t walks;
    VEC(list_link *) path;
    member_vec reached;
    term_builder out;
};

/* guild.c: the agents and their queue. The node frees the guild. */
guild *guild_create(node *home);
/* Makes the group an agent of that name. False if the name is taken. */
bool guild_add_agent(guild *self, group *newcomer, const char *name);
/* Copies it to the end of its sender's queue. */
void guild_queue(guild *self, const acl_message *message, bool is_direct);

/* followers.c */
void followers_add(guild *self, group *of, conversation open, const char *name);
void followers_cancel(guild *self, const acl_message *cancel);
/* Its members or its speaker have changed. */
void followers_note_change(guild *self, group *changed);
/* Before the emptied groups end. */
void followers_tell(guild *self);
void followers_save(const group *of, record_writer *out);
void followers_restore(guild *self, record_reader *in, const record_set *saved);

/* saving.c */
void guild_save(guild *self, record_writer *out);
void guild_save_changes(guild *self, record_writer *out);
void guild_restore_agents(guild *self, record_reader *in, const record_set *saved);
void guild_restore(guild *self, record_reader *in, const record_set *saved);

/* names.c */
void guild_reserve_kind(guild *self, const char *kind);
/* Why no new group may have that name, or NULL. */
const char *group_name_fault(const guild *self, const char *name);

/* membership.c. A group with no members counts as none. */
group *group_find(const guild *self, const char *name);
/* An empty group that the caller must give a member, or NULL with `fault` set. */
group *group_found(guild *self, const char *name, const char **fault);
/* The agent's record, which lasts while it belongs to a group. The caller must see to that. */
member *member_for(guild *self, const char *name, agent_id id);
/* NULL unless it is a direct member. Either may be NULL. */
membership *membership_find(const guild *self, const group *of, const member *who);
void membership_begin(guild *self, group *of, member *who, unsigned hears);
/* The same, with no news of it. */
void membership_link(guild *self, group *of, member *who, unsigned hears);
/* A group that this leaves empty leaves its own groups. */
void membership_end(guild *self, membership *ending);
/* `speaker` is a direct member, or NULL. */
void group_set_speaker(guild *self, group *of, member *speaker);
/* Whether `inner` is `outer`, or within it at any depth. */
bool group_is_within(guild *self, group *inner, const group *outer);
void groups_end_emptied(guild *self);

typedef enum {
    REACH_DIRECT,   /* its own members, groups among them */
    REACH_ALL,      /* every agent in it, at any depth */
    REACH_SPEAKERS, /* the same, but a group's speaker stands for all in that group */
} reach;

/* channel.c. Lists them in guild.reached, once each, leaving out the member named `except`, which
 * may be NULL. */
void group_reach(guild *self, group *from, reach how, const char *except);
/* The list of their names. */
const term *group_reached_names(guild *self);
/* Tells the agent of that name whom to address in the group's place. */
void group_refer(guild *self, group *asked, const conversation *open, const char *asker);
/* Deals with a message to a group. */
void group_take_mail(guild *self, const acl_message *message);

/* requests.c: deals with a message to `groups`. */
void requests_take(guild *self, const acl_message *message);

#endif
