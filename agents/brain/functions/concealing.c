/* The functions that show facts, run with every template looking as its author wrote it. */
#include "agents/brain/functions/functions.h"

static struct templateSlot **link_to_owner(const relation *type) {
    return type->slot_count ? &type->slots[type->slot_count - 1].definition->next
                            : &type->template->slotList;
}

static datum show_without_owners(engine *host, const expr *call) {
    const program *loaded = program_of(host);
    enum { MOST_ARGUMENTS = 4 };
    expr arguments[MOST_ARGUMENTS];
    size_t count = 0;
    /* Evaluated first, since they may assert. */
    for (const expr *each = call->argList; each && count < MOST_ARGUMENTS;
         each = each->nextArg, count++) {
        datum value = evaluate(host, each);
        if (value.type == MULTIFIELD || value.type == RVOID)
            return wrong_type(host, call_name(call), "a single value", value);
        arguments[count] = constant_expr(value);
        if (count)
            arguments[count - 1].nextArg = &arguments[count];
    }
    VEC(struct templateSlot *) owners = {0};
    vec_each (type, &loaded->relations) {
        vec_push(&owners, *link_to_owner(*type));
        *link_to_owner(*type) = NULL;
        (*type)->template->implied = (*type)->is_ordered;
    }
    datum result = native_call_stock(host, call, count ? arguments : NULL);
    vec_each (owner, &owners) {
        const relation *type = loaded->relations.items[owner - owners.items];
        *link_to_owner(type) = *owner;
        type->template->implied = FALSE;
    }
    vec_free(&owners);
    return result;
}

/* The name of the slot may be computed. Only the owner's needs the slow way. */
static datum read_slot(engine *host, const expr *call) {
    datum read = datum_hold(host, evaluate(host, call->argList));
    datum name = evaluate(host, call->argList->nextArg), result;
    expr arguments[] = {constant_expr(read), constant_expr(name)};
    arguments[0].nextArg = &arguments[1];
    if (read.type == MULTIFIELD || read.type == RVOID)
        result = wrong_type(host, call_name(call), "a fact", read);
    else if (name.type != SYMBOL)
        result = wrong_type(host, call_name(call), "the name of a slot", name);
    else if (strcmp(datum_text(name), OWNER_SLOT) == 0)
        result = show_without_owners(host, &(expr){FCALL, call->value, .argList = arguments});
    else
        result = native_call_stock(host, call, arguments);
    datum_release(host, read);
    return result;
}

const native concealing_functions[] = {
    {"fact-slot-value", read_slot, NULL, true},
    {"facts", show_without_owners, NULL, true},
    {"ppfact", show_without_owners, NULL, true},
    {"fact-slot-names", show_without_owners, NULL, true},
    {"deftemplate-slot-names", show_without_owners, NULL, true},
    {0},
};
