/* code.h: Proto's bytecode. Every call is expanded and every tuple taken apart, so an instruction
 * works on plain numbers: a column of them, with one for each member of a block (a lane) or, inside
 * a hood, one for each neighbour of those (an edge). One dispatch so serves hundreds of numbers. */
#ifndef WITS_RUNTIME_PROTO_CODE_H
#define WITS_RUNTIME_PROTO_CODE_H

#include <math.h>

#include "runtime/proto.h"

/* X(op, operands, result from a, b and c) */
#define ARITHMETIC_TABLE(X)               \
    X(OP_ADD, 2, a + b)                   \
    X(OP_SUBTRACT, 2, a - b)              \
    X(OP_MULTIPLY, 2, (a) * (b))          \
    X(OP_DIVIDE, 2, a / b)                \
    X(OP_MODULO, 2, a - b * floor(a / b)) \
    X(OP_POWER, 2, pow(a, b))             \
    X(OP_ARCTANGENT, 2, atan2(a, b))      \
    X(OP_LESS, 2, a < b ? 1.0 : 0.0)      \
    X(OP_AT_MOST, 2, a <= b ? 1.0 : 0.0)  \
    X(OP_EQUAL, 2, a == b ? 1.0 : 0.0)    \
    X(OP_ABSOLUTE, 1, fabs(a))            \
    X(OP_FLOOR, 1, floor(a))              \
    X(OP_ROOT, 1, sqrt(a))                \
    X(OP_LOGARITHM, 1, log(a))            \
    X(OP_EXPONENTIAL, 1, exp(a))          \
    X(OP_SINE, 1, sin(a))                 \
    X(OP_COSINE, 1, cos(a))               \
    X(OP_SELECT, 3, a != 0 ? b : c)

typedef enum {
#define ARITHMETIC_ENUMERATOR(op, operands, result) op,
    ARITHMETIC_TABLE(ARITHMETIC_ENUMERATOR)
#undef ARITHMETIC_ENUMERATOR
        OP_CONSTANT,
    OP_SECONDS,  /* since the last round */
    OP_INPUT,    /* `slot` of the inputs */
    OP_LOAD,     /* `slot` of the last round's state */
    OP_RANDOM,   /* `slot` tells the draws of one round apart */
    OP_SIGHT,    /* where d holds, whether (a, b, c) can be seen, or with `slot` walked to */
    OP_LIFT,     /* each edge gets its lane's a */
    OP_GATHER,   /* each edge gets its neighbour's `slot` */
    OP_GEOMETRY, /* the column `slot` that OP_HOOD has filled */
    OP_SUM,      /* these three bring each lane's edges down to one number */
    OP_LEAST,
    OP_MOST,
    /* From here on they give no value. */
    OP_STORE,    /* a into `slot` of this round's state */
    OP_STORE_IF, /* the same where b holds */
    OP_RAISE,    /* the event `slot`, where a holds */
    OP_HOOD,     /* lists the edges of lanes where a holds, to neighbours that had `slot` set */
    OP_BRANCH,   /* if a holds nowhere, clears `extent` slots from `slot` and goes on at its join */
    OP_JOIN,
} opcode;

enum { MOST_OPERANDS = 4 };

#define NO_COLUMN UINT32_MAX

typedef struct {
    opcode op;
    bool on_edges;      /* of its result */
    bool includes_self; /* OP_HOOD */
    uint32_t out, in[MOST_OPERANDS];
    uint32_t slot, extent;
    uint32_t join; /* OP_BRANCH */
    double constant;
} instruction;

/* The inputs that every program has. */
enum {
    INPUT_POSITION,
    INPUT_LAST_POSITION = INPUT_POSITION + 3,
    INPUT_IS_MEMBER = INPUT_LAST_POSITION + 3,
    INPUT_NUMBER,
    INPUT_SEED,
    INPUT_ROUNDS,
    FIXED_INPUTS
};

/* The slots of state that every program has. Each round begins by clearing them. */
enum { SLOT_VELOCITY, SLOT_LABEL = SLOT_VELOCITY + 3, SLOT_PRESENT, FIXED_SLOTS };

/* The columns of edges that OP_HOOD fills. */
enum {
    GEOMETRY_VECTOR,
    GEOMETRY_SQUARED = GEOMETRY_VECTOR + 3,
    GEOMETRY_IS_OTHER,
    GEOMETRY_COLUMNS
};

typedef VEC(instruction) instruction_vec;

typedef struct proto_code {
    instruction_vec constants, steps;
    uint32_t lane_columns, edge_columns;
    uint32_t input_count, slot_count;
    uint32_t value_slot;
    bool has_hoods;
} proto_code;

static inline double arithmetic(opcode op, double a, double b, double c) {
    switch (op) {
#define ARITHMETIC_CASE(op, operands, result) \
    case op:                                  \
        return result;
        ARITHMETIC_TABLE(ARITHMETIC_CASE)
#undef ARITHMETIC_CASE
    default:
        return 0;
    }
}

/* layout.c: fills in the steps and constants from instructions whose operands are indices in
 * `made`. It drops what is not used, and shares columns between values that do not overlap. */
void code_lay_out(proto_code *code, const instruction *made, uint32_t made_count,
                  const uint32_t *order, uint32_t order_count);

#endif
