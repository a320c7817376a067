#include "app/cli/acl_json.h"

#include "runtime/fipa/dates.h"
#include "runtime/json.h"

static void add_slice(json_writer *json, const char *key, slice value) {
    json_add_text(json, key, value.chars, value.length);
}

static void add_user(json_writer *json, const fipa_item *item) {
    text key = {0};
    json_open(json, "user");
    for (; item; item = item->next) {
        text_cut(&key, 0);
        text_add_bytes(&key, item->key.chars, item->key.length);
        add_slice(json, key.chars, item->value);
    }
    json_close(json);
    text_free(&key);
}

static void add_agents(json_writer *json, const char *key, const fipa_agent *agent);

static void add_agent(json_writer *json, const char *key, const fipa_agent *agent) {
    if (!agent) {
        json_add_null(json, key);
        return;
    }
    json_open(json, key);
    add_slice(json, "name", agent->name);
    json_open_array(json, "addresses");
    for (const fipa_item *url = agent->addresses; url; url = url->next)
        add_slice(json, NULL, url->value);
    json_close_array(json);
    add_agents(json, "resolvers", agent->resolvers);
    add_user(json, agent->user);
    json_close(json);
}

static void add_agents(json_writer *json, const char *key, const fipa_agent *agent) {
    json_open_array(json, key);
    for (; agent; agent = agent->next)
        add_agent(json, NULL, agent);
    json_close_array(json);
}

/* JSON cannot hold text that is not UTF-8, so that is given as bytes too. */
static void add_content(json_writer *json, const fipa_message *message) {
    slice content = message->content;
    bool is_bytes = message->content_is_bytes || !slice_is_utf8(content);
    text hex = {0};
    for (size_t at = 0; is_bytes && at < content.length; at++) {
        static const char digits[] = "0123456789abcdef";
        unsigned char byte = (unsigned char)content.chars[at];
        text_add_bytes(&hex, (char[]){digits[byte >> 4], digits[byte & 15]}, 2);
    }
    add_slice(json, "content", is_bytes ? (slice){0} : content);
    add_slice(json, "content-hex", is_bytes ? slice_of_text(&hex) : (slice){0});
    text_free(&hex);
}

static void add_reply_by(json_writer *json, const fipa_message *message) {
    if (!message->has_reply_by) {
        json_add_null(json, "reply-by");
        json_add_null(json, "reply-by-ms");
        return;
    }
    text date = {0};
    fipa_write_date(message->reply_by, &date);
    json_add_string(json, "reply-by", date.chars);
    json_add_number(json, "reply-by-ms", (double)message->reply_by);
    text_free(&date);
}

void acl_json_write(const fipa_message *message, text *out) {
    json_writer *json = json_writer_create(out, false);
    json_open(json, NULL);
    json_add_string(json, "performative", acl_performative_name(message->performative));
    add_agent(json, "sender", message->sender);
    add_agents(json, "receiver", message->receivers);
    add_agents(json, "reply-to", message->reply_to);
    add_content(json, message);
    for (fipa_label label = 0; label < FIPA_LABEL_COUNT; label++)
        add_slice(json, fipa_label_name(label), message->labels[label]);
    add_reply_by(json, message);
    add_user(json, message->user);
    json_close(json);
    json_writer_destroy(json);
}
