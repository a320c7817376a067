/* Carries out orders, between rounds. */
#include "bridge/protocol/state.h"
#include "runtime/conversation.h"

/* What one frame's percepts may come to once each "*" has been copied for every NPC. */
#define MOST_BROADCAST_BYTES ((size_t)256 << 20)

static double ability(const term *abilities, const char *name) {
    const term *given = abilities ? term_slot(abilities, name) : NULL;
    return given && term_is_number(given) ? term_number(given) : 0;
}

/* Its sight is of no use, since a far body senses only what the engine reports. */
static void note_abilities(puppet *self, const term *given) {
    body_set_abilities(self->body, (body_abilities){.speed = ability(given, "speed"),
                                                    .reach = ability(given, "reach")});
}

/* A PERCEPT_SET's content is (BELIEF (sequence FACT...)). */
static void perceive(puppet *self, const order *given, const term *content) {
    if (given->is_position && puppet_is_adrift(self))
        return;
    if (given->verb == PERCEPT_ADD)
        body_add_percept(self->body, content);
    else if (given->verb == PERCEPT_REMOVE)
        body_remove_percept(self->body, content);
    else
        body_set_percepts(self->body, term_text(content), term_children(content));
    if (given->is_position || given->is_abilities)
        (given->is_position ? pose_note_percept : note_abilities)(
            self, given->verb == PERCEPT_ADD ? content : term_child(term_children(content), 0));
}

static void apply_to_body(puppet *self, const order *given, const term *content) {
    switch ((order_kind)given->kind) {
    case ORDER_PERCEPT:
    case ORDER_BROADCAST:
        if (!given->is_near || pose_is_near(self, given->numbers))
            perceive(self, given, content);
        break;
    case ORDER_POSE:
        if (puppet_is_adrift(self))
            break;
        pose_note(self, given->numbers);
        pose_offer(self);
        break;
    case ORDER_OBJECT:
        poses_place_object(self->owner, given, content);
        break;
    case ORDER_DETAIL:
        detail_apply_level(self, (int)given->level);
        break;
    case ORDER_TUNE:
        body_tune(self->body, content);
        break;
    case ORDER_WATCH:
        self->is_watched = given->level;
        body_watch(self->body, self->is_watched);
        break;
    case ORDER_ASK:
        ask_send(self->owner, given->id, content);
        break;
    case ORDER_DESPAWN:
        body_despawn(self->body);
        break;
    default:
        break;
    }
}

static RARELY_CALLED void give_up_birth(puppet *self, const char *cause) {
    outbox_post_error(self->owner, "spawn: '%s' was not born: %s", self->npc, cause);
    puppet_end(self, NULL);
}

static OUT_OF_LINE void keep_for_later(puppet *self, const order *given, const term *content) {
    batch *backlog = self->backlog = self->backlog ? self->backlog : memory_new(batch);
    order kept = *given;
    kept.who = NULL;
    kept.content = content ? backlog->terms.used : NO_TERM;
    if (content)
        term_add(&backlog->terms, content);
    vec_push(&backlog->orders, kept);
}

static void deliver(puppet *self, const order *given, const term *content) {
    if (self->body && !self->backlog)
        apply_to_body(self, given, content);
    else if (self->has_ended)
        return;
    else if (!self->body && engine_now(self->owner->link) >
                                game_time_after(self->ordered_at, CONVERSATION_PATIENCE_SECONDS))
        give_up_birth(self, "the node of its brain does not answer");
    else
        keep_for_later(self, given, content);
}

/* A birth waits until every NPC of that name that the engine has despawned has gone. */
static bool is_name_free(const puppet *self) {
    const puppet *leaver;
    map_each_match (leaver, &self->owner->hub->leavers, hash_string(self->npc))
        if (leaver->serial < self->serial)
            return false;
    return true;
}

static void order_birth(puppet *self, const term *birth) {
    const bridge_def *def = &self->owner->hub->def;
    text why = {0};
    self->is_awaited = true;
    if (!self->body && !def->order_birth(def->context, birth, &why))
        give_up_birth(self, text_string(&why));
    text_free(&why);
}

void backlog_resume(puppet *self) {
    batch *backlog = self->backlog;
    if (!backlog || (!self->is_awaited && !is_name_free(self)))
        return;
    self->backlog = NULL;
    if (!self->is_awaited)
        order_birth(self, term_at(&backlog->terms, backlog->orders.items[0].content));
    if (!self->body && !self->has_ended) {
        self->backlog = backlog;
        return;
    }
    vec_each (kept, &backlog->orders) {
        order next = *kept;
        next.who = self;
        deliver(self, &next, term_at(&backlog->terms, next.content));
    }
    engine_flush(self->owner->link);
    batch_release(self->owner->hub, backlog);
}

static OUT_OF_LINE void spawn(puppet *self, const order *given, const term *birth) {
    self->ordered_at = engine_now(self->owner->link);
    self->is_due = true;
    if (is_name_free(self))
        order_birth(self, birth);
    else
        keep_for_later(self, given, birth);
}

static void reach(batch *frame, puppet *hearer, const order *given, const term *content) {
    if (hearer->kind != given->audience || !hearer->is_due ||
        frame->broadcast_bytes > MOST_BROADCAST_BYTES)
        return;
    deliver(hearer, given, content);
    frame->broadcast_bytes += content->size;
    if (frame->broadcast_bytes > MOST_BROADCAST_BYTES)
        outbox_post_error(frame->from, "percepts: those for \"*\" come to more than 256 MiB in "
                                       "one frame, and the rest were dropped; send fewer");
}

static OUT_OF_LINE void broadcast(guest *from, batch *frame, const order *given,
                                  const term *content) {
    if (frame->broadcast_bytes > MOST_BROADCAST_BYTES)
        return;
    if (given->is_near) {
        poses_find_near(from, given->numbers);
        vec_each (hit, &from->hub->hits)
            reach(frame, container_of(hit->point, puppet, point), given, content);
        return;
    }
    list_each (each, &from->puppets, puppet, in_guest)
        reach(frame, each, given, content);
}

static void pay_pose_of_actor(guest *from, action_id id) {
    body *actor = from->owed_poses.first ? engine_performer(from->link, id) : NULL;
    if (actor)
        pose_pay(body_actor(actor));
}

void order_apply(guest *from, batch *frame, const order *next) {
    const term *content = term_at(&frame->terms, next->content);
    switch ((order_kind)next->kind) {
    case ORDER_SPAWN:
        spawn(next->who, next, content);
        break;
    case ORDER_BROADCAST:
        broadcast(from, frame, next, content);
        break;
    case ORDER_SUCCEED:
        pay_pose_of_actor(from, next->id);
        engine_succeed(from->link, next->id, content);
        break;
    case ORDER_FAIL:
        pay_pose_of_actor(from, next->id);
        engine_fail(from->link, next->id, term_text(content));
        break;
    case ORDER_ESTIMATE: /* a hurried frame is ahead of the clock */
        engine_estimate(from->link, next->id,
                        next->numbers[0] + game_time_seconds(frame->time - engine_now(from->link)));
        break;
    case ORDER_OBSERVE:
        detail_apply_observer(from, next, content);
        break;
    case ORDER_APPROVE:
        engine_approve(from->link, next->id, next->verb);
        break;
    case ORDER_CANCEL_ASK:
        ask_cancel(from, next->id);
        break;
    default:
        if (next->who)
            deliver(next->who, next, content);
        else
            poses_place_object(from, next, content);
    }
}
