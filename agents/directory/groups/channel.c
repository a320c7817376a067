/* What a group does with its mail. */
#include <string.h>

#include "agents/directory/groups/guild.h"

/* Adds the member to those reached, or its members to the path. */
static void visit(guild *self, member *next, reach how) {
    group *inner = how == REACH_DIRECT ? NULL : next->group;
    if (next->last_walk == self->walks)
        return;
    next->last_walk = self->walks;
    if (inner)
        vec_push(&self->path, inner->members.first);
    else
        vec_push(&self->reached, next);
}

/* A speaker that addresses its own group means the others. */
static member *stand_in(member *next, reach how, const member *excepted) {
    member *speaker = how == REACH_SPEAKERS && next->group ? next->group->speaker : NULL;
    return speaker && speaker != excepted && next != excepted ? speaker : next;
}

void group_reach(guild *self, group *from, reach how, const char *except) {
    member *excepted = except ? map_find_named(&self->agents, except) : NULL;
    if (except && !excepted)
        excepted = map_find_named(&self->groups, except);
    self->walks++;
    self->reached.count = 0;
    if (excepted)
        excepted->last_walk = self->walks;
    member *first = stand_in(&from->as_member, how, excepted);
    if (first->group)
        vec_push(&self->path, from->members.first);
    else
        visit(self, first, how);
    while (self->path.count) {
        list_link *at = vec_pop(&self->path);
        if (at->next)
            vec_push(&self->path, at->next);
        visit(self, stand_in(list_item(at, membership, in_group)->member, how, excepted), how);
    }
    self->sent += self->reached.count;
}

const term *group_reached_names(guild *self) {
    term_begin(&self->out);
    term_open_list(&self->out);
    vec_each (each, &self->reached)
        term_add_symbol(&self->out, (*each)->name);
    term_close(&self->out);
    return term_built(&self->out);
}

/* In the groups ontology a brain keeps its refusals to itself. The speaker's are worth hearing. */
static void pass_on(guild *self, group *through, const acl_message *message, reach how) {
    acl_message copy = *message;
    const term *shared = NULL;
    group_reach(self, through, how, message->sender_name);
    vec_each (each, &self->reached) {
        bool is_for_speaker = how == REACH_SPEAKERS && *each == through->speaker;
        copy.ontology = is_for_speaker ? ONTOLOGY_NONE : ONTOLOGY_GROUPS;
        copy.receiver = (*each)->id;
        copy.receiver_name = (*each)->name;
        agent_forward_sharing(&through->agent, &copy, &shared);
    }
}

void group_refer(guild *self, group *asked, const conversation *open, const char *asker) {
    group_reach(self, asked, REACH_SPEAKERS, asker);
    conversation_answer(&asked->agent, open, ACL_PROXY, group_reached_names(self));
}

/* A step must tell a speaker, whose result is the group's, from an only member. */
static void name_speaker(guild *self, group *asked, const conversation *open) {
    term_begin(&self->out);
    term_open(&self->out, "speaker");
    term_add_symbol(&self->out, asked->speaker->name);
    term_close(&self->out);
    conversation_answer(&asked->agent, open, ACL_PROXY, term_built(&self->out));
}

static void refer(guild *self, group *asked, const acl_message *message) {
    conversation open = conversation_of(message);
    bool is_step = !message->written;
    if (message->performative == ACL_CFP) {
        group_reach(self, asked, REACH_ALL, NULL);
        conversation_answer(&asked->agent, &open, ACL_PROXY, group_reached_names(self));
    } else if (is_step && asked->speaker &&
               strcmp(asked->speaker->name, message->sender_name) != 0) {
        name_speaker(self, asked, &open);
    } else {
        group_refer(self, asked, &open, message->sender_name);
    }
    if (is_step && message->performative == ACL_SUBSCRIBE)
        followers_add(self, asked, open, message->sender_name);
}

static bool is_announcement(const term *content) {
    if (!content || content->type != TERM_LIST || content->count != 2 ||
        term_children(content)->type != TERM_LIST)
        return false;
    term_each (name, term_children(content))
        if (!term_is_text(name))
            return false;
    return true;
}

/* The content is (sequence (sequence NAME...) FACT). */
static void announce(guild *self, group *voice, const acl_message *message) {
    conversation open = conversation_of(message);
    if (!is_announcement(message->content)) {
        conversation_not_understood(&voice->agent, message, "it needs receivers and a fact");
    } else if (!voice->speaker || strcmp(voice->speaker->name, message->sender_name) != 0) {
        conversation_decline(&voice->agent, &open, ACL_REFUSE, "not-speaker", NULL);
    } else {
        const term *names = term_children(message->content);
        self->sent += names->count;
        term_each (name, names)
            agent_send(&voice->agent, &(acl_message){ACL_INFORM, .receiver_name = term_text(name),
                                                     .content = term_after(names)});
    }
}

/* What comes back for an announcement is the speaker's to hear. */
static void return_to_speaker(group *voice, const acl_message *reply) {
    acl_message copy = *reply;
    if (!voice->speaker || reply->conversation)
        return;
    copy.receiver = voice->speaker->id;
    agent_forward(&voice->agent, &copy);
}

/* The group has gone since the message was queued. */
static void bounce(guild *self, const acl_message *message) {
    term_begin(&self->out);
    term_add_symbol(&self->out, "unknown-agent");
    acl_message failure = acl_reply(message, ACL_FAILURE, term_built(&self->out));
    failure.sender = message->receiver;
    failure.sender_name = message->receiver_name;
    if (!message->is_reply)
        agent_forward(&self->agent, &failure);
}

void group_take_mail(guild *self, const acl_message *message) {
    group *to = group_find(self, message->receiver_name);
    if (message->performative == ACL_CANCEL)
        followers_cancel(self, message);
    else if (!to)
        bounce(self, message);
    else if (message->is_reply)
        return_to_speaker(to, message);
    else if (message->written && term_slot(message->written, "malformed"))
        conversation_not_understood(&to->agent, message, NULL);
    else if (message->performative == ACL_PROXY)
        announce(self, to, message);
    else if (!conversation_is_opened_by(message))
        pass_on(self, to, message, REACH_ALL);
    else if (message->conversation)
        refer(self, to, message);
    else
        pass_on(self, to, message, REACH_SPEAKERS);
}
