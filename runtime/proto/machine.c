/* Runs the code, a block of members at a time. */
#include "runtime/proto/machine.h"

#include <string.h>

#include "runtime/random.h"

typedef struct {
    crowd *all;
    const crowd_host *host;
    double seconds;
    uint32_t first; /* the place of the block's first member */
    const double *inputs, *last;
    double *next;
    /* The edges of the hood at hand. */
    uint32_t edge_count, edges_from[LANES + 1];
    size_t *neighbour_state;
} machine;

static double *column_of(const crowd *all, bool on_edges, uint32_t column) {
    return on_edges ? all->edges + (size_t)column * EDGE_ROOM : all->lanes + (size_t)column * LANES;
}

void machine_open(crowd *self) {
    self->lanes = memory_zeroed((size_t)self->code->lane_columns * LANES, sizeof(double));
    self->edges = memory_zeroed((size_t)self->code->edge_columns * EDGE_ROOM, sizeof(double));
    self->neighbour_state = memory_zeroed(EDGE_ROOM, sizeof(size_t));
    vec_each (each, &self->code->constants)
        for (uint32_t at = 0; at < (each->on_edges ? EDGE_ROOM : LANES); at++)
            column_of(self, each->on_edges, each->out)[at] = each->constant;
}

/* The fixed inner loop is what lets the compiler use vector instructions. */
#define ARITHMETIC_LOOP(op, operands, result)                                                    \
    static void run_##op(double *restrict out, const double *restrict as,                        \
                         const double *restrict bs, const double *restrict cs, uint32_t count) { \
        for (size_t from = 0; from < count; from += STRIDE)                                      \
            _Pragma("GCC unroll 8") for (size_t at = 0; at < STRIDE; at++) {                     \
                double a = as[from + at], b = (operands) > 1 ? bs[from + at] : 0;                \
                double c = (operands) > 2 ? cs[from + at] : 0;                                   \
                (void)b, (void)c;                                                                \
                out[from + at] = result;                                                         \
            }                                                                                    \
    }
ARITHMETIC_TABLE(ARITHMETIC_LOOP)
#undef ARITHMETIC_LOOP

typedef void arithmetic_loop(double *restrict out, const double *restrict as,
                             const double *restrict bs, const double *restrict cs, uint32_t count);

static arithmetic_loop *const arithmetic_loops[] = {
#define ARITHMETIC_ROW(op, operands, result) [op] = run_##op,
    ARITHMETIC_TABLE(ARITHMETIC_ROW)
#undef ARITHMETIC_ROW
};

/* Each candidate is written down, and kept only if it counts: a branch here would be guessed wrong
 * half the time. */
static size_t add_neighbours(const machine *self, uint32_t place, uint32_t presence, size_t count) {
    const crowd *all = self->all;
    double *restrict geometry = all->edges;
    size_t *restrict states = self->neighbour_state;
    const double *were_present = all->state + (size_t)presence * LANES;
    const vector3 *positions = all->positions, here = positions[place];
    const uint32_t *other = all->candidates.items + all->candidates_from.items[place];
    const uint32_t *end = all->candidates.items + all->candidates_from.items[place + 1];
    size_t first = crowd_state_offset(all, 0, true),
           block = crowd_state_offset(all, LANES, true) - first;
    double reach = all->program->range * all->program->range;
    for (; other < end; other++) {
        vector3 there = positions[*other];
        double x = there.x - here.x, y = there.y - here.y, z = there.z - here.z;
        double squared = x * x + y * y + z * z;
        size_t state = states[count] = first + *other / LANES * block + *other % LANES;
        geometry[GEOMETRY_VECTOR * EDGE_ROOM + count] = x;
        geometry[(GEOMETRY_VECTOR + 1) * EDGE_ROOM + count] = y;
        geometry[(GEOMETRY_VECTOR + 2) * EDGE_ROOM + count] = z;
        geometry[GEOMETRY_SQUARED * EDGE_ROOM + count] = squared;
        geometry[GEOMETRY_IS_OTHER * EDGE_ROOM + count] = 1;
        count += (squared <= reach) & (were_present[state] > 0);
    }
    return count;
}

static void list_edges(machine *self, const instruction *step, const double *mask) {
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        self->edges_from[lane] = count;
        if (mask[lane] == 0)
            continue;
        if (step->includes_self) {
            for (uint32_t column = 0; column < GEOMETRY_COLUMNS; column++)
                column_of(self->all, true, column)[count] = 0;
            self->neighbour_state[count++] =
                crowd_state_offset(self->all, self->first + lane, false);
        }
        count = (uint32_t)add_neighbours(self, self->first + lane, step->slot, count);
    }
    self->edges_from[LANES] = self->edge_count = count;
}

static void reduce(const machine *self, opcode op, const double *field, double *out) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const double *at = field + self->edges_from[lane],
                     *end = field + self->edges_from[lane + 1];
        double result = op == OP_SUM ? 0 : op == OP_LEAST ? INFINITY : -INFINITY;
        for (; op == OP_SUM && at < end; at++)
            result += *at;
        for (; op == OP_LEAST && at < end; at++)
            result = *at < result ? *at : result;
        for (; op == OP_MOST && at < end; at++)
            result = *at > result ? *at : result;
        out[lane] = result;
    }
}

static void lift(const machine *self, const double *own, double *out) {
    for (uint32_t lane = 0; lane < LANES; lane++)
        for (uint32_t at = self->edges_from[lane]; at < self->edges_from[lane + 1]; at++)
            out[at] = own[lane];
}

static void gather(const machine *self, uint32_t slot, double *restrict out) {
    const double *state = self->all->state + (size_t)slot * LANES;
    for (uint32_t at = 0; at < self->edge_count; at++)
        out[at] = state[self->neighbour_state[at]];
}

static void look(const machine *self, const instruction *step, const double *const *in,
                 double *out) {
    const crowd_host *host = self->host;
    crowd_probe *is_clear = step->slot ? host->walks : host->sees;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t at = step->on_edges ? self->edges_from[lane] : lane;
        for (uint32_t end = step->on_edges ? self->edges_from[lane + 1] : lane + 1; at < end; at++)
            out[at] =
                in[3][at] != 0 &&
                (!is_clear || is_clear(host->context, self->all->positions[self->first + lane],
                                       (vector3){in[0][at], in[1][at], in[2][at]}));
    }
}

static void draw(const machine *self, uint32_t which, double *out) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint64_t stream = hash_mix(hash_mix(0, (uint64_t)self->inputs[INPUT_SEED * LANES + lane]),
                                   (uint64_t)self->inputs[INPUT_NUMBER * LANES + lane]);
        random_stream luck = {
            hash_mix(hash_mix(stream, (uint64_t)self->inputs[INPUT_ROUNDS * LANES + lane]), which)};
        out[lane] = random_unit(&luck);
    }
}

static void note_events(const machine *self, uint32_t event, const double *mask) {
    crowd *all = self->all;
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (mask[lane] != 0)
            vec_push(&all->raised, (raising){self->first + lane, .event = event});
}

static bool holds_anywhere(const double *mask) {
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (mask[lane] != 0)
            return true;
    return false;
}

static void compute(machine *self, const instruction *step, const double *const *in, double *out) {
    size_t slot = (size_t)step->slot * LANES;
    switch (step->op) {
    case OP_SECONDS:
        for (uint32_t lane = 0; lane < LANES; lane++)
            out[lane] = self->seconds;
        break;
    case OP_INPUT:
    case OP_LOAD:
        memcpy(out, (step->op == OP_LOAD ? self->last : self->inputs) + slot, LANES * sizeof *out);
        break;
    case OP_RANDOM:
        draw(self, step->slot, out);
        break;
    case OP_SIGHT:
        look(self, step, in, out);
        break;
    case OP_LIFT:
        lift(self, column_of(self->all, false, step->in[0]), out);
        break;
    case OP_GATHER:
        gather(self, step->slot, out);
        break;
    default:
        reduce(self, step->op, column_of(self->all, true, step->in[0]), out);
    }
}

/* False if a branch is to be passed over. */
static bool perform(machine *self, const instruction *step, const double *const *in) {
    double *stored = step->op == OP_RAISE ? NULL : self->next + (size_t)step->slot * LANES;
    if (step->op == OP_RAISE) {
        note_events(self, step->slot, in[0]);
    } else if (step->op == OP_STORE) {
        memcpy(stored, in[0], LANES * sizeof *stored);
    } else if (step->op == OP_STORE_IF) {
        for (uint32_t lane = 0; lane < LANES; lane++)
            stored[lane] = in[1][lane] != 0 ? in[0][lane] : stored[lane];
    } else if (step->op == OP_HOOD) {
        list_edges(self, step, in[0]);
    } else if (!holds_anywhere(in[0])) {
        memset(stored, 0, (size_t)step->extent * LANES * sizeof *stored);
        return false;
    }
    return true;
}

static void run_steps(machine *self) {
    const instruction_vec *steps = &self->all->code->steps;
    memset(self->next, 0, sizeof(double[FIXED_SLOTS][LANES]));
    for (uint32_t at = 0; at < steps->count;) {
        fetching_go_on(&self->all->ahead);
        const instruction *step = &steps->items[at++];
        bool reads_edges = step->on_edges && step->op != OP_LIFT;
        const double *in[MOST_OPERANDS];
        for (int i = 0; i < MOST_OPERANDS; i++)
            in[i] =
                column_of(self->all, reads_edges,
                          step->in[i] == NO_COLUMN || (step->op >= OP_SUM && step->op <= OP_MOST)
                              ? 0
                              : step->in[i]);
        if (step->op < OP_CONSTANT)
            arithmetic_loops[step->op](column_of(self->all, step->on_edges, step->out), in[0],
                                       in[1], in[2], step->on_edges ? self->edge_count : LANES);
        else if (step->op < OP_STORE)
            compute(self, step, in, column_of(self->all, step->on_edges, step->out));
        else if (!perform(self, step, in))
            at = step->join;
    }
}

void machine_run(crowd *self, uint32_t first, double seconds, const crowd_host *host) {
    run_steps(&(machine){self, host, seconds, first, crowd_input(self, first, 0),
                         crowd_last(self, first, 0),
                         self->state + crowd_state_offset(self, first, false),
                         .neighbour_state = self->neighbour_state});
}
