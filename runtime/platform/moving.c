/* Moving an NPC's brain to another node, with no message lost or out of order.
 *
 * The old node says `moving` to all, behind the NPC's last mail. Each then holds back what it has
 * for the NPC, and answers `holding`, behind its own last. So with every answer in, both directions
 * are drained. The old node passes on what came, and then the parcel. The new node announces the
 * NPC as it would a birth, and that lets the held mail go. */
#include "runtime/platform/state.h"

typedef struct {
    npc_address address; /* begins with the name */
    uint32_t to, awaited;
    bool is_late;      /* from a save, by a node that the others have counted as lost */
    bool *owes_answer; /* by node */
    const term *parcel;
    arena store;
} move;

static void take_in(platform *self, npc_address address, const term *parcel, bool is_late) {
    node *home = self->def.home;
    held_mail mail = {0};
    node_settle(home);
    address.brain = self->def.here;
    stand_ins_make_way(self, address.name, &mail);
    self->unpack(self->unpacker, &address, parcel, is_late);
    self->moves_made++;
    platform_enrol_npc(self, &address);
    stand_ins_release(self, &mail);
}

static void send_on(platform *self, move *done) {
    npc_address address = done->address;
    address.brain = done->to;
    platform_enrol_npc(self, &address);
    term_builder *out = note_begin(self, "parcel");
    platform_write_address(self, &address, out);
    term_key(out, "holds");
    term_add(out, done->parcel);
    platform_consign(self, done->to, note_end(self));
    self->moves_made++;
}

static void finish(platform *self, move *done, bool is_called_off) {
    map_remove_named(&self->moves, done);
    if (!is_called_off && self->peers[done->to].stage == PEER_UP)
        send_on(self, done);
    else
        take_in(self, done->address, done->parcel, done->is_late);
    arena_free(&done->store);
    free(done);
}

static void note_answer(platform *self, move *pending, uint32_t from) {
    pending->awaited -= pending->owes_answer[from];
    pending->owes_answer[from] = false;
    if (!pending->awaited)
        finish(self, pending, false);
}

static move *add_move(platform *self, npc_address address, uint32_t to, const term *parcel) {
    move *begun = memory_new(move);
    address.name = arena_copy_string(&begun->store, address.name);
    address.dna = term_keep(address.dna, &begun->store);
    begun->address = address;
    begun->to = to;
    begun->parcel = term_keep(parcel, &begun->store);
    begun->owes_answer = arena_new(&begun->store, bool, self->def.places->nodes.count);
    map_add_named(&self->moves, begun);
    return begun;
}

const char *platform_move_npc(platform *self, agent *leaver, uint32_t to, const term *parcel) {
    if (to == self->def.here || self->peers[to].stage != PEER_UP)
        return to == self->def.here ? "already-there" : REASON_DISCONNECTED;
    /* As text, a term can take up to twice its size. */
    if (parcel->size > LINK_RECORD_BYTES / 2 || self->peers[to].is_jammed)
        return "overloaded";
    npc_address address;
    platform_find_npc(self, leaver->name, &address);
    move *begun = add_move(self, address, to, parcel);
    node_settle(self->def.home);
    stand_ins_replace(self, leaver, begun->address.name, &self->peers[to]);
    each_peer (each, self)
        begun->awaited += begun->owes_answer[each->index] = peer_is_open(each);
    lanes_see_off(self, begun->address.name);
    return NULL;
}

void moving_announce(platform *self, const char *name) {
    const move *begun = map_find_named(&self->moves, name);
    if (!begun)
        return;
    term_add_symbol(note_begin(self, "moving"), name);
    note_add_integer(&self->note, "to", begun->to);
    platform_tell(self, NULL, note_end(self));
}

static void hear_moving(void *context, const char *from, const term *note) {
    platform *self = context;
    if (!peer_named(self, from) || !term_child(note, 0))
        return;
    node_settle(self->def.home);
    stand_ins_hold(self, term_text(term_child(note, 0)), (uint32_t)note_integer(note, "to"));
    term_add(note_begin(self, "holding"), term_child(note, 0));
    platform_tell(self, from, note_end(self));
}

static void hear_holding(void *context, const char *from, const term *note) {
    platform *self = context;
    const term *name = term_child(note, 0);
    move *pending = name ? map_find_named(&self->moves, term_text(name)) : NULL;
    if (pending && peer_named(self, from))
        note_answer(self, pending, peer_named(self, from)->index);
}

static void hear_parcel(void *context, const char *from, const term *note) {
    platform *self = context;
    npc_address address;
    if (peer_named(self, from) && platform_read_address(self, note, &address) &&
        term_slot(note, "holds"))
        take_in(self, address, term_slot(note, "holds"), self->is_taking_late);
}

typedef VEC(move *) move_list;

static move_list list_moves(const platform *self) {
    move_list all = {0};
    move *pending;
    map_each (pending, &self->moves)
        vec_push(&all, pending);
    return all;
}

void platform_call_off_moves(platform *self) {
    move_list all = list_moves(self);
    vec_each (each, &all)
        finish(self, *each, true);
    vec_free(&all);
}

void moving_pass_over(platform *self, const peer *lost) {
    move_list all = list_moves(self);
    vec_each (each, &all)
        if (!(*each)->is_late)
            note_answer(self, *each, lost->index);
    vec_free(&all);
    stand_ins_release_lost(self, lost);
}

void moving_save(const platform *self, record_writer *out) {
    const move *pending;
    map_each (pending, &self->moves) {
        record_begin(out, "move");
        platform_write_address(self, &pending->address, &out->terms);
        record_put_text(out, "to", self->peers[pending->to].name);
        record_put_term(out, "holds", pending->parcel);
        record_open_list(out, "awaits");
        each_peer (each, self)
            if (pending->owes_answer[each->index])
                record_put_text(out, NULL, each->name);
        record_close(out);
        record_end(out);
    }
}

/* Without its ties, the node calls these off once it has its agents. */
void moving_restore(platform *self, record_reader *in, const record_set *saved) {
    npc_address address;
    record_each (record, in, saved, "move") {
        const peer *to = peer_named(self, record_text(in, *record, "to"));
        if (!platform_read_address(self, *record, &address))
            continue;
        move *pending = add_move(self, address, to ? to->index : self->def.here,
                                 record_term(in, *record, "holds"));
        pending->is_late = !self->has_kept_ties;
        term_each (name, record_list(in, *record, "awaits")) {
            const peer *silent = peer_named(self, record_text(in, name, NULL));
            if (silent && self->has_kept_ties)
                pending->awaited += pending->owes_answer[silent->index] = true;
        }
    }
}

void platform_unpack_with(platform *self, npc_unpacker *unpack, void *context) {
    self->unpack = unpack;
    self->unpacker = context;
    platform_on(self, "moving", hear_moving, self);
    platform_on(self, "holding", hear_holding, self);
    platform_on(self, "parcel", hear_parcel, self);
}

void moving_free(platform *self) {
    move *pending;
    map_each (pending, &self->moves) {
        arena_free(&pending->store);
        free(pending);
    }
    map_free(&self->moves);
}
