/* The conversations that the NPC has begun. */
#include "agents/brain/talk/errands.h"

#include "agents/brain/keeping/errand_checks.h"
#include "agents/brain/keeping/packing.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/remote.h"

#define ERRAND_ADDRESS(type, name) &type,
#define ERRAND_NAME(type, name) name,
static const errand_type *const types[] = {ERRAND_TABLE(ERRAND_ADDRESS)};
static const char *const type_names[] = {ERRAND_TABLE(ERRAND_NAME)};

static const char *const stage_names[] = {
    [STAGE_NEW] = "new",           [STAGE_ASKED] = "asked",     [STAGE_AGREED] = "agreed",
    [STAGE_PROPOSED] = "proposed", [STAGE_AWARDED] = "awarded", [STAGE_OVER] = "over",
};

static const plain_field errand_fields[] = {
    FIELD(errand, patience, "patience"),
    FIELD(errand, count, "count"),
    {0},
};

static const plain_field party_fields[] = {
    FIELD(party, name, "name"),
    FIELD(party, is_group, "is-group"),
    FIELD(party, value, "value"),
    {0},
};

/* One whose step has gone from the rules lives only long enough to be called off. */
static const errand_type orphan_errand = {0};

static const char *name_of_type(const errand_type *type) {
    for (size_t i = 0; i < count_of(types); i++)
        if (types[i] == type)
            return type_names[i];
    abort();
}

static void pack_site(packer *self, const listed_site *site) {
    const listed_plan *owner = site->owner;
    record_open(self->out, "site", "site");
    record_put_text(self->out, "goal", owner->goal->name);
    record_put_text(self->out, "plan", owner->plan->name);
    record_put_integer(self->out, "step", site->step - owner->plan->steps);
    record_put_bits(self->out, "print", fingerprint(site_source(site)));
    record_close(self->out);
}

static bool fits(const step *at, const errand_type *type, uint32_t value_count) {
    if (at->op != STEP_REMOTE)
        return false;
    if (type != &subscription_errand)
        return true;
    return strcmp(at->remote->step->name, "subscribe") == 0 &&
           ((const inquiry *)at->remote->data)->input_count == value_count;
}

/* A subscription outlasts its plan, so it lives on if any plan still has the same step. */
static const step *unpack_site(unpacker *self, const term *saved, const errand_type *type,
                               uint32_t value_count) {
    record_reader *in = self->in;
    const listed_plan *owner = unpack_kept_plan(self, saved);
    if (owner)
        return owner->plan->steps + record_integer(in, saved, "step", 0, owner->step_count - 1);
    vec_each (site, &self->names->sites)
        if (type == &subscription_errand && fits((*site)->step, type, value_count) &&
            fingerprint(site_source(*site)) == record_bits(in, saved, "print"))
            return (*site)->step;
    return NULL;
}

static void pack_errand(packer *self, const errand *open) {
    record_writer *out = self->out;
    record_open(out, NULL, "errand");
    record_put_text(out, "type", name_of_type(open->type));
    record_put_conversation(out, "is",
                            &(conversation){.conversation = open->conversation,
                                            .protocol = open->protocol,
                                            .ontology = open->ontology});
    record_put_text(out, "act", acl_performative_name(open->act));
    pack_reference(self, "strand", &self->strands, open->strand);
    pack_reference(self, "ends-with", &self->strands, open->frame ? &open->frame->main : NULL);
    number_of(self, &self->errands, open);
    if (!open->strand && open->data)
        pack_site(self, catalogue_site(self->names, open->data));
    pack_fields(self, errand_fields, open);
    pack_timer(self, "limit", &open->limit);
    record_put_term(out, "written", open->written);
    record_put_term(out, "question", open->question);
    record_put_term(out, "kept", open->kept);
    pack_values(self, "values", open->values, open->value_count);
    record_open_list(out, "parties");
    for (const party *each = open->parties; each < open->parties + open->party_count; each++) {
        record_open(out, NULL, "party");
        record_put_agent(out, "agent", each->id);
        record_put_text(out, "stage", stage_names[each->stage]);
        pack_fields(self, party_fields, each);
        record_close(out);
    }
    record_close(out);
    record_close(out);
}

void pack_errands(packer *self) {
    record_open_list(self->out, "errands");
    list_each (open, &self->mind->errands, errand, in_mind)
        pack_errand(self, open);
    record_close(self->out);
    /* A plan gives back what it holds newest first, and its branches take things in any order. */
    record_open_list(self->out, "taken");
    vec_each (each, &self->strands.all) {
        const strand *holder = *each;
        if (!holder->parent)
            list_each (open, &holder->frame->errands, errand, in_frame)
                pack_reference(self, NULL, &self->errands, open);
    }
    record_close(self->out);
}

static term *copy_of(const term *from, const char *key) {
    const term *saved = record_optional_term(from, key);
    return saved ? term_copy(saved) : NULL;
}

static void fill_errand(unpacker *self, const term *saved, errand *open) {
    record_reader *in = self->in;
    open->act = record_choice(in, saved, "act", acl_performative_names, ACL_PERFORMATIVE_COUNT);
    unpack_fields(self, saved, errand_fields, open);
    open->written = copy_of(saved, "written");
    open->question = copy_of(saved, "question");
    if (open->type != &subscription_errand || is_topic(record_optional_term(saved, "kept")))
        open->kept = copy_of(saved, "kept");
    open->value_count = record_list(in, saved, "values")->count;
    open->values = open->value_count ? memory_zeroed(open->value_count, sizeof(datum)) : NULL;
    unpack_values(self, saved, "values", open->values, open->value_count);
    term_each (each, record_list(in, saved, "parties")) {
        party *added = errand_add_party(open);
        added->id = record_agent(in, each, "agent");
        unpack_fields(self, each, party_fields, added);
        errand_set_stage(open, added,
                         record_choice(in, each, "stage", stage_names, count_of(stage_names)));
    }
    unpack_timer(self, saved, "limit", &open->limit, errand_run_out_of_time);
}

static errand *reopen(unpacker *self, const term *saved, const errand_type *type, strand *waiting) {
    mind *owner = self->mind;
    conversation was = record_conversation(self->in, saved, "is");
    uint64_t sequence = owner->sequence;
    owner->sequence = was.conversation - 1;
    errand *open = errand_open(owner, type, waiting);
    owner->sequence = sequence;
    open->protocol = was.protocol;
    open->ontology = was.ontology;
    fill_errand(self, saved, open);
    return open;
}

static bool goes_on(const unpacker *self, const strand *needing) {
    return needing && !is_outdated(self, needing->frame);
}

static errand *unpack_errand(unpacker *self, const term *saved) {
    record_reader *in = self->in;
    const errand_type *type = types[record_choice(in, saved, "type", type_names, count_of(types))];
    strand *waiting = unpack_reference(self, saved, "strand", &self->strands);
    strand *holder = unpack_reference(self, saved, "ends-with", &self->strands);
    const term *site = record_optional_term(saved, "site");
    uint32_t value_count = record_list(in, saved, "values")->count;
    const step *at = site ? unpack_site(self, site, type, value_count)
                     : goes_on(self, waiting) && waiting->waits == WAITS_FOR_NOTHING ? waiting->at
                                                                                     : NULL;
    bool is_kept = type == &raw_errand ||
                   (at && fits(at, type, value_count) &&
                    (!record_optional_term(saved, "ends-with") || goes_on(self, holder)));
    if (!is_kept) {
        if (site && type == &subscription_errand)
            voice_notice(self->mind, (source_place){0},
                         "a subscription is ended: no plan has its step any more");
        errand_close(self->mind, reopen(self, saved, &orphan_errand, NULL));
        return NULL;
    }
    errand *open = reopen(self, saved, type, at && !site ? waiting : NULL);
    if (type != &raw_errand && !errand_is_sound(open, at->remote)) {
        record_fault(in, "a conversation does not fit the step that began it");
        open->type = &orphan_errand;
        errand_close(self->mind, open);
        return NULL;
    }
    open->data = type == &raw_errand ? NULL : at->remote->data;
    open->frame = holder ? holder->frame : NULL;
    if (open->frame)
        list_append(&open->frame->errands, &open->in_frame);
    return open;
}

void unpack_errands(unpacker *self, const term *saved) {
    term_each (each, record_list(self->in, saved, "errands")) {
        errand *open = unpack_errand(self, each);
        vec_push(&self->errands, open);
    }
    term_each (each, record_list(self->in, saved, "taken")) {
        errand *open = unpack_reference(self, each, NULL, &self->errands);
        if (open && open->frame) {
            list_remove(&open->frame->errands, &open->in_frame);
            list_append(&open->frame->errands, &open->in_frame);
        }
    }
}
