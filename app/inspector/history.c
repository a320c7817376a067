#include "app/inspector/history.h"

#include <string.h>

#include "runtime/b2b.h"
#include "runtime/base/map.h"
#include "runtime/linda.h"

const char *message_receiver(const event *message, size_t *length) {
    const char *name = message->what + strcspn(message->what, " ");
    name += *name != '\0';
    *length = strcspn(name, " ");
    return name;
}

static bool ends_with(const char *name, size_t length, const char *ending) {
    size_t needed = strlen(ending);
    return length >= needed && memcmp(name + length - needed, ending, needed) == 0;
}

static bool is_body(const char *name, size_t length) {
    return ends_with(name, length, B2B_BODY_SUFFIX) || ends_with(name, length, LINDA_LOCATOR);
}

static bool message_is_bodily(const event *message) {
    size_t length;
    const char *receiver = message_receiver(message, &length);
    return is_body(receiver, length) || is_body(message->who, strlen(message->who));
}

uint32_t history_hash(const char *name) {
    return (uint32_t)hash_bytes(name, strlen(name));
}

/* One block: the event, its detail, and its strings. */
static event *copy_event(const event *happened, uint32_t *size) {
    event copy = *happened;
    const char **strings[] = {&copy.who, &copy.what, &copy.why, &copy.place.file};
    size_t lengths[count_of(strings)], detail_size = copy.detail ? copy.detail->size : 0;
    size_t total = sizeof copy + detail_size;
    for (size_t i = 0; i < count_of(strings); i++)
        total += lengths[i] = *strings[i] ? strlen(*strings[i]) + 1 : 0;
    event *block = memory_alloc(total);
    char *next = (char *)(block + 1);
    if (detail_size)
        copy.detail = memcpy(next, copy.detail, detail_size);
    next += detail_size;
    for (size_t i = 0; i < count_of(strings); next += lengths[i++])
        if (lengths[i])
            *strings[i] = memcpy(next, *strings[i], lengths[i]);
    *block = copy;
    *size = (uint32_t)(total + sizeof(memory));
    return block;
}

static void forget_oldest(history *self) {
    memory *oldest = &self->all.items[self->first++];
    self->bytes -= oldest->size;
    self->since = oldest->time;
    if (oldest->sort < MEMORY_OF_SCENE) {
        free(oldest->happened);
        return;
    }
    free(self->opening[oldest->sort - MEMORY_OF_SCENE]);
    self->opening[oldest->sort - MEMORY_OF_SCENE] = oldest->happened;
}

static void add(history *self, memory made, const event *happened) {
    made.time = happened->time;
    made.happened = copy_event(happened, &made.size);
    self->bytes += made.size;
    vec_push(&self->all, made);
    while (self->bytes > self->most_bytes)
        forget_oldest(self);
    if (self->first <= self->all.count / 2)
        return;
    self->all.count -= self->first;
    memmove(self->all.items, self->all.items + self->first, self->all.count * sizeof(memory));
    self->first = 0;
}

void history_add_event(history *self, const event *happened) {
    memory made = {.who_hash = history_hash(happened->who), .sort = (uint8_t)happened->kind};
    if (happened->kind == EVENT_MESSAGE) {
        size_t length;
        const char *receiver = message_receiver(happened, &length);
        made.to_hash = (uint32_t)hash_bytes(receiver, length);
        made.is_bodily = message_is_bodily(happened);
    }
    add(self, made, happened);
}

void history_add_scene(history *self, game_time time, scene_part part, const term *marks) {
    add(self, (memory){.sort = (uint8_t)(MEMORY_OF_SCENE + part)},
        &(event){.time = time, .detail = marks});
}

typedef struct {
    memory kept;
    uint32_t order;
} numbered_memory;

static int by_time(const void *left, const void *right) {
    const numbered_memory *a = left, *b = right;
    if (a->kept.time != b->kept.time)
        return a->kept.time < b->kept.time ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

void history_sort(history *self) {
    memory *items = self->all.items + self->first;
    uint32_t count = self->all.count - self->first;
    numbered_memory *sorted = memory_zeroed(count + 1, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (numbered_memory){items[i], i};
    qsort(sorted, count, sizeof *sorted, by_time);
    for (uint32_t i = 0; i < count; i++)
        items[i] = sorted[i].kept;
    free(sorted);
}

void history_clear(history *self, game_time now) {
    while (self->first < self->all.count)
        forget_oldest(self);
    for (scene_part part = 0; part < SCENE_PART_COUNT; part++)
        free(self->opening[part]);
    vec_free(&self->all);
    *self = (history){.most_bytes = self->most_bytes, .since = now};
}

uint32_t history_end(const history *self, game_time time) {
    uint32_t low = self->first, high = self->all.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (self->all.items[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const term *history_scene(const history *self, scene_part part, game_time time) {
    for (uint32_t at = history_end(self, time); at-- > self->first;)
        if (self->all.items[at].sort == MEMORY_OF_SCENE + part)
            return self->all.items[at].happened->detail;
    return self->opening[part] ? self->opening[part]->detail : NULL;
}
