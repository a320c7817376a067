#include "agents/brain/clips/facts.h"
#include "agents/brain/clips/garbage.h"
#include "agents/brain/functions/functions.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/lore.h"

fact *evaluate_fact(engine *host, const expr *argument, const char *what) {
    datum given = evaluate(host, argument);
    fact *found = given.type == FACT_ADDRESS ? given.value : NULL;
    if (given.type == INTEGER && host->mind) {
        lore_copy_all(host->mind);
        found = FindIndexedFact(host->env, ValueToLong(given.value));
    }
    if (!found || !found->whichDeftemplate)
        wrong_type(host, what, "a fact, as bound by ?f <-", given);
    return engine_unwinding(host) ? NULL : found;
}

static datum single_value(engine *host, const relation *type, uint32_t slot, const expr *first) {
    datum value = evaluate(host, first);
    if (value.type == MULTIFIELD)
        return engine_error(host, "slot '%s' of '%s' holds one value, not a multifield",
                            type->slots[slot].name, type->name);
    return value.type == RVOID ? host->nil : value;
}

static datum added_address(engine *host, fact *added) {
    return added ? datum_fact(added) : host->no;
}

/* After the template, the parser has put one argument for each slot, defaults included. */
static datum assert_fact(engine *host, const expr *call) {
    mind *self = host->mind;
    const relation *type = relation_of(self->program, call->argList->value);
    fact *draft = beliefs_draft(self, type);
    const expr *given = call->argList->nextArg;
    for (uint32_t slot = 0; slot < type->slot_count; slot++, given = given ? given->nextArg : NULL)
        fact_slots(draft)[slot] =
            type->slots[slot].is_multi
                ? (datum){MULTIFIELD, evaluate_fields(host, given ? given->argList : NULL)}
                : single_value(host, type, slot, given);
    return added_address(host, beliefs_add(self, type, draft));
}

/* Where it knows the template, the parser has replaced the slot's name with its number. */
static void change_slot(engine *host, const relation *type, const expr *change, fact *draft) {
    int32_t slot = change->type == INTEGER ? (int32_t)ValueToLong(change->value)
                                           : relation_find_slot(type, ValueToString(change->value));
    if (slot < 0 || (uint32_t)slot >= type->slot_count)
        engine_error(host, "'%s' has no slot '%s'", type->name,
                     change->type == INTEGER ? "" : ValueToString(change->value));
    else if (type->slots[slot].is_multi)
        fact_slots(draft)[slot] = (datum){MULTIFIELD, evaluate_fields(host, change->argList)};
    else if (!change->argList || change->argList->nextArg)
        engine_error(host, "slot '%s' of '%s' holds one value", type->slots[slot].name, type->name);
    else
        fact_slots(draft)[slot] = single_value(host, type, (uint32_t)slot, change->argList);
}

static fact *draft_changed(mind *self, const relation *type, const fact *old, const expr *changes) {
    engine *host = self->engine;
    fact *draft = beliefs_draft(self, type);
    for (const expr *change = changes; change && !engine_unwinding(host); change = change->nextArg)
        change_slot(host, type, change, draft);
    for (uint32_t slot = 0; slot < type->slot_count; slot++) {
        datum kept = fact_slots(old)[slot];
        if (fact_slots(draft)[slot].value)
            continue;
        fact_slots(draft)[slot] = kept.type == MULTIFIELD
                                      ? (datum){MULTIFIELD, CopyMultifield(host->env, kept.value)}
                                      : kept;
    }
    return draft;
}

/* Stock CLIPS lets a fact that has gone be modified, and ignores a change to an ordered one. */
static datum copy_fact(engine *host, const expr *call, bool retracts) {
    mind *self = host->mind;
    bool is_plain = self->program->is_plain;
    fact *old = evaluate_fact(host, call->argList, call_name(call));
    const relation *type = old ? relation_of(self->program, old->whichDeftemplate) : NULL;
    if (!old || (type->is_ordered && is_plain))
        return host->no;
    if (type->is_ordered)
        return engine_error(host, "'%s' is an ordered fact, which has no slots to change",
                            type->name);
    if (retracts && old->garbage && !is_plain)
        return engine_fail(host, "stale");
    fact_hold(old);
    fact *draft = draft_changed(self, type, old, call->argList->nextArg);
    if (retracts && !engine_unwinding(host) && beliefs_may_change(self))
        beliefs_remove(self, old);
    fact_release(old);
    return added_address(host, beliefs_add(self, type, draft));
}

static datum modify_fact(engine *host, const expr *call) {
    return copy_fact(host, call, true);
}

static datum duplicate_fact(engine *host, const expr *call) {
    return copy_fact(host, call, false);
}

/* Only variables are looked at, since anything else might have an effect. */
static bool are_all_addresses(engine *host, const expr *first) {
    for (const expr *each = first; each; each = each->nextArg) {
        bool is_call = each->type == FCALL || each->type == PCALL || each->type == GCALL;
        bool is_member = each->type == FCALL && strcmp(call_name(each), "(query-fact)") == 0;
        if (!is_member && (is_call || each->argList || evaluate(host, each).type != FACT_ADDRESS))
            return false;
    }
    return true;
}

static datum retract_facts(engine *host, const expr *call) {
    if (host->mind->lore_count && !are_all_addresses(host, call->argList))
        lore_copy_all(host->mind);
    return beliefs_may_change(host->mind) ? native_call_stock(host, call, call->argList) : host->no;
}

const native fact_functions[] = {
    {"assert", assert_fact, NULL, true},
    {"modify", modify_fact, NULL, true},
    {"duplicate", duplicate_fact, NULL, true},
    {"retract", retract_facts, NULL, true},
    {0},
};
