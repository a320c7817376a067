/* A script goes on where it was if its state is still laid out alike, and otherwise begins anew. */
#include "agents/body/scripts.h"
#include "runtime/b2b.h"

static void write_memory(const performer *self, term_builder *out) {
    const crowd *all = self->troupe->crowd;
    uint32_t size = crowd_state_size(all);
    double *numbers = memory_alloc(size * sizeof *numbers);
    crowd_get_state(all, &self->member, numbers);
    term_open_list(out);
    term_add_integer(out, (int64_t)self->troupe->program->fingerprint);
    for (uint32_t at = 0; at < size; at++)
        term_add_float(out, numbers[at]);
    term_close(out);
    free(numbers);
}

void script_save(const body *self, record_writer *out) {
    term_builder memory = {0};
    if (self->script)
        write_memory(self->script, &memory);
    if (self->script || self->script_memory)
        record_put_term(out, "script", self->script ? term_built(&memory) : self->script_memory);
    if (self->senses)
        record_put_term(out, "senses", self->senses);
    term_builder_free(&memory);
}

static bool has_only_slots(const term *frame) {
    term_each (each, frame)
        if (each->type != TERM_SLOT)
            return false;
    return true;
}

void script_restore(body *self, const term *saved) {
    const term *memory = record_optional_term(saved, "script");
    const term *senses = record_optional_term(saved, "senses");
    self->script_memory = memory && memory->type == TERM_LIST ? term_copy(memory) : NULL;
    self->senses = senses && has_only_slots(senses) ? term_copy(senses) : NULL;
}

void script_remember(body *self) {
    term_builder memory = {0};
    write_memory(self->script, &memory);
    free(self->script_memory);
    self->script_memory = term_copy(term_built(&memory));
    term_builder_free(&memory);
}

void script_recall(performer *self) {
    term *memory = self->owner->script_memory;
    crowd *all = self->troupe->crowd;
    uint32_t size = crowd_state_size(all), at = 0;
    self->owner->script_memory = NULL;
    if (memory && memory->count == size + 1 &&
        (uint64_t)term_children(memory)->integer == self->troupe->program->fingerprint) {
        double *numbers = memory_alloc(size * sizeof *numbers);
        for (const term *each = term_child(memory, 1); at < size; each = term_after(each))
            numbers[at++] = term_is_number(each) ? term_number(each) : 0;
        crowd_set_state(all, &self->member, numbers);
        free(numbers);
    }
    free(memory);
}

void script_resume(body *self) {
    list_each (each, &self->actions, action, link) {
        if (term_is(action_frame(each), B2B_BEHAVE) &&
            scripts_can_do(self->world, action_frame(each))) {
            scripts_start(self, each->id, action_frame(each));
            return;
        }
    }
}
