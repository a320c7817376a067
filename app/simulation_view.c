/* Passes a tool's question to each part of a simulation. */
#include "agents/space/space.h"
#include "app/simulation_parts.h"

void simulation_show_engines(simulation *self, bridge *hub) {
    self->engines = hub;
}

void simulation_answer(simulation *self, const term *question, record_writer *out) {
    brains_answer(self->brains, question, out);
    space_answer(self->home, question, out);
    if (self->bodies)
        bodies_answer(self->bodies, question, out);
    if (self->sandbox)
        sandbox_answer(self->sandbox, question, out);
    if (self->engines)
        bridge_describe_scene(self->engines, question, out);
}

const term *simulation_scene(simulation *self, const char *part, record_writer *out) {
    record_writer question = {0};
    record_begin(&question, "scene");
    answer_text(&question, "part", part);
    record_close(&question);
    record_begin(out, "answer");
    simulation_answer(self, term_built(&question.terms), out);
    record_close(out);
    record_writer_free(&question);
    return term_slot(term_built(&out->terms), part);
}
