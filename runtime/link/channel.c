#include "runtime/link/channel.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/link.h"

/* A record ends in |. These bytes stand for themselves, and any other is written as %XX. */
static bool is_plain(unsigned char byte) {
    static const bool reserved[128] = {
        ['%'] = true, ['|'] = true, ['<'] = true, ['>'] = true, ['&'] = true, [127] = true};
    return byte >= ' ' && byte < 128 && !reserved[byte];
}

static batch *batch_with_room(channel *self) {
    batch *last = list_item(self->batches.last, batch, link);
    if (last && !last->number && last->body.length < BATCH_BYTES)
        return last;
    last = memory_new(batch);
    list_append(&self->batches, &last->link);
    if (!self->unsent)
        self->unsent = last;
    return last;
}

/* Writes as many of the bytes as there is room for, and gives their count. */
static size_t encode(const unsigned char *bytes, size_t length, text *out) {
    static const char digits[] = "0123456789ABCDEF";
    size_t done = 0;
    while (done < length && out->length < BATCH_BYTES) {
        size_t room = BATCH_BYTES - out->length, end = done;
        size_t limit = length - done < room ? length : done + room;
        while (end < limit && is_plain(bytes[end]))
            end++;
        text_add_bytes(out, (const char *)bytes + done, end - done);
        done = end;
        if (done < limit) {
            unsigned char byte = bytes[done++];
            text_add_bytes(out, (char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3);
        }
    }
    return done;
}

void channel_add(channel *self, const char *record, size_t length) {
    self->backlog += length + 1;
    for (bool is_midway = false;; is_midway = true) {
        batch *last = batch_with_room(self);
        last->begins_midway |= is_midway;
        size_t done = encode((const unsigned char *)record, length, &last->body);
        last->weight += done;
        if (done == length) {
            text_add_bytes(&last->body, "|", 1);
            last->weight++;
            return;
        }
        record += done;
        length -= done;
    }
}

const batch *channel_take(channel *self) {
    batch *next = self->unsent;
    if (!next || (!next->number && self->numbered - self->acknowledged >= WINDOW_BATCHES))
        return NULL;
    if (!next->number)
        next->number = ++self->numbered;
    self->unsent = list_item(next->link.next, batch, link);
    return next;
}

static void drop(channel *self, batch *first) {
    if (self->unsent == first)
        self->unsent = list_item(first->link.next, batch, link);
    self->backlog -= first->weight;
    list_remove(&self->batches, &first->link);
    text_free(&first->body);
    free(first);
}

bool channel_acknowledge(channel *self, uint64_t number) {
    if (number <= self->acknowledged || number > self->numbered)
        return false;
    list_each (each, &self->batches, batch, link) {
        if (self->acknowledged == number)
            break;
        self->acknowledged++;
        drop(self, each);
    }
    return true;
}

void channel_rewind(channel *self) {
    self->unsent = list_item(self->batches.first, batch, link);
}

static unsigned digit_value(char digit) {
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'A' + 10) & 15;
}

static void decode(const char *body, text *record, channel_reader *read, void *context) {
    while (*body) {
        size_t plain = strcspn(body, "%|");
        text_add_bytes(record, body, plain);
        body += plain;
        if (*body == '%' && body[1] && body[2]) {
            text_add_bytes(record,
                           &(char){(char)(digit_value(body[1]) << 4 | digit_value(body[2]))}, 1);
            body += 3;
        } else if (*body && *body++ == '|') {
            if (record->length <= LINK_RECORD_BYTES)
                read(context, text_string(record), record->length);
            text_cut(record, 0);
        }
    }
}

bool channel_receive(channel *self, uint64_t number, const char *body, channel_reader *read,
                     void *context) {
    if (number != self->received + 1)
        return false;
    self->received = number;
    text *record = &self->partial;
    decode(body, record, read, context);
    /* No node sends so much, and it is not kept. */
    if (record->length > LINK_RECORD_BYTES)
        text_cut(record, LINK_RECORD_BYTES + 1);
    else if (!record->length && record->capacity > (size_t)2 * BATCH_BYTES)
        text_free(record);
    return true;
}

void channel_read_back(const channel *self, channel_reader *read, void *context) {
    text record = {0};
    bool is_torn =
        self->batches.first && list_item(self->batches.first, batch, link)->begins_midway;
    list_each (each, &self->batches, batch, link) {
        const char *body = each->body.chars, *end = is_torn ? strchr(body, '|') : NULL;
        if (end)
            body = end + 1;
        is_torn &= !end;
        if (!is_torn)
            decode(body, &record, read, context);
    }
    text_free(&record);
}

void channel_free(channel *self) {
    list_each (each, &self->batches, batch, link)
        drop(self, each);
    text_free(&self->partial);
    *self = (channel){0};
}
