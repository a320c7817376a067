#include "runtime/base/bitset.h"
#include "runtime/proto/code.h"

typedef struct {
    proto_code *code;
    const instruction *made;
    uint32_t *last_use; /* from 1, in the order; 0: none */
    uint32_t *column;
    number_vec spare[2]; /* of lanes and of edges */
    number_vec open_branches;
} layout;

static bool is_pinned(const instruction *step) {
    return step->op == OP_CONSTANT || step->op == OP_GEOMETRY;
}

static uint32_t new_column(proto_code *code, bool on_edges) {
    return on_edges ? code->edge_columns++ : code->lane_columns++;
}

static void find_last_uses(layout *self, const uint32_t *order, uint32_t count) {
    for (uint32_t at = count; at > 0; at--) {
        const instruction *step = &self->made[order[at - 1]];
        if (step->op < OP_STORE && !self->last_use[order[at - 1]])
            continue;
        for (int i = 0; i < MOST_OPERANDS; i++)
            if (step->in[i] != NO_COLUMN && !self->last_use[step->in[i]])
                self->last_use[step->in[i]] = at;
    }
}

static void pin(layout *self, uint32_t id) {
    instruction step = self->made[id];
    if (step.op == OP_GEOMETRY) {
        self->column[id] = step.slot;
        return;
    }
    step.out = self->column[id] = new_column(self->code, step.on_edges);
    vec_push(&self->code->constants, step);
}

/* The result gets its column before the operands give theirs up, so that none overlap. */
static void place(layout *self, uint32_t id, uint32_t position) {
    instruction step = self->made[id];
    instruction_vec *steps = &self->code->steps;
    number_vec *spare = &self->spare[step.on_edges];
    if (step.op < OP_STORE)
        step.out = self->column[id] =
            spare->count ? vec_pop(spare) : new_column(self->code, step.on_edges);
    for (int i = 0; i < MOST_OPERANDS && step.in[i] != NO_COLUMN; i++) {
        uint32_t used = step.in[i];
        step.in[i] = self->column[used];
        if (self->last_use[used] != position || is_pinned(&self->made[used]))
            continue;
        self->last_use[used] = 0;
        vec_push(&self->spare[self->made[used].on_edges], self->column[used]);
    }
    self->code->has_hoods |= step.op == OP_HOOD;
    if (step.op == OP_BRANCH)
        vec_push(&self->open_branches, steps->count);
    if (step.op != OP_JOIN)
        vec_push(steps, step);
    else if (self->open_branches.count)
        steps->items[vec_pop(&self->open_branches)].join = steps->count;
}

void code_lay_out(proto_code *code, const instruction *made, uint32_t made_count,
                  const uint32_t *order, uint32_t order_count) {
    layout self = {code, made, memory_zeroed(made_count, sizeof(uint32_t)),
                   .column = memory_zeroed(made_count, sizeof(uint32_t))};
    code->edge_columns = GEOMETRY_COLUMNS;
    find_last_uses(&self, order, order_count);
    for (uint32_t id = 0; id < made_count; id++)
        if (is_pinned(&made[id]) && self.last_use[id])
            pin(&self, id);
    for (uint32_t at = 0; at < order_count; at++)
        if (made[order[at]].op >= OP_STORE || self.last_use[order[at]])
            place(&self, order[at], at + 1);
    free(self.last_use);
    free(self.column);
    vec_free(&self.spare[0]);
    vec_free(&self.spare[1]);
    vec_free(&self.open_branches);
}
