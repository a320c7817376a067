/* The DF. Beside FIPA's functions it has those of the steps, which deal in one service at a time,
 * so that a brain need not remember what it has offered. */
#include "agents/directory/management/clerk.h"

static entry *imply_entry(clerk *self, const char *name) {
    term_begin(&self->out);
    description_open(&self->out, "df-agent-description", name);
    term_close(&self->out);
    entry *added = registry_add(&self->entries, term_built(&self->out));
    added->is_implied = true;
    return added;
}

static void offer(clerk *self, const call *asked) {
    const term *description = asked->arguments[0];
    entry *own = registry_find(&self->entries, asked->message->sender_name);
    listing *offered = own ? entry_service_named(own, term_slot(description, "name")) : NULL;
    if (own && !offered && own->service_count >= MOST_SERVICES) {
        clerk_decline(self, asked, ACL_REFUSE, "overloaded", NULL);
        return;
    }
    if (!offered || !term_equal(offered->frame, description)) {
        bool is_known = own != NULL;
        if (is_known)
            watchers_before_service_change(&self->watching, own, offered, description);
        else
            own = imply_entry(self, asked->message->sender_name);
        if (offered)
            registry_remove_service(&self->entries, offered);
        offered = registry_add_service(&self->entries, own, description);
        if (is_known)
            watchers_after_service_change(&self->watching, &self->agent, own);
        else
            watchers_after_change(&self->watching, &self->agent, own, true);
    }
    clerk_lease(self, offered, asked->arguments[1]);
    clerk_inform(self, asked, NULL);
}

static void withdraw(clerk *self, const call *asked) {
    const entry *own = registry_find(&self->entries, asked->message->sender_name);
    listing *offered = own ? entry_service_named(own, asked->arguments[0]) : NULL;
    if (offered)
        clerk_remove_service(self, offered);
    clerk_inform(self, asked, NULL);
}

static void providers(clerk *self, const call *asked) {
    registry_search(&self->entries, asked->arguments[0], UINT64_MAX, &self->found);
    term_begin(&self->out);
    term_open_list(&self->out);
    vec_each (each, &self->found)
        term_add_symbol(&self->out, (*each)->name);
    term_close(&self->out);
    clerk_inform(self, asked, term_built(&self->out));
}

static bool is_watching(const clerk *self, const call *asked) {
    list_each (filed, &watchers_of(&self->watching, asked->open.initiator)->cards, card, link) {
        const watcher *held = filed->owner;
        if (held->service && term_equal(held->wanted, asked->arguments[0]))
            return true;
    }
    return false;
}

static void watch_providers(clerk *self, const call *asked) {
    const term *wanted = asked->arguments[0];
    if (!term_slot(term_children(term_slot(wanted, "services")), "type")) {
        conversation_answer(
            &self->agent, &asked->open, ACL_REFUSE,
            exception_build(&self->out, "missing-parameter", "service-description", "type"));
        return;
    }
    if (!is_watching(self, asked)) {
        if (!clerk_may_watch(self, asked))
            return;
        registry_search(&self->entries, wanted, UINT64_MAX, &self->found);
        watchers_greet(&self->watching, &self->agent,
                       watchers_add(&self->watching, asked->open, wanted, true), &self->found);
    }
    clerk_inform(self, asked, NULL);
}

static void unwatch_providers(clerk *self, const call *asked) {
    list_each (filed, &watchers_of(&self->watching, asked->open.initiator)->cards, card, link) {
        watcher *held = filed->owner;
        if (template_fits(asked->arguments[0], held->service))
            watchers_remove(&self->watching, held);
    }
    clerk_inform(self, asked, NULL);
}

static const function functions[] = {
    {"register", clerk_register, 1, {ARGUMENT_DF_ENTRY}},
    {"deregister", clerk_deregister, 1, {ARGUMENT_DF_ENTRY}},
    {"modify", clerk_modify, 1, {ARGUMENT_DF_ENTRY}},
    {"search", clerk_search, 1, {ARGUMENT_DF_TEMPLATE, ARGUMENT_CONSTRAINTS}},
    {"offer", offer, 1, {ARGUMENT_SERVICE, ARGUMENT_LEASE}},
    {"withdraw", withdraw, 1, {ARGUMENT_SERVICE_NAME}},
    {"providers", providers, 1, {ARGUMENT_SERVICE_TEMPLATE}},
    {"watch-providers", watch_providers, 1, {ARGUMENT_SERVICE_TEMPLATE}},
    {"unwatch-providers", unwatch_providers, 1, {ARGUMENT_SERVICE_NAME}},
    {0},
};

const office df_office = {SERVICE_DF, functions, .size = sizeof(clerk)};
