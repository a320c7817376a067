#include "tests/space/desk.h"

#include <inttypes.h>

#include "agents/space/space.h"
#include "runtime/linda.h"
#include "runtime/reader.h"
#include "tests/runtime/testing.h"
#include "tests/written_terms.h"

static void take_turn(agent *own, const acl_message *mail, game_time now) {
    text *log = &container_of(own, client, agent)->office->log;
    (void)now;
    for (; mail; mail = mail->next) {
        if (mail->conversation)
            text_format(log, "%" PRIu64, mail->conversation);
        else
            text_add(log, own->name);
        text_format(log, " %s", acl_performative_name(mail->performative));
        if (mail->content) {
            text_add(log, " ");
            term_write(mail->content, log);
        }
        text_add(log, "\n");
    }
}

static void release(agent *own) {
    (void)own;
}

desk *desk_open(uint32_t tuple_limit) {
    static const agent_class class = {take_turn, release};
    desk *self = memory_new(desk);
    node_def def = node_def_default();
    def.fast = true;
    def.workers = 1;
    def.quotas.tuples = tuple_limit;
    self->home = node_create(&def);
    agent_pool *pool = node_add_pool(self->home, &class);
    for (int i = 0; i < DESK_CLIENTS; i++) {
        self->clients[i].office = self;
        node_add_agent(self->home, pool, &self->clients[i].agent, (char[]){(char)('a' + i), 0});
    }
    self->locator.office = self;
    node_add_agent(self->home, pool, &self->locator.agent, LINDA_LOCATOR);
    space_create(self->home);
    return self;
}

void desk_close(desk *self) {
    node_destroy(self->home);
    text_free(&self->log);
    term_builder_free(&self->built);
    free(self);
}

static void send_text(desk *self, client *sender, acl_message message, const char *content) {
    if (content) {
        arena store = {0};
        mistakes found = {0};
        const form *read =
            reader_read(content, strlen(content), (source_place){"test", 1, 1}, &store, &found);
        assert_int_equal(read->count, 1);
        term_begin(&self->built);
        add_form(read->items[0], &self->built);
        message.content = term_built(&self->built);
        mistakes_free(&found);
        arena_free(&store);
    }
    message.ontology = ONTOLOGY_LINDA;
    message.receiver_name = "space";
    agent_send(&sender->agent, &message);
    assert_int_equal(node_run(self->home, GAME_NEVER), NODE_IDLE);
}

void desk_send(desk *self, uint64_t conversation, acl_performative act, acl_protocol protocol,
               const char *content) {
    send_text(self, &self->clients[(conversation + DESK_CLIENTS - 1) % DESK_CLIENTS],
              (acl_message){act, .conversation = conversation, .protocol = protocol}, content);
}

void desk_locate(desk *self, const char *changes) {
    send_text(self, &self->locator, (acl_message){ACL_INFORM, .conversation = 1, .is_reply = true},
              changes);
}

void desk_wait(desk *self, double seconds) {
    agent_wake_at(&self->locator.agent, game_time_after(node_now(self->home), seconds));
    node_run(self->home, GAME_NEVER);
}

void desk_expect(desk *self, const char *log) {
    assert_string_equal(text_string(&self->log), log);
    text_cut(&self->log, 0);
}

void desk_ask(desk *self, const char *content, const char *log) {
    desk_send(self, 1, ACL_REQUEST, PROTOCOL_REQUEST, content);
    desk_expect(self, log);
}
