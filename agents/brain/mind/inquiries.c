#include "agents/brain/mind/inquiries.h"

#include "agents/brain/mind/solver.h"

static bool keep_outputs(search *solved) {
    workshop *shop = solved->mind->shop;
    shop->outputs.count = 0;
    for (uint32_t i = 0; i < solved->variable_count; i++)
        vec_push(&shop->outputs, solved->variables[i]);
    return true;
}

bool inquire(mind *self, const inquiry *asked, const expr *inputs) {
    datum few[16];
    datum *given = asked->input_count <= count_of(few)
                       ? few
                       : memory_alloc(asked->input_count * sizeof(datum));
    uint32_t count = 0;
    for (; inputs && count < asked->input_count; inputs = inputs->nextArg)
        given[count++] = evaluate(self->engine, inputs);
    search wanted = {self, &asked->conditions, asked->variable_count, .found = keep_outputs};
    bool holds = !engine_unwinding(self->engine) && solve(&wanted, given, count);
    if (given != few)
        free(given);
    return holds && !engine_halted(self->engine);
}

void inquiry_store_outputs(mind *self, const inquiry *asked, datum *variables) {
    for (uint32_t i = 0; i < asked->output_count; i++)
        datum_store(self->engine, &variables[asked->output_destinations[i]],
                    self->shop->outputs.items[asked->outputs[i]]);
}
