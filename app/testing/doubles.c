#include "app/testing/doubles.h"

#include <math.h>

#include "agents/body/engine.h"
#include "runtime/b2b.h"
#include "runtime/conversation.h"
#include "runtime/names.h"

enum { USUAL_ACTION_SECONDS = 1 };

typedef struct {
    agent agent;
    doubles *troupe;
    acl_message opening; /* of the last conversation that it began, without its content */
} puppet;

typedef struct {
    const term *cue, *responses;
} scripted;

typedef struct {
    const term *cue;
    approval verdict;
} ruling;

/* A script that is being played, to an action or to a message. */
typedef struct {
    heap_entry due;
    const term *next, *end;
    action_id action;
    puppet *speaker;
    conversation talk;
} performance;

struct doubles {
    node *home;
    const char *npc;
    const phrasebook *phrases;
    bodies *bodies;
    engine *link;
    agent_pool *pool;
    puppet prompter; /* it speaks for the body, so that what a test gives arrives in order */
    map puppets;
    VEC(scripted) scripts;
    VEC(ruling) rulings;
    heap playing;
    uint64_t performances, conversations;
    unifier bound;
    term_builder scratch;
};

static void play(doubles *self, performance fields, const term *responses, double delay) {
    performance *begun = arena_copy(self->phrases->store, &fields, sizeof fields);
    if (responses) {
        term_builder out = {0};
        unify_substitute(responses, &self->bound, &out);
        responses = term_builder_finish(&out, self->phrases->store);
        begun->next = term_children(responses);
        begun->end = term_after(responses);
    }
    heap_set(&self->playing, &begun->due, game_time_after(node_now(self->home), delay),
             ++self->performances);
    node_stop(self->home);
}

/* The latest script for the observation in `scratch`, or NULL. */
static const term *responses_to_scratch(doubles *self) {
    term_close(&self->scratch);
    for (uint32_t at = self->scripts.count; at--;)
        if (observation_matches(self->scripts.items[at].cue, term_built(&self->scratch),
                                &self->bound))
            return self->scripts.items[at].responses;
    return NULL;
}

static void *appear(void *context, body *newcomer) {
    (void)context;
    return newcomer;
}

static void vanish(void *context, void *actor) {
    (void)context, (void)actor;
}

static void cancel(void *context, void *actor, action_id id) {
    (void)context, (void)actor, (void)id;
}

static void begin_observation(doubles *self, const term *action_frame) {
    term_begin(&self->scratch);
    term_open(&self->scratch, "action");
    term_add(&self->scratch, action_frame);
}

static approval decide(void *context, const char *npc, const term *action_frame) {
    doubles *self = context;
    (void)npc;
    begin_observation(self, action_frame);
    term_close(&self->scratch);
    for (uint32_t at = self->rulings.count; at--;)
        if (observation_matches(self->rulings.items[at].cue, term_built(&self->scratch),
                                &self->bound))
            return self->rulings.items[at].verdict;
    return APPROVAL_SILENT;
}

static double usual_seconds(const engine_particulars *given) {
    return given && !isnan(given->duration) ? given->duration - given->elapsed
                                            : USUAL_ACTION_SECONDS;
}

static void start(void *context, void *actor, const engine_action *action) {
    doubles *self = context;
    begin_observation(self, action->frame);
    const term *responses =
        strcmp(body_npc(actor), self->npc) == 0 ? responses_to_scratch(self) : NULL;
    play(self, (performance){.action = action->id}, responses,
         responses ? 0 : usual_seconds(action->particulars));
}

static void hear(agent *base, const acl_message *mail, game_time now) {
    puppet *hearer = container_of(base, puppet, agent);
    doubles *self = hearer->troupe;
    (void)now;
    for (; mail; mail = mail->next) {
        term_begin(&self->scratch);
        term_open(&self->scratch, "message");
        term_add_symbol(&self->scratch, base->name);
        term_add_symbol(&self->scratch, acl_performative_name(mail->performative));
        if (mail->content)
            term_add(&self->scratch, mail->content);
        const term *responses = responses_to_scratch(self);
        if (responses)
            play(self,
                 (performance){.speaker = mail->is_reply ? NULL : hearer,
                               .talk = conversation_of(mail)},
                 responses, 0);
    }
}

static void release(agent *base) {
    (void)base;
}

static void connect_engine(doubles *self, bodies *all, const vocabulary *const *words,
                           uint32_t count) {
    VEC(const char *) skills = {0};
    const vocabulary_action *each;
    for (uint32_t at = 0; at < count; at++)
        map_each (each, &words[at]->actions)
            vec_push(&skills, each->name);
    engine_connect(all,
                   &(engine_def){skills.items, skills.count, self, appear, vanish, start, cancel,
                                 .step = NULL},
                   &self->link);
    vec_free(&skills);
}

doubles *doubles_create(const doubles_def *def) {
    static const agent_class puppets = {hear, release};
    doubles *self = memory_new(doubles);
    self->home = def->home;
    self->npc = def->npc;
    self->phrases = def->phrases;
    self->pool = node_add_pool(def->home, &puppets);
    self->prompter.troupe = self;
    node_add_agent(def->home, self->pool, &self->prompter.agent, "test.prompter");
    self->bodies = def->bodies;
    bodies_approve_with(def->bodies, (approver){decide, self});
    if (!def->has_world)
        connect_engine(self, def->bodies, def->vocabularies, def->vocabulary_count);
    return self;
}

bool doubles_cast(doubles *self, const char *name) {
    if (map_find_named(&self->puppets, name))
        return true;
    puppet *added = arena_new(self->phrases->store, puppet, 1);
    added->troupe = self;
    if (!node_add_agent(self->home, self->pool, &added->agent, name))
        return false;
    map_add_named(&self->puppets, added);
    return true;
}

void doubles_perceive(doubles *self, const term *percepts) {
    text name = {0};
    name_of_body(self->npc, false, &name);
    bodies_note_percepts(self->bodies, self->npc, percepts);
    agent_forward(&self->prompter.agent,
                  &(acl_message){ACL_INFORM, ONTOLOGY_B2B, node_find(self->home, name.chars),
                                 .sender_name = name.chars, .receiver_name = self->npc,
                                 .content = percepts});
    text_free(&name);
    node_settle(self->home);
}

void doubles_send(doubles *self, const char *from, acl_performative act, const term *content) {
    puppet *sender = map_find_named(&self->puppets, from);
    acl_message message = {act, .receiver_name = self->npc};
    if (act == ACL_ACCEPT_PROPOSAL || act == ACL_REJECT_PROPOSAL || act == ACL_CANCEL) {
        message.protocol = sender->opening.protocol;
        message.conversation = sender->opening.conversation;
    } else if ((message.protocol = conversation_protocol(&message)) != PROTOCOL_NONE) {
        message.conversation = ++self->conversations;
        sender->opening = message;
    }
    message.content = content;
    agent_send(&sender->agent, &message);
    node_settle(self->home);
}

void doubles_script(doubles *self, const term *cue, const term *responses) {
    vec_push(&self->scripts, (scripted){cue, responses});
}

void doubles_rule(doubles *self, const term *cue, bool is_approved) {
    vec_push(&self->rulings, (ruling){cue, is_approved ? APPROVAL_YES : APPROVAL_NO});
}

void doubles_set_detail(doubles *self, int level) {
    bodies_set_detail(self->bodies, self->npc, level);
    node_settle(self->home);
}

static void respond(doubles *self, const performance *playing, const term *response) {
    const term *first = term_children(response);
    if (term_is(response, "perceive"))
        doubles_perceive(self, first);
    else if (term_is(response, "return"))
        engine_succeed(self->link, playing->action, first);
    else if (term_is(response, "fail"))
        engine_fail(self->link, playing->action, term_text(first));
    else if (playing->speaker)
        conversation_answer(&playing->speaker->agent, &playing->talk,
                            (acl_performative)first->integer, term_child(response, 1));
    node_settle(self->home);
}

/* To its next wait or its end. Nothing more comes of an action that has been cancelled. */
static void go_on(doubles *self, performance *playing) {
    heap_remove(&self->playing, &playing->due);
    while (playing->next != playing->end) {
        const term *response = playing->next;
        playing->next = term_after(response);
        if (playing->action && !engine_awaits(self->link, playing->action))
            return;
        if (term_is(response, "wait")) {
            heap_set(&self->playing, &playing->due,
                     game_time_after(node_now(self->home), term_number(term_children(response))),
                     playing->due.tie);
            return;
        }
        respond(self, playing, response);
    }
    if (playing->action)
        engine_succeed(self->link, playing->action, NULL);
}

game_time doubles_respond(doubles *self) {
    for (heap_entry *first; (first = heap_first(&self->playing));) {
        if (first->key > node_now(self->home))
            return first->key;
        go_on(self, container_of(first, performance, due));
    }
    return GAME_NEVER;
}

void doubles_destroy(doubles *self) {
    map_free(&self->puppets);
    vec_free(&self->scripts);
    vec_free(&self->rulings);
    vec_free(&self->playing);
    vec_free(&self->bound);
    term_builder_free(&self->scratch);
    free(self);
}
