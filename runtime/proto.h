/* proto.h: the compiler of Proto, the language of group scripts. Any thread may read a finished
 * library or program. runtime/crowd.h runs a program. */
#ifndef WITS_RUNTIME_PROTO_H
#define WITS_RUNTIME_PROTO_H

#include "runtime/mistakes.h"

enum { PROTO_MOST_NUMBERS = 64 }; /* in one tuple, with those of the tuples inside it */

/* All zeroes is an empty one. */
typedef struct {
    map stock, own; /* definitions, by name */
    VEC(struct proto_definition *) own_in_order;
    const char *stock_file;
    arena store;
} proto_library;

/* Adds a file's definitions. A mistake in the stock library's code is reported at the author's call
 * of it. `path` must outlive the library and its programs. */
void proto_library_read(proto_library *self, const char *source, size_t length, const char *path,
                        bool is_stock, mistakes *found);
/* Reports what is wrong with the author's definitions whatever their arguments may be. */
void proto_library_check(const proto_library *self, mistakes *found);
void proto_library_free(proto_library *self);

/* A parameter of the script, or a value that it reads by (sense NAME DEFAULT). */
typedef struct {
    const char *name;
    uint32_t size;       /* how many numbers it holds */
    const double *usual; /* its default; NULL for a parameter that must be given */
    uint32_t first;      /* the program's own */
} proto_input;

/* What (raise NAME SLOT VALUE...) tells. The value of (finish) is the one slot of an event that has
 * no name. */
typedef struct {
    const char *name;
    const char *const *slots;
    const uint32_t *sizes; /* how many numbers each slot holds */
    uint32_t slot_count;
    source_place place;
    uint32_t first; /* the program's own */
} proto_event;

typedef struct proto_program {
    const char *name;
    VEC(proto_input) inputs; /* the parameters come first */
    uint32_t parameter_count;
    VEC(proto_event) events;
    VEC(const char *) labels; /* of its stages and priorities */
    uint32_t value_size;      /* how many numbers its value holds */
    double range;             /* within which members are neighbours */
    uint64_t fingerprint;     /* programs that share it can take over each other's state */
    uint64_t identity;        /* those that share this do just the same */
    uint32_t holders;
    struct proto_code *code;
    arena store;
} proto_program;

/* Compiles the definition of that name, which was asked for at `place`. NULL if that added an
 * error. The program needs nothing of the library. */
proto_program *proto_compile(const proto_library *library, const char *name, source_place place,
                             mistakes *found);
/* It is freed when the compiler's caller and each later holder have released it. NULL is ignored.
 */
proto_program *proto_program_hold(proto_program *self);
void proto_program_release(proto_program *self);

#endif
