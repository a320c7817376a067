/* The steps that offer services and find those who do. */
#include "agents/brain/talk/directory.h"

#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/population.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/post.h"
#include "agents/brain/talk/standing.h"

/* One message for each would take more memory than the AMS needs to remember them. */
enum { BIRTHS_IN_A_NOTICE = 250 };

/* Announces that NPC and those of its kind that were born after it. */
static void send_births(void *eldest) {
    for (npc *next = eldest; next;) {
        mind *herald = &next->mind;
        term_builder *out = &herald->shop->terms;
        term_begin(out);
        term_open(out, "born");
        term_add_symbol(out, herald->kind_name);
        for (uint32_t count = 0; next && count < BIRTHS_IN_A_NOTICE; count++) {
            term_add_symbol(out, next->name);
            next->mind.services_used |= 1U << SERVICE_AMS;
            next = list_item(next->member.next, npc, member);
        }
        term_close(out);
        post_to_service(herald, SERVICE_AMS,
                        &(acl_message){ACL_INFORM, .content = term_built(out)});
    }
}

void directory_announce_from(mind *eldest) {
    agent_defer(&eldest->agent, send_births, npc_of(eldest));
}

void directory_announce_birth(mind *newborn) {
    const npc *elder = list_item(npc_of(newborn)->member.previous, npc, member);
    if (!elder || elder->mind.services_used >> SERVICE_AMS & 1)
        directory_announce_from(newborn);
}

static void hear_answer(mind *self, errand *open, party *server, const acl_message *reply) {
    if (errand_fails_on(self, open, reply) || server->stage != STAGE_OVER)
        return;
    standing_note(npc_of(self), open->kept, true, self->now);
    errand_succeed(self, open,
                   reply->content ? datum_from_term(self->engine, reply->content)
                                  : self->engine->yes);
}

const errand_type directory_errand = {PROTOCOL_REQUEST, .hear = hear_answer};

datum directory_request(const remote_call *call, service asked, term_builder *action) {
    mind *self = call->mind;
    if (!engine_unwinding(self->engine)) {
        errand *open = errand_open(self, &directory_errand, call->strand);
        open->ontology = service_ontology(asked);
        open->kept = npc_of(self)->kind->all->platform ? term_copy(term_built(action)) : NULL;
        standing_note(npc_of(self), open->kept, false, self->now);
        errand_ask_service(self, open, asked, ACL_REQUEST, term_built(action));
    }
    workshop_return_builder(self->shop, action);
    return self->engine->no;
}

static void check_property(scope *names, const form *source, uint32_t at) {
    const form *key = source->items[at];
    if (at + 1 == source->count || form_is_keyword(source->items[at + 1]))
        scope_error(names, key, "%s has no value; write one after it", key->text);
    else if (form_find_symbol(source, 2, key->text) < at)
        scope_error(names, key, "%s is given twice; for several values, write (create$ a b)",
                    key->text);
    else if (form_is_symbol(key, ":for") && !form_has_head(source, "offer"))
        scope_error(names, key, "only an offer has a lease; leave :for out");
}

/* Every step's data is its name, which is also that of its function. */
static const void *compile_service(remote_draft *draft) {
    const form *source = draft->source;
    if (form_is_keyword(source->items[1]) || form_is_number(source->items[1]))
        scope_error(draft->names, source->items[1],
                    "this must name the service; write a name such as repair");
    for (uint32_t at = 2; at < source->count;) {
        if (!form_is_keyword(source->items[at])) {
            scope_error(draft->names, source->items[at],
                        "this must name a property; write :NAME VALUE, as :price 3");
            break;
        }
        check_property(draft->names, source, at++);
        at += at < source->count && !form_is_keyword(source->items[at]);
    }
    rewrite_term_arguments(draft->names, source, 1, &draft->arguments);
    return remote_step_named(form_head(source))->name;
}

static bool add_value(engine *host, datum value, term_builder *out) {
    size_t count;
    if (value.type != MULTIFIELD)
        return datum_to_term(host, value, out);
    term_open(out, "set");
    for (const datum *item = datum_items(&value, &count); count--; item++)
        if (!datum_to_term(host, *item, out))
            return false;
    term_close(out);
    return true;
}

static bool add_property(engine *host, const expr *key, term_builder *out) {
    datum value = evaluate(host, key->nextArg);
    term_open(out, "property");
    term_key(out, "name");
    term_add_symbol(out, ValueToString(key->value) + 1);
    term_key(out, "value");
    if (engine_unwinding(host) || !add_value(host, value, out))
        return false;
    term_close(out);
    return true;
}

static bool evaluate_lease(engine *host, const expr *source, double *seconds) {
    if (evaluate_number(host, source, ":for", seconds) && !(*seconds >= 0))
        engine_error(host, ":for needs a number of seconds, 0 or more");
    return !engine_unwinding(host);
}

/* An offer has the service as both its name and its type. Searches go by type, as is the custom in
 * FIPA's platforms. Adds the lease, if any, after the description. */
static bool add_service(const remote_call *call, bool is_offer, term_builder *out) {
    engine *host = call->mind->engine;
    const char *name;
    double lease = -1;
    if (!evaluate_name(host, call->arguments, call->data, &name))
        return false;
    term_open(out, "service-description");
    if (is_offer) {
        term_key(out, "name");
        term_add_symbol(out, name);
    }
    term_key(out, "type");
    term_add_symbol(out, name);
    term_key(out, "properties");
    term_open(out, "set");
    for (const expr *key = call->arguments->nextArg; key; key = key->nextArg->nextArg)
        if (remote_is_keyword(key, ":for") ? !evaluate_lease(host, key->nextArg, &lease)
                                           : !add_property(host, key, out))
            return false;
    term_close(out);
    term_close(out);
    if (lease >= 0)
        term_add_float(out, lease);
    return true;
}

static datum send_service(const remote_call *call, bool is_offer) {
    term_builder out = workshop_lend_builder(call->mind->shop);
    term_open(&out, call->data);
    if (add_service(call, is_offer, &out))
        term_close(&out);
    return directory_request(call, SERVICE_DF, &out);
}

static datum start_offer(const remote_call *call) {
    return send_service(call, true);
}

static datum start_search(const remote_call *call) {
    return send_service(call, false);
}

static datum start_ending(const remote_call *call) {
    term_builder out = workshop_lend_builder(call->mind->shop);
    const char *name;
    if (evaluate_name(call->mind->engine, call->arguments, call->data, &name)) {
        term_open(&out, call->data);
        term_add_symbol(&out, name);
        term_close(&out);
    }
    return directory_request(call, SERVICE_DF, &out);
}

const remote_step directory_steps[] = {
    {"offer", REMOTE_WAITS, 1, ANY_NUMBER, "(offer SERVICE [:PROPERTY value]... [:for SECONDS])",
     compile_service, start_offer},
    {"withdraw", REMOTE_WAITS, 1, 1, "(withdraw SERVICE)", compile_service, start_ending},
    {"providers", REMOTE_LOOKS_UP, 1, ANY_NUMBER, "(providers SERVICE [:PROPERTY value]...)",
     compile_service, start_search},
    {"watch-providers", REMOTE_WAITS, 1, ANY_NUMBER,
     "(watch-providers SERVICE [:PROPERTY value]...)", compile_service, start_search},
    {"unwatch-providers", REMOTE_WAITS, 1, 1, "(unwatch-providers SERVICE)", compile_service,
     start_ending},
    {0},
};
