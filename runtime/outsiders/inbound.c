/* What an outsider says. Its sender is always the address that the server vouches for. */

#include "runtime/content.h"
#include "runtime/fipa/dates.h"
#include "runtime/outsiders/state.h"
#include "runtime/services.h"

enum { MOST_RECEIVERS = 100 };

typedef struct {
    outsider *who;
    gate *through;
    letter letter;
    slice key;
    arena store;
    term_builder labels, given, content, written;
} arrival;

static slice first_given(slice one, slice other) {
    return one.length ? one : other;
}

/* FIPA writes an agent as NAME@PLATFORM, and there is only this platform. */
static const char *local_name(arrival *mail, const fipa_agent *named) {
    if (!named || !named->name.length)
        return mail->through->npc;
    char *name = arena_string(&mail->store, named->name.chars, named->name.length);
    for (char *at = name; *at; at++)
        *at = ascii_lower(*at);
    if (mail->through->npc && strcmp(name, mail->through->account.chars) == 0)
        return mail->through->npc;
    name[strcspn(name, "@")] = '\0';
    return name;
}

/* SPADE's make_reply keeps the metadata, so there the sender and receiver are the wrong way round.
 */
static const fipa_agent *receivers_of(const arrival *mail) {
    const fipa_message *message = &mail->letter.message;
    bool is_mirrored = mail->letter.form == LETTER_SPADE && message->receivers &&
                       slice_is(message->receivers->name, mail->who->agent.name);
    return is_mirrored ? message->sender : message->receivers;
}

static service service_called(const char *name) {
    service each = 0;
    while (each < SERVICE_COUNT && strcmp(name, service_name(each)) != 0)
        each++;
    return each;
}

/* Bodies, and the platform's other helpers, have a dot in their names. */
static bool is_private(const char *name) {
    return strchr(name, '.');
}

static void add_labels(const fipa_message *message, term_builder *out) {
    for (fipa_label each = 0; each < FIPA_LABEL_COUNT; each++)
        written_add(out, fipa_label_name(each), message->labels[each]);
}

/* An exchange that is not filed yet. */
static exchange draft_exchange(arrival *mail, const char *party) {
    term_builder *out = &mail->labels;
    term_begin(out);
    term_open(out, "labels");
    written_add(out, "party", slice_of(party));
    written_add(out, "address", slice_of_text(&mail->who->address));
    written_add(out, "thread", mail->letter.thread);
    written_add(out, "key", mail->key);
    add_labels(&mail->letter.message, out);
    term_close(out);
    return (exchange){
        .is_theirs = true, .route = mail->who->route, .labels = (term *)term_built(out)};
}

/* Two agents that decline each other's answers would never stop. */
static void decline(arrival *mail, const char *party, acl_performative how, const char *reason,
                    const char *detail) {
    acl_performative act = mail->letter.message.performative;
    if (act == ACL_NOT_UNDERSTOOD || act == ACL_FAILURE || act == ACL_REFUSE)
        return;
    exchange unfiled = draft_exchange(mail, party ? party : mail->who->owner->def.node);
    outbound_decline(mail->who, &unfiled, how, reason, detail);
}

static acl_message interpret(arrival *mail, const fipa_message *said, bool is_reply) {
    term_builder *out = &mail->given;
    text date = {0};
    term_begin(out);
    term_open(out, "written");
    written_add(out, "content", said->content.chars ? said->content : slice_of(""));
    add_labels(said, out);
    if (!said->labels[FIPA_CONVERSATION_ID].chars)
        written_add(out, "conversation-id", mail->letter.thread);
    if (said->reply_to)
        written_add(out, "reply-to", said->reply_to->name);
    if (said->has_reply_by) {
        fipa_write_date(said->reply_by, &date);
        written_add(out, "reply-by", slice_of_text(&date));
    }
    term_close(out);
    text_free(&date);
    acl_message message = {said->performative, .is_reply = is_reply};
    term_begin(&mail->written);
    written_interpret(&message, term_built(out), &mail->content, &mail->written);
    return message;
}

/* An answer may be a bare value: one term of SL, or else text. */
static const term *read_bare_value(arrival *mail, slice value) {
    text wrapped = {0}, ignored = {0};
    text_add(&wrapped, "(");
    text_add_bytes(&wrapped, value.chars, value.length);
    text_add(&wrapped, ")");
    if (slice_begins(value, "(") || !content_read(LANGUAGE_SL, ACL_INFORM, false, wrapped.chars,
                                                  wrapped.length, &mail->content, &ignored)) {
        term_begin(&mail->content);
        term_add_text(&mail->content, TERM_STRING, value.chars, value.length);
    }
    text_free(&wrapped);
    text_free(&ignored);
    return term_built(&mail->content);
}

/* An NPC that asks expects a sequence of facts. */
static const term *as_sequence(const term *answer, term_builder *out) {
    if (answer->type == TERM_LIST)
        return answer;
    term_begin(out);
    term_open_list(out);
    if (term_is(answer, "set"))
        term_each (fact, answer)
            term_add(out, fact);
    else
        term_add(out, answer);
    term_close(out);
    return term_built(out);
}

static void take_answer(arrival *mail, exchange *asked) {
    fipa_message said = mail->letter.message;
    slice *language = &said.labels[FIPA_LANGUAGE];
    *language = first_given(*language, slice_of(exchange_label(asked, "language")));
    acl_message answer = interpret(mail, &said, true);
    const char *cause = written_parameter(answer.written, "malformed");
    slice value = said.content.chars ? slice_trimmed(said.content) : slice_of("");
    if (cause && (slice_begins(value, "(") || slice_begins(value, "<"))) {
        decline(mail, exchange_label(asked, "party"), ACL_NOT_UNDERSTOOD, "not-understood", cause);
        exchange_abandon(mail->who, asked, "not-understood");
        return;
    }
    bool is_text =
        content_language_named(written_parameter(answer.written, "language")) == LANGUAGE_OTHER;
    if (value.length && (cause || is_text))
        answer.content = read_bare_value(mail, value);
    bool wants_facts =
        asked->question && (term_is(asked->question, "any") || term_is(asked->question, "all"));
    if (answer.performative == ACL_INFORM && answer.content && wants_facts)
        answer.content = as_sequence(answer.content, &mail->given);
    answer.written = NULL;
    exchange_say(mail->who, asked, answer);
}

static void go_on_with(arrival *mail, exchange *talked) {
    fipa_message said = mail->letter.message;
    said.content = (slice){0};
    acl_message next = interpret(mail, &said, false);
    /* What is accepted or called off is what was asked for, whatever the text says. */
    next.content = talked->question;
    exchange_say(mail->who, talked, next);
}

static void begin_exchange(arrival *mail, const char *party) {
    outsider *who = mail->who;
    node *home = who->owner->def.home;
    service server = service_called(party);
    fipa_message said = mail->letter.message;
    if (server != SERVICE_COUNT && !said.labels[FIPA_ONTOLOGY].length)
        said.labels[FIPA_ONTOLOGY] = slice_of(acl_ontology_name(service_ontology(server)));
    acl_message message = interpret(mail, &said, false);
    exchange draft = draft_exchange(mail, party);
    message.protocol = conversation_protocol(&message);
    bool opens = message.content && conversation_is_opened_by(&message);
    if (!outsider_may_send(who) ||
        (opens && !exchange_has_room(who, draft.labels->size + message.content->size)) ||
        node_backlog(home, node_find(home, party)) >= node_settings(home)->quotas.mail) {
        decline(mail, party, ACL_REFUSE, "overloaded", NULL);
        return;
    }
    draft.number = message.reply_with = exchange_next_number(who->owner);
    message.conversation = opens ? draft.number : 0;
    message.receiver_name = party;
    draft.talk = conversation_of(&message);
    exchange_begin(who, &draft, draft.labels, message.content);
    who->services_used |= (unsigned)(server != SERVICE_COUNT) << server;
    outsider_send(who, &message);
}

static exchange *find_exchange(const arrival *mail, const char *party) {
    const fipa_message *said = &mail->letter.message;
    slice answered = said->labels[FIPA_IN_REPLY_TO];
    exchange *talked = exchange_keyed(mail->who, mail->key, party, said->performative);
    if (!talked && answered.length)
        talked = exchange_keyed(mail->who, answered, party, said->performative);
    /* A proxy would have an NPC put its question, in its own name, to whomever the outsider likes.
     */
    return said->performative == ACL_PROXY ? NULL : talked;
}

/* False if no other receiver should get it. */
static bool take_for(arrival *mail, const char *party) {
    exchange *talked = find_exchange(mail, party);
    if (talked && !talked->is_theirs) {
        take_answer(mail, talked);
        return false;
    }
    if (talked)
        go_on_with(mail, talked);
    else if (!party)
        decline(mail, NULL, ACL_NOT_UNDERSTOOD, "not-understood",
                "the message has no receiver; name an NPC or a service as its 'receiver'");
    else if (is_private(party))
        decline(mail, party, ACL_REFUSE, "refused", NULL);
    else
        begin_exchange(mail, party);
    return true;
}

static void take_letter(arrival *mail, const fipa_fault *fault) {
    fipa_message *said = &mail->letter.message;
    const fipa_agent *named = receivers_of(mail);
    uint32_t count = 0;
    for (const fipa_agent *each = named; each; each = each->next)
        count++;
    mail->key = first_given(first_given(said->labels[FIPA_CONVERSATION_ID], mail->letter.thread),
                            first_given(said->labels[FIPA_REPLY_WITH], slice_of("")));
    if (!said->labels[FIPA_LANGUAGE].length && said->content.chars &&
        slice_begins(slice_trimmed(said->content), "(("))
        said->labels[FIPA_LANGUAGE] = slice_of("fipa-sl");
    if (fault->line) {
        const char *place =
            mail->letter.form == LETTER_SPADE
                ? "metadata"
                : arena_format(&mail->store, "body:%u:%u", fault->line, fault->column);
        decline(mail, local_name(mail, named), ACL_NOT_UNDERSTOOD, "not-understood",
                arena_format(&mail->store, "%s: %s", place, fault->cause));
    } else if (count > MOST_RECEIVERS) {
        decline(mail, NULL, ACL_REFUSE, "overloaded", "over 100 receivers; write to a group");
    } else {
        while (take_for(mail, local_name(mail, named)) && named && named->next)
            named = named->next;
    }
}

/* The server returns a message with the id that it had. */
static void take_bounce(outsider *who, const stanza *element) {
    exchange *talked = exchange_numbered(who, (uint32_t)stanza_number(element, "id"));
    if (talked)
        exchange_abandon(who, talked, "unknown-agent");
}

/* A client that knows no pings answers them as the server does for one that has gone. */
static void take_ping_answer(outsider *who, const stanza *element) {
    if (!stanza_has(element, "from", text_string(&who->address)))
        return;
    if (stanza_has(element, "type", "result"))
        who->answers_pings = true;
    else if (who->answers_pings)
        outsider_dismiss(who);
}

static void take_message(outsider *who, gate *through, const stanza *element) {
    arrival mail = {.who = who, .through = through};
    fipa_fault fault = {0};
    if (letter_read(element, &mail.store, &mail.letter, &fault)) {
        const char *address = stanza_attribute(element, "from");
        if (strcmp(text_string(&who->address), address) != 0)
            who->is_pinged = who->answers_pings = false;
        text_cut(&who->address, 0);
        text_add(&who->address, address);
        who->route = (route){through, mail.letter.form};
        take_letter(&mail, &fault);
        if (!who->is_pinged)
            outsider_ping(who);
    }
    term_builder *builders[] = {&mail.labels, &mail.given, &mail.content, &mail.written};
    for (size_t i = 0; i < count_of(builders); i++)
        term_builder_free(builders[i]);
    arena_free(&mail.store);
}

/* A stock server takes messages from any other on the internet. */
static bool is_trusted(const outsiders *self, const char *sender) {
    const link_server *server = self->def.server;
    const char *at = strchr(sender, '@'), *domain = at ? at + 1 : sender;
    bool is_listed = strcmp(domain, server->domain) == 0;
    for (uint32_t i = 0; i < server->trusted_count; i++)
        is_listed |= strcmp(domain, server->trusted[i]) == 0;
    return is_listed || !*sender;
}

static void ignore(outsiders *self, const char *sender) {
    text line = {0};
    text_format(&line,
                "a message from %s is ignored, as are all from other domains; to hear one, list it "
                "as xmpp: {trust: [DOMAIN]}",
                sender);
    if (!self->has_ignored_one)
        self->def.trouble(self->def.context, line.chars, false);
    self->has_ignored_one = true;
    text_free(&line);
}

void inbound_hear(gate *through, const stanza *element) {
    bool is_message = stanza_is(element, "message", NULL);
    if ((!is_message && !stanza_is(element, "iq", NULL)) ||
        stanza_has(element, "type", "groupchat"))
        return;
    text sender = {0};
    stanza_sender(element, &sender);
    /* A bounce says only that a message of ours has not arrived. */
    bool is_heard = is_trusted(through->owner, text_string(&sender)) ||
                    (stanza_has(element, "type", "error") &&
                     map_find_named(&through->owner->by_name, text_string(&sender)));
    outsider *who = is_heard ? outsider_named(through->owner, text_string(&sender)) : NULL;
    if (!is_heard && is_message)
        ignore(through->owner, text_string(&sender));
    text_free(&sender);
    if (!who)
        return;
    if (!is_message)
        take_ping_answer(who, element);
    else if (stanza_has(element, "type", "error"))
        take_bounce(who, element);
    else
        take_message(who, through, element);
}
