/* text_list.h: messages that wait, each as the text in which it will travel. */
#ifndef WITS_RUNTIME_PLATFORM_TEXT_LIST_H
#define WITS_RUNTIME_PLATFORM_TEXT_LIST_H

#include "runtime/fipa/basics.h"
#include "runtime/record.h"

typedef VEC(text) text_list;

static inline void text_list_add(text_list *self, slice bytes) {
    vec_push(self, (text){0});
    text_add_bytes(&vec_last(self), bytes.chars, bytes.length);
}

static inline void text_list_free(text_list *self) {
    vec_each (each, self)
        text_free(each);
    vec_free(self);
}

static inline void text_list_save(const text_list *self, const char *key, record_writer *out) {
    record_open_list(out, key);
    vec_each (each, self)
        record_put_bytes(out, NULL, text_string(each), each->length);
    record_close(out);
}

static inline void text_list_restore(text_list *self, record_reader *in, const term *from,
                                     const char *key) {
    term_each (each, record_list(in, from, key)) {
        vec_push(self, (text){0});
        record_bytes(in, each, NULL, &vec_last(self));
    }
}

#endif
