/* The agents of other nodes, as this node's agents see them. Each gets its stand-in when it is
 * first written to or heard from. */
#include "runtime/b2b.h"
#include "runtime/linda.h"
#include "runtime/names.h"
#include "runtime/node_saving.h"
#include "runtime/platform/state.h"
#include "runtime/services.h"

#define COURIER_NAME "platform.courier"

typedef struct {
    agent agent;
    platform *all;
    peer *home;
    list_link at_home;
    held_mail *held; /* while its NPC moves */
} stand_in;

static bool strip_suffix(const char *name, const char *suffix, text *stem) {
    const char *dot = strrchr(name, '.');
    if (!dot || strcmp(dot, suffix) != 0)
        return false;
    text_add_bytes(stem, name, (size_t)(dot - name));
    return true;
}

/* Any other name may be a group's, which the directory's node knows. An NPC that is not known to
 * live may just have been born, so it is worth writing to; but if it has written, it has ended. */
static uint32_t locate(const platform *self, const char *name, bool must_live) {
    const placement *places = self->def.places;
    if (strcmp(name, service_name(SERVICE_SPACE)) == 0)
        return places->space;
    if (strcmp(name, LINDA_LOCATOR) == 0)
        return places->world;
    text stem = {0};
    bool is_figure = strip_suffix(name, B2B_FIGURE_SUFFIX, &stem);
    bool is_body = strip_suffix(name, B2B_BODY_SUFFIX, &stem), lives;
    npc_address npc;
    bool is_npc =
        census_locate(self, is_figure || is_body ? text_string(&stem) : name, &npc, &lives);
    text_free(&stem);
    if (!is_npc)
        return is_figure || is_body ? NO_NODE : places->directory;
    if (must_live && !lives)
        return NO_NODE;
    return is_figure ? places->world : is_body ? npc.body : npc.brain;
}

static stand_in *stand_in_named(const platform *self, const char *name) {
    agent *found = node_agent(self->def.home, node_find(self->def.home, name));
    bool is_one = found && found->pool == self->stand_ins && found != &self->courier;
    return is_one ? container_of(found, stand_in, agent) : NULL;
}

uint32_t stand_ins_locate(const platform *self, const agent *any) {
    bool is_one = any->pool == self->stand_ins && any != &self->courier;
    return is_one ? container_of(any, stand_in, agent)->home->index : self->def.here;
}

static stand_in *add(platform *self, const char *name, peer *home) {
    stand_in *added = memory_new(stand_in);
    if (!node_add_agent(self->def.home, self->stand_ins, &added->agent, name)) {
        free(added);
        return NULL;
    }
    added->all = self;
    added->home = home;
    list_append(&home->stand_ins, &added->at_home);
    return added;
}

static void add_unless_here(platform *self, const char *name, bool must_live) {
    if (strchr(name, '@')) {
        if (self->outsiders)
            outsiders_reach(self->outsiders, name);
        return;
    }
    uint32_t which = locate(self, name, must_live);
    if (which != NO_NODE && which != self->def.here)
        add(self, name, &self->peers[which]);
}

void platform_reach(platform *self, const char *name) {
    if (!node_find(self->def.home, name).generation)
        add_unless_here(self, name, false);
}

static void find_stranger(void *context, const char *name) {
    add_unless_here(context, name, false);
}

static void post(platform *self, acl_message *message) {
    message->sender = node_find(self->def.home, message->sender_name);
    agent_relay(&self->courier, message);
}

void stand_ins_bounce(platform *self, const acl_message *message, const char *reason) {
    bool is_out = message->ontology == ONTOLOGY_LINDA && message->performative == ACL_REQUEST;
    bool is_awaited = message->conversation || message->ontology == ONTOLOGY_NONE || is_out;
    if (message->is_reply || message->performative == ACL_CANCEL || !is_awaited)
        return;
    term_begin(&self->note);
    term_add_symbol(&self->note, reason);
    acl_message failure = acl_reply(message, ACL_FAILURE, term_built(&self->note));
    failure.sender_name = message->receiver_name;
    post(self, &failure);
}

/* To be changed. */
static held_mail *open_held(stand_in *self) {
    agent_touch(&self->agent);
    return self->held;
}

static void hold_back(platform *self, text_list *records, const acl_message *message) {
    text_list_add(records, wire_write_mail(&self->writing, message));
}

/* As in one process, what is sent in the round of a (stop-run) is never read. */
static void carry(agent *receiver, const acl_message *message) {
    if (node_was_stopped_by_agent(receiver->node))
        return;
    if (strcmp(receiver->name, COURIER_NAME) == 0) {
        lanes_take_marker(container_of(receiver, platform, courier), message);
        return;
    }
    stand_in *self = container_of(receiver, stand_in, agent);
    if (peer_is_gone(self->home) && self->home->has_finished)
        return;
    bool frees_tuples = message->performative == ACL_CANCEL && message->protocol == PROTOCOL_TAKE;
    if (self->held)
        hold_back(self->all, &open_held(self)->own, message);
    else if (peer_is_gone(self->home) && frees_tuples)
        post_keep(self->all, self->home, message);
    else if (peer_is_gone(self->home))
        stand_ins_bounce(self->all, message, REASON_DISCONNECTED);
    else if (!post_mail(self->all, self->home, message))
        stand_ins_bounce(self->all, message, "overloaded");
    if (self->home->is_congested)
        agent_set_congested(receiver);
}

static void take_no_turn(agent *self, const acl_message *mail, game_time now) {
    (void)self, (void)mail, (void)now;
}

static held_mail stop_holding(stand_in *self) {
    held_mail mail = self->held ? *open_held(self) : (held_mail){0};
    free(self->held);
    self->held = NULL;
    return mail;
}

static void release(agent *leaver) {
    if (strcmp(leaver->name, COURIER_NAME) == 0)
        return;
    stand_in *self = container_of(leaver, stand_in, agent);
    held_mail unsent = stop_holding(self);
    text_list_free(&unsent.passed_on);
    text_list_free(&unsent.own);
    free(self);
}

void stand_ins_open(platform *self) {
    static const agent_class class = {take_no_turn, release};
    node *home = self->def.home;
    self->stand_ins = node_add_pool(home, &class);
    pool_carry_with(self->stand_ins, carry);
    node_add_agent(home, self->stand_ins, &self->courier, COURIER_NAME);
    node_find_strangers_with(home, find_stranger, self);
    for (service each = 0; each < SERVICE_COUNT; each++)
        platform_reach(self, service_name(each));
}

static void dismiss(stand_in *leaver) {
    list_remove(&leaver->home->stand_ins, &leaver->at_home);
    agent_end_at_once(&leaver->agent);
}

static bool says_nobody_is_there(const acl_message *message) {
    return message->is_reply && message->performative == ACL_FAILURE &&
           term_is(message->content, "unknown-agent");
}

void stand_ins_deliver(platform *self, acl_message *message) {
    const char *sender = message->sender_name;
    stand_in *mover = stand_in_named(self, message->receiver_name);
    if (mover && mover->held) {
        hold_back(self, &open_held(mover)->passed_on, message);
        return;
    }
    if (!node_find(self->def.home, sender).generation)
        add_unless_here(self, sender, true);
    post(self, message);
    stand_in *needless = says_nobody_is_there(message) ? stand_in_named(self, sender) : NULL;
    if (needless && !platform_find_npc(self, sender, &(npc_address){0}))
        dismiss(needless);
}

static void post_records(platform *self, text_list *records) {
    wire codec = {0};
    acl_message message;
    vec_each (record, records)
        if (wire_read(&codec, slice_of_text(record), &message))
            stand_ins_deliver(self, &message);
    wire_free(&codec);
    text_list_free(records);
}

void stand_ins_release(platform *self, held_mail *mail) {
    if (!mail->passed_on.count && !mail->own.count)
        return;
    post_records(self, &mail->passed_on);
    post_records(self, &mail->own);
    node_settle(self->def.home);
}

void stand_ins_release_lost(platform *self, const peer *lost) {
    VEC(held_mail) freed = {0};
    each_peer (home, self)
        list_each (each, &home->stand_ins, stand_in, at_home)
            if (each->held && (home == lost || each->held->bound_for == lost->index))
                if (!map_find_named(&self->moves, each->agent.name))
                    vec_push(&freed, stop_holding(each));
    vec_each (mail, &freed)
        stand_ins_release(self, mail);
    vec_free(&freed);
}

void stand_ins_hold(platform *self, const char *name, uint32_t bound_for) {
    platform_reach(self, name);
    stand_in *mover = stand_in_named(self, name);
    if (!mover || bound_for >= self->def.places->nodes.count)
        return;
    if (!mover->held)
        mover->held = memory_new(held_mail);
    open_held(mover)->bound_for = bound_for;
}

void stand_ins_replace(platform *self, agent *leaver, const char *name, peer *home) {
    held_mail *held = memory_new(held_mail);
    for (const acl_message *unread = leaver->first_mail; unread; unread = unread->next)
        hold_back(self, &held->passed_on, unread);
    agent_make_way(leaver);
    held->bound_for = home->index;
    add(self, name, home)->held = held;
}

void stand_ins_make_way(platform *self, const char *name, held_mail *mail) {
    stand_in *mover = stand_in_named(self, name);
    if (!mover)
        return;
    *mail = stop_holding(mover);
    list_remove(&mover->home->stand_ins, &mover->at_home);
    agent_make_way(&mover->agent);
}

static void review(platform *self, const char *name, bool is_brain) {
    stand_in *known = stand_in_named(self, name);
    if (!known)
        return;
    uint32_t which = locate(self, name, true);
    bool was_npc = is_brain && which == self->def.places->directory &&
                   !platform_find_npc(self, name, &(npc_address){0});
    if (known->held)
        node_settle(self->def.home);
    held_mail mail = stop_holding(known);
    if (which == NO_NODE || which == self->def.here || was_npc) {
        dismiss(known);
    } else {
        list_remove(&known->home->stand_ins, &known->at_home);
        agent_touch(&known->agent);
        known->home = &self->peers[which];
        list_append(&known->home->stand_ins, &known->at_home);
    }
    stand_ins_release(self, &mail);
}

void stand_ins_review(platform *self, const char *npc) {
    text name = {0};
    review(self, npc, true);
    review(self, name_of_body(npc, false, &name), false);
    review(self, name_of_body(npc, true, &name), false);
    text_free(&name);
}

static void say_ended(platform *self, const char *name, service listener) {
    const placement *places = self->def.places;
    if (self->def.here != (listener == SERVICE_SPACE ? places->space : places->directory))
        return;
    note_begin(self, SERVICE_ENDED);
    post(self, &(acl_message){ACL_INFORM, service_ontology(listener), .sender_name = name,
                              .receiver_name = service_name(listener), .content = note_end(self)});
}

typedef struct {
    platform *all;
    uint32_t lost;
} mourning;

/* The AMS knows even those that have never written to this node. */
static void tell_ams(void *context, const npc_address *found) {
    const mourning *self = context;
    if (found->brain == self->lost && !stand_in_named(self->all, found->name))
        say_ended(self->all, found->name, SERVICE_AMS);
}

void stand_ins_lose(platform *self, peer *lost) {
    if (self->def.here == self->def.places->directory)
        platform_each_npc(self, NULL, tell_ams, &(mourning){self, lost->index});
    list_each (each, &lost->stand_ins, stand_in, at_home) {
        if (map_find_named(&self->moves, each->agent.name))
            continue;
        for (service listener = 0; listener < SERVICE_COUNT; listener++)
            say_ended(self, each->agent.name, listener);
        agent_renew(&each->agent);
    }
}

static void save_stand_in(const stand_in *self, record_writer *out) {
    record_begin(out, "stand-in");
    record_put_text(out, "name", self->agent.name);
    record_put_text(out, "home", self->home->name);
    if (self->held) {
        record_put_text(out, "bound-for", self->all->peers[self->held->bound_for].name);
        text_list_save(&self->held->passed_on, "passed-on", out);
        text_list_save(&self->held->own, "own", out);
    }
    record_end(out);
}

void stand_ins_save(const platform *self, record_writer *out) {
    each_peer (home, self)
        list_each (each, &home->stand_ins, stand_in, at_home)
            save_stand_in(each, out);
}

void stand_ins_save_changes(const platform *self, record_writer *out) {
    node_forget_departed(self->def.home, "stand-in", out);
    vec_each (each, node_changed_agents(self->def.home)) {
        if ((*each)->pool != self->stand_ins || *each == &self->courier)
            continue;
        record_instead(out);
        save_stand_in(container_of(*each, stand_in, agent), out);
    }
}

/* The services have theirs already. */
void stand_ins_restore(platform *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "stand-in") {
        peer *home = peer_named(self, record_text(in, *record, "home"));
        const char *bound_for = record_optional_text(in, *record, "bound-for");
        stand_in *added = home ? add(self, record_text(in, *record, "name"), home) : NULL;
        uint32_t to = bound_for ? placement_node_named(self->def.places, bound_for) : NO_NODE;
        if (!added || to == NO_NODE)
            continue;
        added->held = memory_new(held_mail);
        added->held->bound_for = to;
        text_list_restore(&added->held->passed_on, in, *record, "passed-on");
        text_list_restore(&added->held->own, in, *record, "own");
    }
}
