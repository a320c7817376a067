/* The leader asks every node to `halt`, again and again until what all have sent and received
 * cancels out, as in quiet.c. Then it has each say `fence` to all others: what follows a fence is
 * set aside until the end. Then come the tasks. Each step is answered by `done`, and is taken only
 * when the node is about to sleep, so that nothing is left half done. */
#include "runtime/platform/summit.h"

#include "runtime/platform/state.h"

enum { MOST_HALTS = 64 };

static term_builder *begin_note(platform *self, const char *step) {
    term_builder *out = note_begin(self, SUMMIT_TOPIC);
    note_add_integer(out, "id", self->meeting.id);
    term_key(out, "step");
    term_add_symbol(out, step);
    return out;
}

static void attend(platform *self, int64_t id, peer *leader) {
    self->meeting.id = id;
    self->meeting.leader = leader;
    timekeeping_hold(self, &self->meeting.is_halted, true);
}

static void leave(platform *self) {
    summit *own = &self->meeting;
    each_peer (each, self)
        post_lift_fence(self, each);
    timekeeping_hold(self, &own->is_halted, false);
    quiet_start_afresh(self);
    free(own->tasks);
    free(own->order);
    text_free(&own->fault);
    *own = (summit){.def = own->def};
}

/* Sends the note that has been begun, and does as it says itself. */
static void give_order(platform *self) {
    summit *own = &self->meeting;
    const term *order = note_end(self);
    platform_tell(self, NULL, order);
    free(own->order);
    own->order = term_copy(order);
    own->awaited = self->def.places->nodes.count - 1;
    own->balance = 0;
    own->has_fenced = false;
    node_rouse(self->def.home);
}

bool summit_call(platform *self, const term *tasks, text *why) {
    each_peer (each, self) {
        if (each->stage != PEER_UP || !each->has_begun) {
            text_format(why, "node '%s' is not up; try again when it is", each->name);
            return false;
        }
    }
    if (self->meeting.is_halted) {
        text_add(why, "another is under way; try again when it is over");
        return false;
    }
    attend(self, platform_next_serial(self), NULL);
    self->meeting.tasks = term_copy(tasks);
    begin_note(self, "halt");
    give_order(self);
    return true;
}

static bool is_step(const term *note, const char *step) {
    return term_is(term_slot(note, "step"), step);
}

static void note_fault(summit *own, const char *about, const char *cause) {
    if (!own->fault.length)
        text_format(&own->fault, "node '%s': %s", about, cause);
}

/* False while it waits for the fences of others. */
static bool obey(platform *self) {
    summit *own = &self->meeting;
    const term *task = term_slot(own->order, "task");
    text why = {0};
    if (task && !own->def.perform(own->def.context, task, !own->leader, &why))
        note_fault(own, self->login.node, text_string(&why));
    text_free(&why);
    if (!is_step(own->order, "fence-all"))
        return true;
    if (!own->has_fenced) {
        begin_note(self, "fence");
        platform_tell(self, NULL, note_end(self));
    }
    own->has_fenced = true;
    each_peer (each, self)
        if (!each->is_fenced)
            return false;
    return true;
}

static void follow(platform *self) {
    summit *own = &self->meeting;
    if (!own->order || !obey(self))
        return;
    free(own->order);
    own->order = NULL;
    term_builder *out = begin_note(self, "done");
    note_add_integer(out, "balance", (int64_t)quiet_own_balance(self));
    term_key(out, "fault");
    term_add_text(out, TERM_STRING, text_string(&own->fault), own->fault.length);
    platform_tell(self, own->leader->name, note_end(self));
}

static void adjourn(platform *self) {
    summit_def def = self->meeting.def;
    text fault = self->meeting.fault;
    self->meeting.fault = (text){0};
    timekeeping_tell_pace(self, NULL);
    begin_note(self, "adjourn");
    platform_tell(self, NULL, note_end(self));
    leave(self);
    def.conclude(def.context, fault.length ? fault.chars : NULL);
    text_free(&fault);
}

static void give_next_order(platform *self) {
    summit *own = &self->meeting;
    const term *task = term_child(own->tasks, own->tasks_given);
    bool is_halting = is_step(own->order, "halt");
    if (is_halting && own->balance + quiet_own_balance(self) == 0) {
        begin_note(self, "fence-all");
    } else if (is_halting && ++own->halts < MOST_HALTS) {
        begin_note(self, "halt");
    } else if (!is_halting && task) {
        term_key(begin_note(self, "perform"), "task");
        term_add(&self->note, task);
        own->tasks_given++;
    } else {
        text_add(&own->fault, is_halting ? "outsiders keep the nodes busy; try again" : "");
        adjourn(self);
        return;
    }
    give_order(self);
}

/* The others need the leader's fence before they can answer. */
static void lead(platform *self) {
    summit *own = &self->meeting;
    bool may_obey = !own->awaited || is_step(own->order, "fence-all");
    bool is_done = !own->fault.length && may_obey && obey(self) && !own->awaited;
    if (own->fault.length)
        adjourn(self);
    else if (is_done)
        give_next_order(self);
}

void summit_proceed(platform *self) {
    if (self->meeting.is_halted)
        (self->meeting.leader ? follow : lead)(self);
}

static void hear_summit(void *context, const char *from, const term *note) {
    platform *self = context;
    summit *own = &self->meeting;
    peer *sender = peer_named(self, from);
    const term *fault = term_slot(note, "fault");
    if (!own->is_halted && is_step(note, "halt"))
        attend(self, note_integer(note, "id"), sender);
    if (!own->is_halted || note_integer(note, "id") != own->id)
        return;
    node_rouse(self->def.home);
    if (is_step(note, "fence")) {
        sender->is_fenced = true;
    } else if (is_step(note, "adjourn")) {
        leave(self);
    } else if (is_step(note, "done")) {
        own->awaited--;
        own->balance += (uint64_t)note_integer(note, "balance");
        if (fault && !own->fault.length)
            text_add(&own->fault, term_text(fault));
    } else {
        free(own->order);
        own->order = term_copy(note);
    }
}

void summit_break(platform *self, peer *absent) {
    summit *own = &self->meeting;
    if (!own->is_halted)
        return;
    post_lift_fence(self, absent);
    note_fault(own, absent->name, "it went away in the middle; try again when it is back");
    node_rouse(self->def.home);
    if (own->leader == absent) {
        leave(self);
    } else if (own->leader) {
        free(own->order);
        begin_note(self, "give-up");
        own->order = term_copy(note_end(self));
    }
}

void summit_open(platform *self, const summit_def *def) {
    self->meeting.def = *def;
    post_on_upkeep(self, SUMMIT_TOPIC, hear_summit);
}

void summit_free(platform *self) {
    free(self->meeting.tasks);
    free(self->meeting.order);
    text_free(&self->meeting.fault);
    each_peer (each, self)
        text_list_free(&each->fenced);
}
