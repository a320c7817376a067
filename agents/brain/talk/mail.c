#include "agents/brain/talk/mail.h"

#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/hearsay.h"
#include "agents/brain/mind/holdings.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/duties.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/overlay.h"
#include "agents/brain/talk/showing.h"
#include "agents/brain/talk/subscribers.h"
#include "agents/brain/talk/vouchers.h"
#include "runtime/b2b.h"

const term *removed_by(const term *content) {
    bool is_removal =
        term_is(content, B2B_REMOVE) && content->type == TERM_COMPOUND && content->count == 1;
    return is_removal && term_children(content)->type != TERM_SLOT ? term_children(content) : NULL;
}

static void take_percept(mind *self, const term *percept, bool is_assumed) {
    const term *removed = removed_by(percept), *first = term_children(percept);
    bool replaces_all =
        term_is(percept, B2B_REPLACE_ALL) && percept->count && first->type == TERM_SYMBOL;
    const relation *type =
        (is_assumed ? hearsay_any_relation : hearsay_relation)(self, replaces_all ? first
                                                                     : removed    ? removed
                                                                                  : percept);
    if (!type)
        return;
    beliefs_shelf(self, type)->is_reported |=
        !is_assumed && self->source.value == self->shop->body_symbol.value;
    bool fits = replaces_all
                    ? hearsay_replace_all(self, type, term_after(first), term_after(percept))
                : removed ? hearsay_disbelieve(self, type, removed, HEARSAY_LENIENT)
                          : hearsay_believe(self, type, percept, HEARSAY_LENIENT);
    if (!voice_report_halt(self, (source_place){0}) && !fits)
        voice_notice(self, (source_place){0},
                     "a percept '%s' was dropped: its slots do not fit what is declared",
                     type->name);
}

static void take_from_servant(mind *self, const acl_message *message) {
    bool is_body = message->ontology == ONTOLOGY_B2B;
    if (is_body && message->performative == ACL_REQUEST && term_is(message->content, B2B_DESPAWN))
        self->farewell = HALT_END;
    else if (is_body && message->performative == ACL_REQUEST &&
             term_is(message->content, B2B_DETAIL))
        showing_set_level(self, message->content);
    else if (is_body && message->performative != ACL_INFORM)
        overlay_take(self, message);
    if (message->performative != ACL_INFORM || !message->content)
        return;
    self->source =
        is_body ? self->shop->body_symbol : datum_symbol(self->engine, message->sender_name);
    bool is_list = message->content->type == TERM_LIST;
    if (!is_list && !term_is(message->content, B2B_ASSUMED))
        take_percept(self, message->content, false);
    else
        term_each (percept, message->content)
            take_percept(self, percept, !is_list);
    mail_forget_source(self);
}

static bool is_from_servant(const mind *self, const acl_message *message) {
    if (message->ontology == ONTOLOGY_B2B)
        return agent_id_equal(message->sender, self->body) ||
               (!node_has(self->agent.node, self->body) &&
                b2b_is_body_of(message->sender_name, self->agent.name));
    for (service each = 0; message->ontology != ONTOLOGY_NONE && each < SERVICE_COUNT; each++)
        if (strcmp(message->sender_name, service_name(each)) == 0)
            return true;
    return false;
}

/* What a group passes on is never turned down, or one tell could flood its sender. */
static bool is_through_group(const mind *self, const acl_message *message) {
    return message->ontology == ONTOLOGY_GROUPS && !message->conversation &&
           !is_from_servant(self, message);
}

void mail_decline(mind *self, const acl_message *message, acl_performative how,
                  const char *reason) {
    conversation open = conversation_of(message);
    if (is_through_group(self, message)) {
        if (how == ACL_NOT_UNDERSTOOD || strcmp(reason, "overloaded") == 0)
            voice_notice(self, (source_place){0},
                         "a message from %s through a group was dropped: %s", message->sender_name,
                         reason);
        return;
    }
    if (how == ACL_NOT_UNDERSTOOD)
        conversation_not_understood(&self->agent, message, reason);
    else
        conversation_decline(&self->agent, &open, how, reason, NULL);
}

void mail_return(mind *self, const acl_message *unread) {
    if (!unread->is_reply && unread->performative != ACL_CANCEL && !is_from_servant(self, unread))
        mail_decline(self, unread, ACL_FAILURE, "unknown-agent");
}

void mail_use_source(mind *self, const relation *type, const acl_message *message) {
    self->source =
        type->is_dated ? datum_symbol(self->engine, message->sender_name) : DATUM_UNBOUND;
}

void mail_note_undelivered(mind *self, const acl_message *message) {
    const relation *type = self->program->undelivered;
    if (!reply_declines(message) || is_through_group(self, message))
        return;
    datum reason = reply_reason(self, message);
    const term *cause = message->content && message->content->type == TERM_COMPOUND
                            ? term_child(message->content, 0)
                            : NULL;
    voice_notice(self, (source_place){0}, "a message to %s was not delivered: %s%s%s",
                 message->sender_name, datum_is_text(reason) ? datum_text(reason) : "failure",
                 cause ? ", because " : "", cause ? term_text(cause) : "");
    if (message->performative == ACL_NOT_UNDERSTOOD)
        raise_acl_message(self, message);
    if (!type || reason.type == MULTIFIELD)
        return;
    fact *draft = beliefs_draft(self, type);
    fact_slots(draft)[0] = datum_symbol(self->engine, message->sender_name);
    fact_slots(draft)[1] = reason;
    beliefs_add(self, type, draft);
}

static bool take_cancel(mind *self, const acl_message *message) {
    conversation open = conversation_of(message);
    if (duties_cancel(self, message) || subscribers_cancel(self, message))
        conversation_answer(&self->agent, &open, ACL_INFORM, NULL);
    return message->conversation != 0;
}

/* A bidder keeps nothing, so has nothing to forget. */
static bool take_rejection(mind *self, const acl_message *message) {
    (void)self;
    return message->conversation != 0;
}

static mail_handler *const handlers[ACL_PERFORMATIVE_COUNT] = {
    [ACL_INFORM] = take_inform,           [ACL_CONFIRM] = take_inform,
    [ACL_DISCONFIRM] = take_inform,       [ACL_REQUEST] = take_request,
    [ACL_ACCEPT_PROPOSAL] = take_request, [ACL_REQUEST_WHEN] = take_request_when,
    [ACL_PROPOSE] = take_proposal,        [ACL_QUERY_IF] = take_question,
    [ACL_QUERY_REF] = take_question,      [ACL_SUBSCRIBE] = take_subscription,
    [ACL_CFP] = take_call_for_bids,       [ACL_REJECT_PROPOSAL] = take_rejection,
    [ACL_CANCEL] = take_cancel,
};

/* To another NPC, what is not declared looks the same as what is not public. */
static void take_unhandled(mind *self, const acl_message *message) {
    bool is_malformed = message->written && term_slot(message->written, "malformed");
    if (!message->written)
        mail_refuse(self, message, "refused");
    else if (is_malformed || !raise_acl_message(self, message))
        mail_decline(self, message, ACL_NOT_UNDERSTOOD,
                     "nothing here handles such a message, and no rule mentions acl-message");
}

static RARELY_CALLED bool may_be_kept(const acl_message *message) {
    acl_performative act = message->performative;
    return act != ACL_CANCEL && act != ACL_REJECT_PROPOSAL && act != ACL_DISCONFIRM &&
           act != ACL_QUERY_IF && act != ACL_QUERY_REF && !removed_by(message->content);
}

void mail_take(mind *self, const acl_message *message) {
    mail_handler *handler = handlers[message->performative];
    if (message->is_reply && message->conversation)
        errands_take_reply(self, message);
    else if (message->is_reply)
        mail_note_undelivered(self, message);
    else if (is_from_servant(self, message))
        take_from_servant(self, message);
    else if (!holdings_admit(self, message->content) && may_be_kept(message))
        mail_refuse(self, message, "overloaded");
    else if (!handler || !handler(self, message))
        take_unhandled(self, message);
}

void mail_expect_losses(mind *self) {
    if (!self->errands.first && !self->duties.first && !self->subscribers.first)
        return;
    errands_fix_ids(self);
    self->has_losses = true;
    agent_continue(&self->agent);
}

void mail_count_losses(mind *self) {
    self->has_losses = false;
    subscribers_drop_lost(self);
    duties_drop_lost(self);
    errands_fail_lost(self);
}

void mail_end_turn(mind *self) {
    if (self->unacknowledged.first)
        duties_acknowledge(self);
    if (self->has_unshown)
        showing_report(self);
    if (self->is_watched)
        overlay_report(self);
}

void mail_close(mind *self) {
    errands_close_all(self);
    duties_close_all(self);
    subscribers_close_all(self);
    vouchers_free(self);
}
