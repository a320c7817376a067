#include "agents/directory/management/clerk.h"

void clerk_inform(clerk *self, const call *asked, const term *value) {
    if (asked->open.conversation)
        conversation_answer(&self->agent, &asked->open, ACL_INFORM, value);
}

void clerk_decline(clerk *self, const call *asked, acl_performative how, const char *exception,
                   const char *detail) {
    conversation_answer(&self->agent, &asked->open, how,
                        exception_build(&self->out, exception, detail, NULL));
}

void clerk_lease(clerk *self, listing *leased, const term *seconds) {
    registry_lease(&self->entries, leased,
                   seconds ? game_time_after(self->now, seconds->real) : GAME_NEVER);
}

void clerk_remove_entry(clerk *self, entry *gone) {
    if (!gone)
        return;
    watchers_before_change(&self->watching, gone);
    watchers_bid_farewell(&self->watching, &self->agent, gone);
    registry_remove(&self->entries, gone);
}

void clerk_remove_service(clerk *self, listing *gone) {
    entry *holder = gone->holder;
    if (holder->is_implied && holder->service_count == 1) {
        clerk_remove_entry(self, holder);
        return;
    }
    watchers_before_service_change(&self->watching, holder, gone, NULL);
    registry_remove_service(&self->entries, gone);
    watchers_after_service_change(&self->watching, &self->agent, holder);
}

/* Finds the caller's entry. False, after an answer, if it may not go on. */
static bool admit(clerk *self, const call *asked, bool must_exist, entry **own) {
    const term *description = asked->arguments[0], *services = term_slot(description, "services");
    *own = registry_find(&self->entries, asked->message->sender_name);
    if (!same_word(description_agent(description), asked->message->sender_name))
        clerk_decline(self, asked, ACL_REFUSE, "unauthorised", NULL);
    else if (services && services->count > MOST_SERVICES)
        clerk_decline(self, asked, ACL_REFUSE, "overloaded", NULL);
    else if (must_exist != (*own != NULL))
        clerk_decline(self, asked, ACL_FAILURE, *own ? "already-registered" : "not-registered",
                      NULL);
    else
        return true;
    return false;
}

void clerk_register(clerk *self, const call *asked) {
    entry *own;
    if (!admit(self, asked, false, &own))
        return;
    own = registry_add(&self->entries, asked->arguments[0]);
    clerk_lease(self, own->own, term_slot(asked->arguments[0], "lease-time"));
    watchers_after_change(&self->watching, &self->agent, own, true);
    clerk_inform(self, asked, NULL);
}

void clerk_deregister(clerk *self, const call *asked) {
    entry *own;
    if (!admit(self, asked, true, &own))
        return;
    clerk_remove_entry(self, own);
    clerk_inform(self, asked, NULL);
}

void clerk_modify(clerk *self, const call *asked) {
    entry *own;
    if (!admit(self, asked, true, &own))
        return;
    watchers_before_change(&self->watching, own);
    bool differs = registry_describe(&self->entries, own, asked->arguments[0]);
    own->is_implied = false;
    clerk_lease(self, own->own, term_slot(asked->arguments[0], "lease-time"));
    watchers_after_change(&self->watching, &self->agent, own, differs);
    clerk_inform(self, asked, NULL);
}

static void search(clerk *self, const call *asked, uint64_t usual_most) {
    const term *most = asked->arguments[1] ? term_slot(asked->arguments[1], "max-results") : NULL;
    registry_search(&self->entries, asked->arguments[0],
                    !most               ? usual_most
                    : most->integer < 0 ? UINT64_MAX
                                        : (uint64_t)most->integer,
                    &self->found);
}

void clerk_search(clerk *self, const call *asked) {
    search(self, asked, 1);
    term_begin(&self->out);
    entries_write(&self->found, &self->out);
    clerk_inform(self, asked, term_built(&self->out));
}

bool clerk_may_watch(clerk *self, const call *asked) {
    bool has_room = watchers_of(&self->watching, asked->open.initiator)->count < MOST_WATCHERS;
    if (!has_room)
        clerk_decline(self, asked, ACL_REFUSE, "overloaded", NULL);
    return has_room;
}

void clerk_subscribe(clerk *self, const call *asked) {
    if (!clerk_may_watch(self, asked))
        return;
    conversation_answer(&self->agent, &asked->open, ACL_AGREE, NULL);
    search(self, asked, UINT64_MAX);
    watchers_greet(&self->watching, &self->agent,
                   watchers_add(&self->watching, asked->open, asked->arguments[0], false),
                   &self->found);
}
