/* Passes a tool's question to each part of a simulation. */
#include "agents/space/space.h"
#include "app/simulation_parts.h"

void simulation_show_engines(simulation *self, bridge *hub) {
    self->engines = hub;
}

void simulation_answer(simulation *self, const term *question, record_writer *out) {
    brains_answer(self->brains, question, out);
    space_answer(self->home, question, out);
    if (self->sandbox)
        sandbox_answer(self->sandbox, question, out);
    if (self->engines && term_is(question, "scene"))
        bridge_describe_scene(self->engines, out);
}

const term *simulation_ask(simulation *self, const char *name, record_writer *out) {
    term_builder question = {0};
    term_open(&question, name);
    term_close(&question);
    record_begin(out, "answer");
    simulation_answer(self, term_built(&question), out);
    record_close(out);
    term_builder_free(&question);
    return term_built(&out->terms);
}
