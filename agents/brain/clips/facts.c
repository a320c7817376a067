#include "agents/brain/clips/facts.h"

#include "agents/brain/clips/garbage.h"

static size_t size_of_fact(size_t slot_count) {
    return sizeof(fact) + (slot_count ? slot_count - 1 : 0) * sizeof(datum);
}

fact *fact_draft(engine *self, struct deftemplate *template, uint32_t slot_count) {
    fact *draft = engine_take_block(self, size_of_fact(slot_count));
    draft->factHeader = (struct patternEntity){.theInfo = &self->facts->FactInfo};
    draft->whichDeftemplate = template;
    draft->list = NULL;
    draft->factIndex = 0;
    draft->garbage = FALSE;
    draft->previousFact = draft->nextFact = NULL;
    draft->previousTemplateFact = draft->nextTemplateFact = NULL;
    draft->theProposition.busyCount = 0;
    draft->theProposition.multifieldLength = slot_count;
    fact_attach(draft, NULL);
    for (uint32_t i = 0; i < slot_count; i++)
        fact_slots(draft)[i] = DATUM_UNBOUND;
    return draft;
}

void fact_discard(engine *self, fact *draft) {
    size_t count = (size_t)draft->theProposition.multifieldLength;
    for (size_t i = 0; i < count; i++) {
        if (fact_slots(draft)[i].type == MULTIFIELD) {
            ReturnFact(self->env, draft);
            return;
        }
    }
    engine_return_block(self, draft, size_of_fact(count));
}

static void install_all(engine *self, multifield *fields);
static void deinstall_all(engine *self, multifield *fields);

static inline void install(engine *self, datum item) {
    if (item.type != MULTIFIELD) {
        datum_hold(self, item);
        return;
    }
    ((multifield *)item.value)->busyCount++;
    install_all(self, item.value);
}

static inline void deinstall(engine *self, datum item) {
    if (item.type != MULTIFIELD) {
        datum_release(self, item);
        return;
    }
    ((multifield *)item.value)->busyCount--;
    deinstall_all(self, item.value);
}

static OUT_OF_LINE void install_all(engine *self, multifield *fields) {
    for (long i = 0; i < fields->multifieldLength; i++)
        install(self, fields_of(fields)[i]);
}

static OUT_OF_LINE void deinstall_all(engine *self, multifield *fields) {
    for (long i = 0; i < fields->multifieldLength; i++)
        deinstall(self, fields_of(fields)[i]);
}

void fact_install_values(engine *self, fact *holder) {
    install_all(self, &holder->theProposition);
}

void fact_deinstall_values(engine *self, fact *holder) {
    deinstall_all(self, &holder->theProposition);
}

bool fact_is_unmatched(const engine *self, const struct deftemplate *template) {
    return !template->patternNetwork && !EngineData(self->env)->TheLogicalJoin;
}

fact *fact_assert_matched(engine *self, fact *draft) {
    intBool allowed = self->facts->FactDuplication;
    self->facts->FactDuplication = TRUE;
    fact *asserted = EnvAssert(self->env, draft);
    self->facts->FactDuplication = allowed;
    return asserted;
}

void fact_unhide(engine *self, fact *hidden) {
    struct factsData *all = self->facts;
    struct deftemplate *template = hidden->whichDeftemplate;
    hidden->nextFact = hidden->nextTemplateFact = NULL;
    hidden->previousFact = all->LastFact;
    hidden->previousTemplateFact = template->lastFact;
    *(all->LastFact ? &all->LastFact->nextFact : &all->FactList) = hidden;
    *(template->lastFact ? &template->lastFact->nextTemplateFact : &template->factList) = hidden;
    all->LastFact = template->lastFact = hidden;
}

void fact_hide(engine *self, fact *hidden) {
    struct factsData *all = self->facts;
    struct deftemplate *template = hidden->whichDeftemplate;
    fact *before = hidden->previousFact, *after = hidden->nextFact;
    *(before ? &before->nextFact : &all->FactList) = after;
    *(after ? &after->previousFact : &all->LastFact) = before;
    before = hidden->previousTemplateFact;
    after = hidden->nextTemplateFact;
    *(before ? &before->nextTemplateFact : &template->factList) = after;
    *(after ? &after->previousTemplateFact : &template->lastFact) = before;
}

/* It stays out of CLIPS's table of duplicates, which EnvRetract does not mind. */
void fact_assert_unmatched(engine *self, fact *draft) {
    fact_unhide(self, draft);
    draft->factIndex = self->facts->NextFactIndex++;
    fact_install_values(self, draft);
    fact_hold(draft);
    draft->whichDeftemplate->busyCount++;
    draft->factHeader.timeTag = 0;
    self->facts->NumberOfFacts++;
}

/* A time tag shows that the fact went through EnvAssert, and so is filed by its values. */
bool fact_can_overwrite(const engine *self, const fact *old) {
    return old->factHeader.busyCount == 1 && old->factHeader.timeTag == 0 &&
           fact_is_unmatched(self, old->whichDeftemplate) && !FactQueryData(self->env)->QueryCore;
}

void fact_overwrite(engine *self, fact *old, fact *draft) {
    for (long i = 0; i < old->theProposition.multifieldLength; i++) {
        datum replaced = fact_slots(old)[i], given = fact_slots(draft)[i];
        fact_slots(old)[i] = given;
        fact_slots(draft)[i] = replaced;
        if (given.value == replaced.value)
            continue;
        install(self, given);
        deinstall(self, replaced);
    }
    fact_discard(self, draft);
    if (old->nextFact) {
        fact_hide(self, old);
        fact_unhide(self, old);
    }
    old->factIndex = self->facts->NextFactIndex++;
}

void facts_detach_from(engine *self, fact *oldest) {
    struct factsData *all = self->facts;
    all->LastFact = oldest->previousFact;
    *(all->LastFact ? &all->LastFact->nextFact : &all->FactList) = NULL;
}

static fact *copy_of(engine *self, const fact *model, datum owner) {
    uint32_t count = (uint32_t)model->theProposition.multifieldLength;
    fact *copy = fact_draft(self, model->whichDeftemplate, count);
    for (uint32_t i = 0; i < count - 1; i++) {
        datum value = fact_slots(model)[i];
        if (value.type == MULTIFIELD)
            value.value = CopyMultifield(self->env, value.value);
        fact_slots(copy)[i] = value;
    }
    fact_slots(copy)[count - 1] = owner;
    return copy;
}

void facts_copy_in(engine *self, const fact *oldest, datum owner) {
    struct factsData *all = self->facts;
    long long next_index = all->NextFactIndex;
    fact *later = all->FactList, *newest = all->LastFact;
    while (later && later->factIndex < oldest->factIndex)
        later = later->nextFact;
    if (later)
        facts_detach_from(self, later);
    all->NextFactIndex = oldest->factIndex;
    for (const fact *model = oldest; model; model = model->nextTemplateFact)
        fact_assert_unmatched(self, copy_of(self, model, owner));
    all->NextFactIndex = next_index;
    if (!later)
        return;
    later->previousFact = all->LastFact;
    all->LastFact->nextFact = later;
    all->LastFact = newest;
}
