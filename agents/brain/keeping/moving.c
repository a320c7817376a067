#include "agents/brain/keeping/moving.h"

#include "agents/brain/abroad.h"
#include "agents/brain/keeping/npcs.h"
#include "agents/brain/mind/residence.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/remote.h"
#include "runtime/fipa/base64.h"

static const char *name_of_node(const brains *all, uint32_t which) {
    return platform_places(all->platform)->nodes.items[which];
}

static const term *wrap(npc *leaver, bool wants_receipt, record_writer *parcel) {
    brains *all = leaver->kind->all;
    record_writer out = {.home = all->home};
    npc_writer writer = {.out = &out};
    text encoded = {0};
    npc_write(&writer, leaver);
    npc_writer_close(&writer);
    base64_write((slice){out.bytes.chars, out.bytes.length}, &encoded);
    record_begin(parcel, "brain");
    npc_identify(leaver, parcel);
    record_put_text(parcel, "receipt-to",
                    wants_receipt ? name_of_node(all, platform_here(all->platform)) : NULL);
    term_key(&parcel->terms, "records");
    term_add_text(&parcel->terms, TERM_STRING, encoded.chars, encoded.length);
    record_close(parcel);
    text_free(&encoded);
    record_writer_free(&out);
    return term_built(&parcel->terms);
}

const char *npc_move(npc *leaver, uint32_t to, bool wants_receipt) {
    brains *all = leaver->kind->all;
    record_writer parcel = {0};
    leaver->is_moving = true;
    const char *refusal = platform_move_npc(all->platform, &leaver->mind.agent, to,
                                            wrap(leaver, wants_receipt, &parcel));
    if (refusal)
        leaver->is_moving = false;
    record_writer_free(&parcel);
    return refusal;
}

/* The NPC must be the first agent that is added, to inherit the id of its stand-in. */
static npc *settle_in(brains *all, record_reader *in, const term *parcel, slice mind_bytes) {
    npc *arrived = npc_from_record(all, in, parcel);
    npc_reader reader = {.in = in};
    if (!arrived || !npc_enrol(arrived, NULL))
        return NULL;
    if (!mind_bytes.length)
        record_fault(in, "it is garbled");
    npcs_read(&reader, all, mind_bytes.chars, mind_bytes.length);
    npc_reader_close(&reader);
    agent_continue(&arrived->mind.agent);
    return arrived;
}

static void send_receipt(brains *all, const char *to, const char *name) {
    record_writer note = {0};
    record_begin(&note, ARRIVAL_TOPIC);
    record_put_text(&note, "npc", name);
    record_close(&note);
    if (strcmp(to, name_of_node(all, platform_here(all->platform))) == 0)
        orders_note_arrival(all->mover, name, NO_NODE);
    else
        platform_tell(all->platform, to, term_built(&note.terms));
    record_writer_free(&note);
}

static void unwrap(void *context, const npc_address *address, const term *parcel, bool is_late) {
    brains *all = context;
    record_reader in = {.home = all->home, .has_lost_strangers = is_late};
    arena store = {0};
    const char *encoded = term_text(record_term(&in, parcel, "records"));
    const char *sender = record_optional_text(&in, parcel, "receipt-to");
    slice bytes = base64_read((slice){encoded, strlen(encoded)}, &store);
    npc *arrived = settle_in(all, &in, parcel, bytes);
    if (arrived && !record_ok(&in)) {
        npc_blank(arrived);
        voice_notice(&arrived->mind, (source_place){0},
                     "its mind could not be read after a move, so it begins afresh: %s", in.fault);
    }
    if (arrived && is_late)
        agent_defer(&arrived->mind.agent, abroad_rejoin, arrived);
    if (sender)
        send_receipt(all, sender, address->name);
    arena_free(&store);
}

static strand *first_migrant(mind *self) {
    list_each (held, &self->goals, goal, held) {
        if (held->intention != held || !held->frame)
            continue;
        strands_walk(self, &held->frame->main, true);
        vec_each (each, &self->shop->walk)
            if ((*each)->waits == WAITS_FOR_MOVE)
                return *each;
    }
    return NULL;
}

static void forget_destination(strand *migrant) {
    free(migrant->reissue);
    migrant->reissue = NULL;
}

/* A strand that waits to move is restored as one that has yet to take that step. */
static void see_off(brains *all, const char *name) {
    npc *leaver = map_find_named(&all->npcs_by_name, name);
    strand *migrant = leaver ? first_migrant(&leaver->mind) : NULL;
    if (!migrant)
        return;
    uint32_t to = placement_node_named(platform_places(all->platform), term_text(migrant->reissue));
    const char *refusal = npc_move(leaver, to, false);
    if (!refusal)
        return;
    mind *self = &leaver->mind;
    mind_enter(self);
    forget_destination(migrant);
    self->failed_at = migrant->at->place;
    strand_fail(self, migrant, datum_symbol(self->engine, refusal));
    strand_ready(self, migrant);
    agent_continue(&self->agent);
}

static void on_settled(void *context) {
    mover *self = context;
    __typeof__(self->migrants) leaving = self->migrants;
    self->migrants = (__typeof__(leaving)){0};
    vec_each (name, &leaving) {
        see_off(self->all, *name);
        free(*name);
    }
    vec_free(&leaving);
    orders_proceed(self);
}

static void note_migrant(void *migrant) {
    const npc *self = migrant;
    vec_push(&self->kind->all->mover->migrants, memory_copy_string(self->name));
}

static term *destination_of(const remote_call *call) {
    term_builder *out = &call->mind->shop->terms;
    const char *name;
    if (!evaluate_name(call->mind->engine, call->arguments, "migrate", &name))
        return NULL;
    term_begin(out);
    term_add_symbol(out, name);
    return term_copy(term_built(out));
}

/* The step is taken again on the new node, where it has nothing left to do. */
static datum start_migrate(const remote_call *call) {
    mind *self = call->mind;
    strand *running = call->strand;
    const platform *others = npc_of(self)->kind->all->platform;
    if (!running->reissue)
        running->reissue = destination_of(call);
    bool stays = !others || !running->reissue;
    uint32_t to = stays
                      ? NO_NODE
                      : placement_node_named(platform_places(others), term_text(running->reissue));
    if (!stays && to == NO_NODE)
        engine_fail(self->engine, "unknown-node");
    if (to == NO_NODE || to == platform_here(others)) {
        forget_destination(running);
    } else {
        running->waits = WAITS_FOR_MOVE;
        agent_defer(&self->agent, note_migrant, npc_of(self));
    }
    return self->engine->yes;
}

static datum start_node_name(const remote_call *call) {
    const brains *all = npc_of(call->mind)->kind->all;
    return datum_symbol(call->mind->engine,
                        all->platform ? name_of_node(all, platform_here(all->platform)) : "local");
}

const remote_step moving_steps[] = {
    {"migrate", REMOTE_WAITS, 1, 1, "(migrate NODE)", NULL, start_migrate},
    {"node-name", REMOTE_AT_ONCE, 0, 0, "(node-name)", NULL, start_node_name},
    {0},
};

void mover_join(brains *all) {
    all->mover = memory_new(mover);
    all->mover->all = all;
    platform_unpack_with(all->platform, unwrap, all);
    node_hook(all->home, NODE_SETTLED, on_settled, all->mover);
    orders_join(all->mover);
}

void mover_free(mover *self) {
    if (!self)
        return;
    orders_free(self);
    vec_each (name, &self->migrants)
        free(*name);
    vec_free(&self->migrants);
    free(self);
}
