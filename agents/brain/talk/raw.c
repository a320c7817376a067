/* Messages as written: the step send-acl, and the event acl-message. */
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/mail.h"
#include "agents/brain/talk/phrases.h"
#include "agents/brain/talk/post.h"
#include "runtime/content.h"
#include "runtime/written.h"

enum { FIRST_PARAMETER = 4 };

static const char *const parameter_names[] = {":language",    ":encoding",        ":ontology",
                                              ":protocol",    ":conversation-id", ":reply-with",
                                              ":in-reply-to", ":reply-by",        ":reply-to"};

/* ACL_PERFORMATIVE_COUNT, with advice in `nearest`, for a name that is none. */
static acl_performative performative_named(suggestion *nearest) {
    acl_performative act = 0;
    for (; act < ACL_PERFORMATIVE_COUNT && strcmp(acl_performative_name(act), nearest->wanted) != 0;
         act++)
        suggestion_offer(nearest, acl_performative_name(act));
    return act;
}

#define NO_SUCH_PERFORMATIVE(nearest)                      \
    "there is no performative '%s'; %s", (nearest).wanted, \
        suggestion_advice(&(nearest), "write one of FIPA's, such as inform or request")

static void check_parameter(scope *names, const form *source, uint32_t at) {
    const form *keyword = source->items[at];
    suggestion nearest = {.wanted = keyword->text};
    bool is_known = keyword->type == FORM_SYMBOL && strncmp(keyword->text, ":X-", 3) == 0;
    for (size_t i = 0; i < count_of(parameter_names); i++) {
        is_known |= form_is_symbol(keyword, parameter_names[i]);
        suggestion_offer(&nearest, parameter_names[i]);
    }
    if (!is_known)
        scope_error(names, keyword, "this is no parameter of a message; %s",
                    suggestion_advice(
                        &nearest, "write one such as :language, or one of your own as :X-name"));
    else if (at + 1 == source->count)
        scope_error(names, keyword, "%s has no value; write one after it", keyword->text);
}

static const void *compile_send(remote_draft *draft) {
    const form *source = draft->source;
    suggestion nearest = {.wanted = source->items[2]->text};
    if (source->items[2]->type == FORM_SYMBOL &&
        performative_named(&nearest) == ACL_PERFORMATIVE_COUNT)
        scope_error(draft->names, source->items[2], NO_SUCH_PERFORMATIVE(nearest));
    for (uint32_t at = FIRST_PARAMETER; at < source->count; at += 2)
        check_parameter(draft->names, source, at);
    if (relation_declared(draft->names->load, form_head(source->items[3]))) {
        scope_error(draft->names, source->items[3],
                    "the content is text; write it in quotes, or use tell");
        return NULL;
    }
    compile_receivers(draft);
    rewrite_term_arguments(draft->names, source, 2, &draft->arguments);
    return NULL;
}

static void add_parameter(engine *host, const char *key, const expr *source, term_builder *out) {
    datum value = evaluate(host, source);
    text written = {0};
    if (!datum_is_text(value))
        datum_write(value, &written);
    if (!datum_equal(value, host->nil) || strcmp(key, "content") == 0)
        written_add(out, key,
                    datum_is_text(value) ? slice_of(datum_text(value)) : slice_of_text(&written));
    text_free(&written);
}

/* A reply has the parameters of what it answers. */
static const char *event_value(const acl_message *message, const term *answered, const char *slot) {
    if (strcmp(slot, "performative") == 0)
        return acl_performative_name(message->performative);
    if (strcmp(slot, "sender") == 0)
        return message->sender_name;
    if (!message->is_reply)
        return written_parameter(message->written, slot);
    if (strcmp(slot, "in-reply-to") == 0)
        return written_parameter(answered, "reply-with");
    return strncmp(slot, "reply-", strlen("reply-")) == 0 ? NULL
                                                          : written_parameter(answered, slot);
}

static bool raise_event(mind *self, const acl_message *message, const errand *answered) {
    const relation *type = self->program->acl_message;
    const term *written = answered ? answered->written : NULL;
    text content = {0};
    if (!type)
        return false;
    if (message->is_reply)
        content_write(answered ? content_language_named(written_parameter(written, "language"))
                               : LANGUAGE_SL,
                      message, answered ? answered->question : NULL, &content);
    fact *draft = beliefs_draft(self, type);
    for (uint32_t i = 0; i < type->slot_count; i++) {
        bool is_content = strcmp(type->slots[i].name, "content") == 0;
        const char *value = is_content && message->is_reply
                                ? text_string(&content)
                                : event_value(message, written, type->slots[i].name);
        fact_slots(draft)[i] = value ? datum_symbol(self->engine, value) : self->engine->nil;
        fact_slots(draft)[i].type = is_content && value ? STRING : SYMBOL;
    }
    text_free(&content);
    mail_use_source(self, type, message);
    beliefs_add(self, type, draft);
    mail_forget_source(self);
    return true;
}

bool raise_acl_message(mind *self, const acl_message *message) {
    return raise_event(self, message, NULL);
}

static void hear_raw(mind *self, errand *open, party *speaker, const acl_message *reply) {
    if (!speaker->is_group && !raise_event(self, reply, open))
        mail_note_undelivered(self, reply);
    if (!open->unfinished)
        errand_close(self, open);
}

const errand_type raw_errand = {PROTOCOL_NONE, .hear = hear_raw};

/* A message that names an open conversation of this NPC's, such as a cancel, goes on with it. */
static bool continue_conversation(mind *self, datum name, const acl_message *message) {
    const char *id = written_parameter(message->written, "conversation-id");
    list_each (open, &self->errands, errand, in_mind) {
        const char *its_id =
            open->type == &raw_errand ? written_parameter(open->written, "conversation-id") : NULL;
        for (party *each = open->parties; id && its_id && each < open->parties + open->party_count;
             each++) {
            if (strcmp(id, its_id) != 0 || each->name.value != name.value ||
                conversation_next(open->protocol, each->stage, message->performative, false) ==
                    STAGE_INVALID)
                continue;
            errand_say(self, open, each, message->performative,
                       message->content ? message->content : open->question);
            if (!open->unfinished)
                errand_close(self, open);
            return true;
        }
    }
    return false;
}

static void send_to(mind *self, datum name, acl_message message) {
    acl_protocol protocol = conversation_protocol(&message);
    for (service each = 0; each < SERVICE_COUNT; each++)
        self->services_used |= (unsigned)(strcmp(service_name(each), datum_text(name)) == 0)
                               << each;
    if (continue_conversation(self, name, &message))
        return;
    if (!message.content ||
        conversation_next(protocol, STAGE_NEW, message.performative, false) == STAGE_INVALID) {
        post_to(self, name, &message);
        return;
    }
    errand *open = errand_open(self, &raw_errand, NULL);
    open->protocol = protocol;
    open->ontology = message.ontology;
    open->written = term_copy(message.written);
    errand_ask(self, open, name, message.performative, message.content);
}

static datum start_send(const remote_call *call) {
    mind *self = call->mind;
    engine *host = self->engine;
    const expr *act = call->arguments->nextArg;
    datum receivers = evaluate_receivers(host, call->arguments, "send-acl");
    suggestion nearest = {0};
    term_builder given = {0}, content = {0}, written = {0};
    evaluate_name(host, act, "send-acl", &nearest.wanted);
    acl_message message = {.performative = performative_named(&nearest)};
    if (message.performative == ACL_PERFORMATIVE_COUNT)
        return engine_error(host, NO_SUCH_PERFORMATIVE(nearest));
    term_open(&given, "written");
    add_parameter(host, "content", act->nextArg, &given);
    for (const expr *keyword = act->nextArg->nextArg; keyword; keyword = keyword->nextArg->nextArg)
        add_parameter(host, ValueToString(keyword->value) + 1, keyword->nextArg, &given);
    term_close(&given);
    written_interpret(&message, term_built(&given), &content, &written);
    size_t count;
    for (const datum *name = datum_items(&receivers, &count); count-- && !engine_unwinding(host);
         name++)
        send_to(self, *name, message);
    term_builder_free(&given);
    term_builder_free(&content);
    term_builder_free(&written);
    return host->yes;
}

const remote_step raw_steps[] = {
    {"send-acl", REMOTE_AT_ONCE, 3, ANY_NUMBER,
     "(send-acl TO PERFORMATIVE TEXT [:parameter value]...)", compile_send, start_send},
    {0},
};
