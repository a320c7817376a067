#include "tests/body/cast.h"

#include "runtime/b2b.h"
#include "runtime/reader.h"
#include "tests/written_terms.h"

static bool slots_agree(const term *fact, const term *pattern, bool only_key) {
    term_each (slot, pattern) {
        const char *name = term_text(slot);
        if (only_key && strcmp(name, "id") != 0 && strcmp(name, "name") != 0)
            continue;
        const term *value = term_slot(fact, name);
        if (!value || !term_equal(value, term_children(slot)))
            return false;
    }
    return term_is(fact, term_text(pattern));
}

static void forget(puppet *self, const term *pattern, bool only_key) {
    uint32_t kept = 0;
    vec_each (fact, &self->beliefs) {
        if (slots_agree(*fact, pattern, only_key))
            free(*fact);
        else
            self->beliefs.items[kept++] = *fact;
    }
    self->beliefs.count = kept;
}

static bool declares_slot(const vocabulary_belief *belief, const char *name) {
    for (uint32_t i = 0; i < belief->slot_count; i++)
        if (strcmp(belief->slots[i].name, name) == 0)
            return true;
    return false;
}

static void believe(puppet *self, const term *fact) {
    const vocabulary_belief *declared = map_find_named(&self->words->beliefs, term_text(fact));
    if (!declared)
        abort();
    term_each (slot, fact)
        assert_true(declares_slot(declared, term_text(slot)));
    forget(self, fact, true);
    if (!declared->is_event)
        vec_push(&self->beliefs, term_copy(fact));
}

static void apply_percepts(puppet *self, const term *percepts) {
    term_each (percept, percepts) {
        if (term_is(percept, B2B_REMOVE))
            forget(self, term_children(percept), false);
        else if (!term_is(percept, B2B_REPLACE_ALL))
            believe(self, percept);
    }
}

static void note_answer(puppet *self, const acl_message *reply, game_time now) {
    text_format(&self->mail, "%u ", (unsigned)reply->conversation);
    self->answered_at = now;
    text_cut(&self->answer, 0);
    if (reply->content)
        term_write(reply->content, &self->answer);
    else
        text_add(&self->answer, "done");
}

static void puppet_turn(agent *member, const acl_message *mail, game_time now) {
    puppet *self = container_of(member, puppet, agent);
    for (; mail; mail = mail->next) {
        if (mail->is_reply)
            note_answer(self, mail, now);
        else if (mail->performative == ACL_INFORM)
            apply_percepts(self, mail->content);
        text_add(&self->mail, acl_performative_name(mail->performative));
        if (mail->content) {
            text_add(&self->mail, " ");
            term_write(mail->content, &self->mail);
        }
        text_add(&self->mail, "\n");
    }
}

static void puppet_release(agent *member) {
    puppet *self = container_of(member, puppet, agent);
    vec_each (fact, &self->beliefs)
        free(*fact);
    vec_free(&self->beliefs);
    text_free(&self->mail);
    text_free(&self->shown);
    text_free(&self->answer);
    free(self);
}

void cast_open(cast *self, uint32_t workers) {
    static const agent_class puppets = {puppet_turn, puppet_release};
    node_def def = node_def_default();
    def.fast = true;
    def.workers = workers;
    *self = (cast){.node = node_create(&def)};
    self->bodies = bodies_create(self->node, true);
    self->pool = node_add_pool(self->node, &puppets);
}

void cast_close(cast *self) {
    node_destroy(self->node);
    bodies_destroy(self->bodies);
    vec_each (words, &self->vocabularies) {
        map_free(&(*words)->beliefs);
        map_free(&(*words)->actions);
    }
    vec_free(&self->vocabularies);
    term_builder_free(&self->scratch);
    arena_free(&self->store);
}

static const form *read_forms(cast *self, const char *source) {
    mistakes found = {0};
    const form *forms =
        reader_read(source, strlen(source), (source_place){"test", 1, 1}, &self->store, &found);
    assert_int_equal(found.errors, 0);
    mistakes_free(&found);
    return forms;
}

static vocabulary_belief *read_belief(cast *self, const form *construct) {
    vocabulary_belief *belief = arena_new(&self->store, vocabulary_belief, 1);
    vocabulary_slot *slots = arena_new(&self->store, vocabulary_slot, construct->count);
    *belief = (vocabulary_belief){construct->items[1]->text, slots, 0,
                                  .is_event = form_has_head(construct, "defevent")};
    form_each_from (part, construct, 2)
        if (strstr(form_head(part), "slot"))
            slots[belief->slot_count++].name = part->items[1]->text;
    return belief;
}

static vocabulary_action *read_action(cast *self, const form *construct) {
    vocabulary_action *action = arena_new(&self->store, vocabulary_action, 1);
    action->name = construct->items[1]->text;
    form_each_from (option, construct, 3) {
        if (form_has_head(option, "timeout"))
            action->timeout = form_is_symbol(option->items[1], "never")
                                  ? (double)GAME_NEVER
                                  : (double)option->items[1]->integer;
        if (!form_has_head(option, "uses"))
            continue;
        const char **uses = arena_new(&self->store, const char *, option->count);
        form_each_from (part, option, 1)
            uses[action->use_count++] = part->text;
        action->uses = uses;
    }
    return action;
}

const vocabulary *cast_vocabulary(cast *self, const char *source) {
    vocabulary *words = arena_new(&self->store, vocabulary, 1);
    const form *constructs = read_forms(self, source);
    form_each (construct, constructs) {
        if (form_has_head(construct, "defaction"))
            map_add_named(&words->actions, read_action(self, construct));
        else
            map_add_named(&words->beliefs, read_belief(self, construct));
    }
    vec_push(&self->vocabularies, words);
    return words;
}

const term *cast_term(cast *self, const char *written) {
    term_begin(&self->scratch);
    add_form(read_forms(self, written)->items[0], &self->scratch);
    return term_built(&self->scratch);
}

puppet *cast_add(cast *self, const char *name, const char *kind, const vocabulary *words) {
    puppet *fresh = memory_new(puppet);
    fresh->words = words;
    assert_true(node_add_agent(self->node, self->pool, &fresh->agent, name));
    bodies_embody(self->bodies, name, kind, words);
    return fresh;
}

node_outcome cast_run(cast *self, double seconds) {
    return node_run(self->node, game_time_after(node_now(self->node), seconds));
}

void puppet_send(cast *all, puppet *self, acl_message message, const char *content) {
    if (!message.receiver_name)
        message.receiver_name = arena_format(&all->store, "%s" B2B_BODY_SUFFIX, self->agent.name);
    message.ontology = ONTOLOGY_B2B;
    message.content = content ? cast_term(all, content) : NULL;
    agent_send(&self->agent, &message);
}

uint64_t puppet_request(cast *all, puppet *self, const char *action, int32_t layer) {
    acl_message request = {
        .performative = ACL_REQUEST, .conversation = ++self->conversation, .layer = layer};
    text_cut(&self->answer, 0);
    puppet_send(all, self, request, action);
    return self->conversation;
}

void puppet_cancel(cast *all, puppet *self, uint64_t conversation) {
    puppet_send(all, self, (acl_message){.performative = ACL_CANCEL, .conversation = conversation},
                NULL);
}

void puppet_end(cast *all, puppet *self) {
    puppet_send(all, self, (acl_message){.performative = ACL_INFORM}, "(" B2B_ENDED ")");
    agent_end(&self->agent);
}

const char *puppet_take_mail(puppet *self) {
    text_cut(&self->shown, 0);
    text_add(&self->shown, text_string(&self->mail));
    text_cut(&self->mail, 0);
    return text_string(&self->shown);
}

const char *puppet_beliefs(puppet *self, const char *belief, const char *slot) {
    text_cut(&self->shown, 0);
    vec_each (fact, &self->beliefs) {
        if (!term_is(*fact, belief))
            continue;
        if (self->shown.length)
            text_add(&self->shown, slot ? " " : "\n");
        term_write(slot ? term_slot(*fact, slot) : *fact, &self->shown);
    }
    return text_string(&self->shown);
}
