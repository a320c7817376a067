/* NPCs that are made to order, for an engine. */
#include "agents/brain/births.h"

#include "agents/brain/abroad.h"
#include "agents/brain/mind/hearsay.h"
#include "agents/brain/mind/voice.h"

enum { MOST_INDEX_DIGITS = 9 };

/* The N of KIND-N, which `spawn` must then not give out again; otherwise the kind's next. */
static uint32_t index_for(const npc_kind *kind, const char *name) {
    size_t length = strlen(kind->name);
    const char *digits =
        strncmp(name, kind->name, length) == 0 && name[length] == '-' ? name + length + 1 : "";
    size_t count = strspn(digits, "0123456789");
    if (count && count <= MOST_INDEX_DIGITS && !digits[count] && *digits != '0')
        return (uint32_t)strtoul(digits, NULL, 10);
    return (kind->all->platform ? platform_last_index(kind->all->platform, abroad_kind(kind))
                                : kind->last_index) +
           1;
}

bool brains_order_birth(brains *all, const term *order, text *why) {
    const char *name = term_text(term_slot(order, "npc"));
    npc_kind *kind = map_find_named(&all->kinds_by_name, term_text(term_slot(order, "kind")));
    if (node_find(all->home, name).generation ||
        (all->platform && platform_find_npc(all->platform, name, &(npc_address){0}))) {
        text_add(why, "the name is taken");
        return false;
    }
    npc *child = npc_new(kind, name, index_for(kind, name));
    if (kind->last_index < child->mind.index)
        kind->last_index = child->mind.index;
    dna_draw(&kind->book.traits, &child->mind.luck, child->dna);
    term_each (given, term_slot(order, "dna")) {
        int32_t which = traits_find(&kind->book.traits, term_text(given));
        if (which >= 0) /* the rules may have been reloaded since the order was checked */
            child->dna[which] = term_number(term_children(given));
    }
    child->mind.first_beliefs = term_copy(term_slot(order, "beliefs"));
    all->unborn_count++;
    npc_admit(child);
    return true;
}

void births_believe(mind *self) {
    term_each (written, self->first_beliefs) {
        const relation *type = hearsay_any_relation(self, written);
        if (type && !hearsay_believe(self, type, written, HEARSAY_STRICT))
            voice_notice(self, (source_place){0}, "its first belief '%s' was dropped: %s",
                         type->name, HEARSAY_MISFIT);
        voice_report_halt(self, (source_place){0});
    }
    free(self->first_beliefs);
    self->first_beliefs = NULL;
}
