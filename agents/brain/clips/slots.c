#include "agents/brain/clips/slots.h"

/* Most slots are such, and need none of CLIPS's general checks. */
static bool is_limited_by_type_alone(const struct templateSlot *slot) {
    const CONSTRAINT_RECORD *allowed = slot->constraints;
    return allowed && !slot->multislot && !allowed->restrictionList &&
           allowed->minValue->type == SYMBOL && allowed->maxValue->type == SYMBOL;
}

static bool is_of_allowed_type(const CONSTRAINT_RECORD *allowed, datum value) {
    return (value.type == FLOAT && allowed->floatsAllowed) ||
           (value.type == INTEGER && allowed->integersAllowed) ||
           (value.type == SYMBOL && allowed->symbolsAllowed) ||
           (value.type == STRING && allowed->stringsAllowed);
}

bool slot_allows(engine *self, const struct templateSlot *slot, datum value) {
    DATA_OBJECT checked;
    if (is_limited_by_type_alone(slot) && is_of_allowed_type(slot->constraints, value))
        return true;
    datum_to_object(value, &checked);
    return ConstraintCheckDataObject(self->env, &checked, slot->constraints) == NO_VIOLATION;
}

/* In CLIPS's order of preference. Unbound for the rarer types. */
static datum default_of_type(engine *self, const CONSTRAINT_RECORD *allowed) {
    if (allowed->anyAllowed || allowed->symbolsAllowed)
        return self->nil;
    if (allowed->stringsAllowed)
        return DATUM_UNBOUND;
    if (allowed->integersAllowed)
        return datum_integer(self, 0);
    return allowed->floatsAllowed ? datum_float(self, 0) : DATUM_UNBOUND;
}

datum slot_default(engine *self, struct deftemplate *template, struct templateSlot *slot) {
    DATA_OBJECT found;
    bool is_derived = slot && !slot->noDefault && !slot->defaultPresent && !slot->defaultDynamic;
    datum usual = is_derived && is_limited_by_type_alone(slot)
                      ? default_of_type(self, slot->constraints)
                      : DATUM_UNBOUND;
    if (usual.value || !DeftemplateSlotDefault(self->env, template, slot, &found, FALSE))
        return usual;
    return found.type == RVOID ? self->nil : (datum){found.type, found.value};
}
