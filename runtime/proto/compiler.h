/* compiler.h: what the files of the compiler share. It runs a script on values that stand for
 * columns, and what it would compute becomes the code. */
#ifndef WITS_RUNTIME_PROTO_COMPILER_H
#define WITS_RUNTIME_PROTO_COMPILER_H

#include "runtime/base/bitset.h"
#include "runtime/proto/code.h"
#include "runtime/reader.h"

typedef struct proto_definition {
    const char *name;
    const form *source; /* (def NAME (PARAMETER...) BODY...), or the same with `macro` */
    uint32_t required;  /* parameters that have no default */
} proto_definition;

enum { DEFINITION_PARAMETERS = 2, DEFINITION_BODY };

/* A number, which `column` holds, or a tuple. NULL stands for one that a mistake has left unknown:
 * whatever is made from it is unknown too, and gets no mistake of its own. */
typedef struct value {
    uint32_t column; /* the index of the instruction that gives it; NO_COLUMN for a tuple */
    uint32_t count, numbers;
    const struct value **items;
    uint32_t depth; /* of tuples in tuples */
} value;

/* A macro's parameter holds its argument's text, which is expanded afresh wherever it is used. */
typedef struct binding {
    const char *name;
    const value *known;
    bool is_text;
    const form *text; /* NULL if that is unknown */
    const struct binding *text_names, *outer;
    uint32_t count; /* of it and those outside it */
} binding;

/* The members that run a stretch of code. */
typedef struct {
    uint32_t mask;         /* the column that says which */
    uint32_t presence;     /* the slot that remembers it */
    uint32_t was_here;     /* the column of those who ran it in the last round too */
    uint32_t restart, lap; /* the innermost restartable's slot and column; NO_COLUMN: none */
} domain;

/* A hood's edges are listed only once the values that its members export have been worked out,
 * since those may have hoods of their own. So its instructions wait. */
typedef struct {
    number_vec waiting;
    uint32_t number;
} hood;

typedef struct {
    const proto_library *library;
    proto_program *program;
    mistakes *found;
    instruction_vec made; /* `out` is the number of the hood that it belongs to, or 0 */
    number_vec order;
    map constants;
    domain where;
    hood *in_hood; /* NULL outside one */
    uint32_t hoods, draws, depth, expansions, failures;
    source_place blame;     /* the innermost of the author's forms */
    const char *stock_call; /* what the author called there, while its code is expanded */
    bool has_mov, has_given_up;
    arena scratch;
} compiler;

/* library.c */
const proto_definition *library_find(const proto_library *self, const form *name);
void library_offer_names(const proto_library *self, suggestion *nearest);
const char *parameter_name(const form *parameter);

/* emit.c. Each gives a column. */
const value *compiler_fail(compiler *self, const char *format, ...) PRINTF_LIKE(2, 3);
uint32_t emit_instruction(compiler *self, instruction step);
#define STEP(...) ((instruction){.in = {NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN}, __VA_ARGS__})
uint32_t emit_number(compiler *self, double number);
/* With NO_COLUMN for the operands that it lacks. It is on edges if any of them is. */
uint32_t emit_arithmetic(compiler *self, opcode op, uint32_t a, uint32_t b, uint32_t c);
uint32_t emit_with(compiler *self, instruction step, uint32_t a, uint32_t b);
uint32_t emit_on_edges(compiler *self, uint32_t column);
uint32_t emit_not(compiler *self, uint32_t a);
uint32_t emit_and(compiler *self, uint32_t a, uint32_t b);
uint32_t emit_slots(compiler *self, uint32_t count);
bool column_is_field(const compiler *self, uint32_t column);
bool column_is_constant(const compiler *self, uint32_t column, double *number);

/* values.c */
const value *value_of_column(compiler *self, uint32_t column);
const value *value_of_number(compiler *self, double number);
const value *value_of_items(compiler *self, const value **items, uint32_t count);
/* A tuple of three columns that `step` gives, with slots from step.slot on. */
const value *value_of_vector(compiler *self, instruction step);
/* Its columns, in order, in the compiler's scratch. */
uint32_t *value_columns(compiler *self, const value *whole);
/* Of the shape of `like`. */
const value *value_from_columns(compiler *self, const value *like, const uint32_t *columns);
/* A value of that shape from the slots from step.slot on. */
const value *value_from_slots(compiler *self, const value *like, instruction step);
void value_store(compiler *self, const value *stored, uint32_t first_slot);
/* Gives both one shape, by padding the shorter tuple with zeroes. False after a mistake. */
bool values_align(compiler *self, const char *user, const value **left, const value **right);
/* Each is false after a mistake. */
bool value_is_number(compiler *self, const char *user, const value *given);
bool value_is_local(compiler *self, const char *user, const value *given);
const value *value_select(compiler *self, const char *user, uint32_t test, const value *yes,
                          const value *no);

/* expand.c */
const value *expand(compiler *self, const form *source, const binding *names);
/* The last of a list's items from `from` on. */
const value *expand_body(compiler *self, const form *source, uint32_t from, const binding *names);
const binding *binding_keep(compiler *self, binding made);
const binding *bind_name(compiler *self, const char *name, const value *known,
                         const binding *outer);

typedef struct primitive primitive;
enum { ANY_NUMBER = UINT32_MAX };

/* A function gets its arguments' values, none of them unknown. A special form gets its text. */
struct primitive {
    const char *name;
    uint32_t fewest, most;
    const value *(*function)(compiler *self, const primitive *called, const value **given,
                             uint32_t count);
    const value *(*special)(compiler *self, const primitive *called, const form *call,
                            const binding *names);
    int detail; /* an opcode or a slot */
    bool flag;
};

/* Each ends with an empty row. */
extern const primitive proto_arithmetic[], proto_control[], proto_hoods[], proto_senses[];
/* NULL, after offering every name to `nearest`, if there is none. */
const primitive *primitive_named(suggestion *nearest);

/* senses.c: adds an input of the shape of `usual`, a constant, or else of one number. */
const value *add_input(compiler *self, const char *name, const value *usual);
/* Asks for that velocity where `mask` holds. */
void emit_move(compiler *self, const value *velocity, uint32_t mask);

#endif
