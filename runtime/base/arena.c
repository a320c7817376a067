#include "runtime/base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/poison.h"

/* Blocks double between these sizes, so that a small arena stays small. */
enum { FIRST_BLOCK_BYTES = 512, LARGEST_BLOCK_BYTES = 64 << 10 };

typedef struct arena_block {
    struct arena_block *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} arena_block;

static arena_block *link_block(arena_block **link, size_t size) {
    arena_block *block = memory_alloc(sizeof *block + size);
    *block = (arena_block){.older = *link, .size = size};
    poison(block->bytes, size);
    *link = block;
    return block;
}

static arena_block *add_block(arena *store, size_t wanted) {
    arena_block *newest = store->newest;
    /* A large piece gets a block of its own, and the newest block stays in use. */
    if (newest && wanted > LARGEST_BLOCK_BYTES / 4)
        return link_block(&newest->older, wanted);
    size_t size = newest ? newest->size * 2 : FIRST_BLOCK_BYTES;
    if (size > LARGEST_BLOCK_BYTES)
        size = LARGEST_BLOCK_BYTES;
    return link_block(&store->newest, size > wanted ? size : wanted);
}

static void *take(arena *store, size_t size, size_t alignment) {
    arena_block *block = store->newest;
    size_t at = block ? (block->used + alignment - 1) & ~(alignment - 1) : 0;
    if (!block || at + size + POISON_GAP > block->size) {
        block = add_block(store, size + POISON_GAP);
        at = 0;
    }
    block->used = at + size + POISON_GAP;
    unpoison(block->bytes + at, size);
    return block->bytes + at;
}

void *arena_alloc(arena *store, size_t size) {
    return memset(take(store, size, alignof(max_align_t)), 0, size);
}

void *arena_copy(arena *store, const void *bytes, size_t size) {
    void *copy = take(store, size, alignof(max_align_t));
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(arena *store, const char *chars, size_t length) {
    char *copy = take(store, length + 1, 1);
    if (length)
        memcpy(copy, chars, length);
    copy[length] = '\0';
    return copy;
}

char *arena_copy_string(arena *store, const char *string) {
    return arena_string(store, string, strlen(string));
}

char *arena_take_text(arena *store, text *made) {
    char *copy = arena_string(store, made->chars, made->length);
    text_free(made);
    return copy;
}

char *arena_format(arena *store, const char *format, ...) {
    text made = {0};
    va_list args;
    va_start(args, format);
    text_format_list(&made, format, args);
    va_end(args);
    return arena_take_text(store, &made);
}

void arena_free(arena *store) {
    while (store->newest) {
        arena_block *block = store->newest;
        store->newest = block->older;
        free(block);
    }
}
