/* The functions of the groups ontology. Each is (FUNCTION :group NAME ...). */
#include <string.h>

#include "agents/directory/groups/guild.h"
#include "runtime/services.h"

typedef struct {
    const acl_message *message;
    const char *name, *as; /* of the group; of the group that the caller acts for, or NULL */
    group *group;          /* NULL if there is none of that name */
    member *caller;        /* NULL if it belongs to no group */
    unsigned hears;
    bool is_deep;
    const term *result;
} request;

/* Each returns why it refuses, or NULL. */
typedef const char *group_function(guild *self, request *asked);

/* A group is moved by its speaker, or, while it has none, by any of its own members. */
static const char *find_mover(guild *self, const request *asked, group **moved) {
    *moved = group_find(self, asked->as);
    if (!*moved || !membership_find(self, *moved, asked->caller))
        return "not-member";
    return (*moved)->speaker && (*moved)->speaker != asked->caller ? "not-speaker" : NULL;
}

static const char *join(guild *self, request *asked) {
    group *inner = NULL, *target = asked->group;
    const char *fault = asked->as ? find_mover(self, asked, &inner) : NULL;
    if (fault || (!target && !(target = group_found(self, asked->name, &fault))))
        return fault;
    if (inner && group_is_within(self, target, inner))
        return "cycle";
    member *who = inner ? &inner->as_member
                        : member_for(self, asked->message->sender_name, asked->message->sender);
    if (!membership_find(self, target, who))
        membership_begin(self, target, who, inner ? 0 : asked->hears);
    return NULL;
}

static const char *leave(guild *self, request *asked) {
    group *inner = NULL;
    const char *fault = asked->as ? find_mover(self, asked, &inner) : NULL;
    if (fault)
        return fault;
    membership *held =
        membership_find(self, asked->group, inner ? &inner->as_member : asked->caller);
    if (held)
        membership_end(self, held);
    return NULL;
}

static const char *members_of(guild *self, request *asked) {
    self->reached.count = 0;
    if (asked->group)
        group_reach(self, asked->group, asked->is_deep ? REACH_ALL : REACH_DIRECT, NULL);
    asked->result = group_reached_names(self);
    return NULL;
}

static const char *speak_for(guild *self, request *asked) {
    if (!asked->group || !membership_find(self, asked->group, asked->caller))
        return "not-member";
    if (!asked->group->speaker)
        group_set_speaker(self, asked->group, asked->caller);
    return asked->group->speaker == asked->caller ? NULL : "has-speaker";
}

static const char *step_down(guild *self, request *asked) {
    if (asked->group && asked->caller && asked->group->speaker == asked->caller)
        group_set_speaker(self, asked->group, NULL);
    return NULL;
}

static const char *speaker_of(guild *self, request *asked) {
    const member *speaker = asked->group ? asked->group->speaker : NULL;
    term_begin(&self->out);
    term_add_symbol(&self->out, speaker ? speaker->name : "FALSE");
    asked->result = term_built(&self->out);
    return NULL;
}

enum { TAKES_AS = 1, TAKES_HEARS = 2, TAKES_DEEP = 4 };

typedef struct {
    const char *name;
    group_function *perform;
    unsigned takes;
} function_row;

static const function_row functions[] = {
    {"join", join, TAKES_AS | TAKES_HEARS},
    {"leave", leave, TAKES_AS},
    {"members-of", members_of, TAKES_DEEP},
    {"speak-for", speak_for, 0},
    {"step-down", step_down, 0},
    {"speaker-of", speaker_of, 0},
};

static bool read_name(const term *given, const char **name) {
    *name = term_text(given);
    return term_is_text(given);
}

static bool read_events(const term *given, unsigned *hears) {
    term_each (named, given) {
        news_kind kind = 0;
        while (kind < NEWS_COUNT && !term_is(named, news_names[kind]))
            kind++;
        if (kind == NEWS_COUNT)
            return false;
        *hears |= 1U << kind;
    }
    return given->type == TERM_LIST || (given->type == TERM_COMPOUND && term_is(given, "set"));
}

static bool read_parameter(const term *slot, unsigned takes, request *asked) {
    const char *name = slot->type == TERM_SLOT ? term_text(slot) : "";
    const term *value = term_children(slot);
    if (strcmp(name, "group") == 0)
        return read_name(value, &asked->name);
    if (strcmp(name, "as") == 0 && (takes & TAKES_AS))
        return read_name(value, &asked->as);
    if (strcmp(name, "hears") == 0 && (takes & TAKES_HEARS))
        return read_events(value, &asked->hears);
    if (strcmp(name, "deep") != 0 || !(takes & TAKES_DEEP))
        return false;
    asked->is_deep = term_is(value, "TRUE") || term_is(value, "true");
    return asked->is_deep || term_is(value, "FALSE") || term_is(value, "false");
}

static void perform(guild *self, const function_row *called, const acl_message *message) {
    conversation open = conversation_of(message);
    request asked = {message, .caller = map_find_named(&self->agents, message->sender_name)};
    term_each (slot, message->content) {
        if (!read_parameter(slot, called->takes, &asked)) {
            conversation_decline(&self->agent, &open, ACL_REFUSE, "unexpected-argument",
                                 term_text(slot));
            return;
        }
    }
    if (!asked.name) {
        conversation_decline(&self->agent, &open, ACL_REFUSE, "missing-argument", "group");
        return;
    }
    asked.group = group_find(self, asked.name);
    const char *fault = called->perform(self, &asked);
    if (fault)
        conversation_decline(&self->agent, &open, ACL_REFUSE, fault, NULL);
    else if (open.conversation)
        conversation_answer(&self->agent, &open, ACL_INFORM, asked.result);
}

static void take_request(guild *self, const acl_message *message) {
    conversation open = conversation_of(message);
    for (size_t i = 0; i < count_of(functions); i++) {
        if (term_is(message->content, functions[i].name)) {
            perform(self, &functions[i], message);
            return;
        }
    }
    conversation_decline(&self->agent, &open, ACL_REFUSE, "unsupported-function",
                         term_text(message->content));
}

static void forget(guild *self, const char *name) {
    const member *gone = map_find_named(&self->agents, name);
    if (gone)
        list_each (held, &gone->memberships, membership, in_member)
            membership_end(self, held);
}

void requests_take(guild *self, const acl_message *message) {
    bool is_ours = message->ontology == ONTOLOGY_GROUPS && message->content;
    if (message->is_reply || message->performative == ACL_CANCEL)
        return;
    if (is_ours && message->performative == ACL_REQUEST)
        take_request(self, message);
    else if (is_ours && message->performative == ACL_INFORM &&
             term_is(message->content, SERVICE_ENDED))
        forget(self, message->sender_name);
    else
        conversation_not_understood(&self->agent, message,
                                    "it takes only requests in the groups ontology");
}
