/* Writes answers as JSON. */
#include <string.h>

#include "bridge/protocol/state.h"

static json_writer *begin(guest *self) {
    text_cut(&self->hub->answer, 0);
    json_open(self->hub->writer, NULL);
    return self->hub->writer;
}

static void finish(guest *self) {
    bridge *hub = self->hub;
    json_close(hub->writer);
    self->def.answer(self->def.context, hub->answer.chars, hub->answer.length);
}

static void write_time(guest *self) {
    game_time now = node_now(self->hub->def.home), latest = self->hub->latest;
    json_add_number(self->hub->writer, "time", game_time_seconds(latest > now ? latest : now));
}

static void write_keys(json_writer *out, const term *frame) {
    if (frame)
        term_each (slot, frame)
            json_add_term(out, term_text(slot), term_children(slot));
}

static void write_object(json_writer *out, const notice *item) {
    bool is_action = item->kind == NOTICE_ACTION || item->kind == NOTICE_APPROVAL;
    json_open(out, NULL);
    if (is_action || item->kind == NOTICE_REPLY || item->kind == NOTICE_ROLLBACK)
        json_add_term(out, "id", &(term){TERM_INTEGER, sizeof(term), .integer = item->id});
    if (item->kind != NOTICE_REPLY)
        json_add_string(out, "npc", item->npc);
    if (item->kind == NOTICE_SPAWN)
        json_add_string(out, "kind", item->npc_kind);
    if (is_action) {
        json_add_string(out, "action", term_text(item->content));
        json_add_term(out, "args", item->content);
    }
    write_keys(out, is_action ? item->more : item->content);
    json_close(out);
}

static void write_item(json_writer *out, const notice *item) {
    if (item->kind == NOTICE_CANCEL)
        json_add_number(out, NULL, (double)item->id);
    else if (item->kind == NOTICE_DESPAWN)
        json_add_string(out, NULL, item->npc);
    else if (item->kind == NOTICE_ERROR)
        json_add_term(out, NULL, item->content);
    else
        write_object(out, item);
}

void guest_answer(guest *self) {
#define NOTICE_LIST(kind, list) [kind] = (list),
    static const char *const lists[] = {NOTICE_TABLE(NOTICE_LIST)};
#undef NOTICE_LIST
    if (!self->owes_answer)
        return;
    self->owes_answer = false;
    json_writer *out = begin(self);
    write_time(self);
    notice item;
    for (bool has_item = guest_next_notice(self, &item); has_item;) {
        notice_kind kind = item.kind;
        if (kind == NOTICE_LOADED || kind == NOTICE_SAVED) {
            json_add_term(out, lists[kind], item.content);
            has_item = guest_next_notice(self, &item);
            continue;
        }
        json_open_array(out, lists[kind]);
        for (; has_item && item.kind == kind; has_item = guest_next_notice(self, &item))
            write_item(out, &item);
        json_close_array(out);
    }
    finish(self);
}

void answer_with_refusal(guest *self) {
    json_writer *out = begin(self);
    if (self->stage == GUEST_PLAYING)
        write_time(self);
    json_open_array(out, "errors");
    json_add_string(out, NULL, guest_refusal(self));
    json_close_array(out);
    finish(self);
}

typedef VEC(const char *) name_list;

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void write_sorted(json_writer *out, const char *key, name_list *names) {
    vec_sort(names, compare_names);
    json_open_array(out, key);
    vec_each (name, names)
        json_add_string(out, NULL, *name);
    json_close_array(out);
    vec_free(names);
}

static void write_trait(json_writer *out, const vocabulary_trait *trait) {
    json_open(out, NULL);
    json_add_string(out, "trait", trait->name);
    json_add_number(out, "min", trait->least);
    json_add_number(out, "max", trait->most);
    json_add_number(out, "low", trait->low);
    json_add_number(out, "high", trait->high);
    json_close(out);
}

static void write_shown_levels(json_writer *out, const vocabulary *words) {
    const vocabulary_belief *belief;
    json_open(out, "shown");
    map_each (belief, &words->beliefs)
        if (belief->is_shown)
            json_add_number(out, belief->name, belief->shown_from);
    json_close(out);
}

static void write_kind(json_writer *out, const bridge_kind *kind) {
    const vocabulary *words = kind->words;
    const vocabulary_belief *belief;
    const vocabulary_action *action;
    name_list names = {0};
    json_open(out, NULL);
    json_add_string(out, "kind", kind->name);
    json_open_array(out, "traits");
    for (uint32_t i = 0; i < words->trait_count; i++)
        write_trait(out, &words->traits[i]);
    json_close_array(out);
    map_each (belief, &words->beliefs)
        if (!belief->is_unread)
            vec_push(&names, belief->name);
    write_sorted(out, "beliefs", &names);
    map_each (action, &words->actions)
        vec_push(&names, action->name);
    write_sorted(out, "actions", &names);
    if (words->has_shown_beliefs)
        write_shown_levels(out, words);
    json_close(out);
}

void answer_with_welcome(guest *self) {
    const bridge_def *def = &self->hub->def;
    json_writer *out = begin(self);
    json_add_number(out, "welcome", BRIDGE_VERSION);
    write_time(self);
    json_open_array(out, "npcs");
    const notice_list *births = &self->out.lists[NOTICE_SPAWN];
    for (notice born; births->taken < births->posted.count && guest_next_notice(self, &born);)
        write_object(out, &born);
    json_close_array(out);
    json_open_array(out, "kinds");
    for (uint32_t i = 0; i < def->kind_count; i++)
        write_kind(out, &def->kinds[i]);
    json_close_array(out);
    finish(self);
}
