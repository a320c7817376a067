/* link_peer PATIENCE_MS NODE[/] NODE...: one end of a link; a visitor, with the slash. It prints
 * what happens, obeys a line of stdin at a time, and closes the link at the end of stdin. send PEER
 * COUNT BYTES   numbered records, which the receiver checks byte for byte ping PEER COUNT round
 * trips, one after another */
#include "runtime/link.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/map.h"
#include "runtime/base/text.h"
#include "runtime/base/vec.h"
#include "runtime/random.h"

typedef struct {
    const char *name;
    unsigned long sent, to_send, bytes, received, pings;
} partner;

typedef struct {
    xmpp_link *link;
    uv_pipe_t input;
    char chunk[256];
    text line, record;
    map partners;
    uint64_t pinged;
    int status;
} tester;

static partner *partner_named(tester *self, const char *name) {
    partner *found = map_find_named(&self->partners, name);
    if (!found) {
        found = memory_new(partner);
        found->name = memory_copy_string(name);
        map_add_named(&self->partners, found);
    }
    return found;
}

static void make_record(text *out, unsigned long number, size_t length) {
    text_cut(out, 0);
    text_format(out, "%lu ", number);
    random_stream noise = {number};
    while (out->length < length)
        text_add_bytes(out, (char *)&(uint64_t){random_next(&noise)}, sizeof(uint64_t));
    text_cut(out, length);
}

static void send_more(void *context, const char *peer) {
    tester *self = context;
    partner *to = partner_named(self, peer);
    for (; to->to_send && link_backlog(self->link, peer) < LINK_CONGESTED_BYTES; to->to_send--) {
        make_record(&self->record, to->sent + 1, to->bytes);
        if (link_send(self->link, peer, "tester", self->record.chars, self->record.length))
            to->sent++;
        else
            printf("refused %s\n", peer);
    }
    link_flush(self->link);
}

static void ping(tester *self, const partner *to) {
    if (to->pings)
        link_send(self->link, to->name, NULL, "?", 1);
    else
        printf("pinged %s in %.3f s\n", to->name, (double)(uv_hrtime() - self->pinged) / 1e9);
}

static void on_receive(void *context, const char *peer, const char *record, size_t length) {
    tester *self = context;
    partner *from = partner_named(self, peer);
    if (*record == '?') {
        link_send(self->link, peer, NULL, "!", 1);
    } else if (*record == '!') {
        from->pings--;
        ping(self, from);
    } else {
        make_record(&self->record, ++from->received, length);
        if (memcmp(record, self->record.chars, length) != 0)
            printf("wrong %s %lu\n", peer, from->received);
        else if (from->received < 10 || from->received % 1000 == 0)
            printf("got %s %lu of %zu bytes\n", peer, from->received, length);
    }
}

static void on_up(void *context, const char *peer) {
    (void)context;
    printf("up %s\n", peer);
}

static void on_down(void *context, const char *peer, const char *why) {
    partner *gone = partner_named(context, peer);
    printf("down %s after %lu: %s\n", peer, gone->received, why);
    *gone = (partner){.name = gone->name};
}

static void on_take_back(void *context, const char *peer, const char *record, size_t length) {
    (void)context;
    printf("returned %s %lu of %zu bytes\n", peer, strtoul(record, NULL, 10), length);
}

static void on_online(void *context) {
    (void)context;
    printf("online\n");
}

static void on_trouble(void *context, const char *message, bool is_fatal) {
    tester *self = context;
    printf("%s: %s\n", is_fatal ? "fatal" : "trouble", message);
    self->status |= is_fatal;
    if (is_fatal)
        uv_stop(self->input.loop);
}

static void obey(tester *self, char *line) {
    const char *verb = strtok(line, " ");
    partner *to = partner_named(self, strtok(NULL, " "));
    unsigned long count = strtoul(strtok(NULL, " "), NULL, 10);
    if (strcmp(verb, "ping") == 0) {
        to->pings = count;
        self->pinged = uv_hrtime();
        ping(self, to);
    } else {
        to->to_send += count;
        to->bytes = strtoul(strtok(NULL, " "), NULL, 10);
    }
    send_more(self, to->name);
}

static void on_room(uv_handle_t *input, size_t wanted, uv_buf_t *room) {
    (void)wanted;
    tester *self = input->data;
    *room = uv_buf_init(self->chunk, sizeof self->chunk);
}

static void on_input(uv_stream_t *input, ssize_t count, const uv_buf_t *bytes) {
    tester *self = input->data;
    if (count < 0)
        uv_stop(input->loop);
    for (ssize_t at = 0; at < count; at++) {
        if (bytes->base[at] == '\n') {
            obey(self, self->line.chars);
            text_cut(&self->line, 0);
        } else {
            text_add_bytes(&self->line, bytes->base + at, 1);
        }
    }
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

int main(int count, char **words) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    uv_loop_t *loop = uv_default_loop();
    tester self = {.input.data = &self};
    VEC(const char *) hosts = {0};
    char *host_list = memory_copy_string(setting("WITS_XMPP_HOST"));
    for (char *host = strtok(host_list, ","); host; host = strtok(NULL, ","))
        vec_push(&hosts, host);
    bool is_visitor = strchr(words[2], '/');
    self.link = link_open(&(link_def){
        .loop = loop,
        .server = {.domain = setting("WITS_XMPP_DOMAIN"),
                   .password = setting("WITS_XMPP_PASSWORD"),
                   .hosts = hosts.items,
                   .host_count = hosts.count,
                   .port = (uint16_t)strtoul(setting("WITS_XMPP_PORT"), NULL, 10),
                   .authority = getenv("WITS_XMPP_CA_FILE")},
        .node = strtok(words[2], "/"),
        .nodes = (const char *const *)words + 3,
        .node_count = (uint32_t)count - 3,
        .is_visitor = is_visitor,
        .patience_ms = (uint32_t)strtoul(words[1], NULL, 10),
        .context = &self,
        .peer_up = on_up,
        .peer_down = on_down,
        .receive = on_receive,
        .relieved = send_more,
        .trouble = on_trouble,
        .take_back = on_take_back,
        .online = on_online,
    });
    uv_pipe_init(loop, &self.input, 0);
    uv_pipe_open(&self.input, 0);
    uv_read_start((uv_stream_t *)&self.input, on_room, on_input);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&self.input, NULL);
    link_close(self.link);

    partner *each;
    map_each (each, &self.partners) {
        free((char *)each->name);
        free(each);
    }
    map_free(&self.partners);
    text_free(&self.line);
    text_free(&self.record);
    vec_free(&hosts);
    free(host_list);
    return uv_loop_close(loop) == 0 ? self.status : 2;
}
