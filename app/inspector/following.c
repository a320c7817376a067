#include "app/inspector/following.h"

#include <string.h>

#include "runtime/node_saving.h"
#include "runtime/node_view.h"

static uint32_t index_of(const following *self, const char *name) {
    uint32_t at = 0;
    while (at < self->count && strcmp(self->npcs[at].name, name) != 0)
        at++;
    return at;
}

game_time following_since(const following *self, const char *name) {
    uint32_t at = index_of(self, name);
    return at < self->count ? self->npcs[at].since : GAME_NEVER;
}

static void note_message(following *self, const acl_message *message) {
    text what = {0};
    text_format(&what, "%s %s ", acl_performative_name(message->performative),
                message->receiver_name);
    if (message->content)
        term_write(message->content, &what);
    history_add_event(self->past, &(event){EVENT_MESSAGE, node_now(self->home),
                                           message->sender_name, what.chars, .why = ""});
    text_free(&what);
}

/* A message is its sender's event, and the rest of the crowd tells of none. */
static void note_mail(void *context) {
    following *self = context;
    for (followed_npc *one = self->npcs; one < self->npcs + self->count; one++) {
        const agent *receiver = node_resident(self->home, one->name);
        uint32_t noted = one->round == node_rounds(self->home) ? one->mail_noted : 0;
        one->round = node_rounds(self->home);
        one->mail_noted = 0;
        for (const acl_message *mail = receiver ? receiver->first_mail : NULL; mail;
             mail = mail->next)
            if (one->mail_noted++ >= noted && index_of(self, mail->sender_name) == self->count)
                note_message(self, mail);
    }
}

static void tell_node(following *self) {
    const char *names[MOST_FOLLOWED];
    for (uint32_t i = 0; i < self->count; i++)
        names[i] = self->npcs[i].name;
    node_follow(self->home, names, self->count);
}

void following_add(following *self, const char *name) {
    if (!node_resident(self->home, name))
        return;
    if (!self->count)
        node_hook(self->home, NODE_SETTLED, note_mail, self);
    uint32_t at = index_of(self, name);
    if (at == self->count) {
        if (at == MOST_FOLLOWED)
            free(self->npcs[--at].name);
        self->npcs[at] = (followed_npc){memory_copy_string(name), .since = node_now(self->home)};
        self->count = at + 1;
    }
    followed_npc latest = self->npcs[at];
    memmove(self->npcs + 1, self->npcs, at * sizeof latest);
    self->npcs[0] = latest;
    tell_node(self);
}

void following_clear(following *self) {
    while (self->count)
        free(self->npcs[--self->count].name);
    node_unhook(self->home, self);
    tell_node(self);
}
