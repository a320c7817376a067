/* From one definition to a program. */
#include "runtime/proto/compiler.h"

static compiler compiler_open(const proto_library *library, source_place place, mistakes *found) {
    compiler self = {library, memory_new(proto_program), found, .blame = place};
    proto_code *code = self.program->code = arena_new(&self.program->store, proto_code, 1);
    code->input_count = FIXED_INPUTS;
    code->slot_count = FIXED_SLOTS;
    uint32_t mask = emit_instruction(&self, STEP(.op = OP_INPUT, .slot = INPUT_IS_MEMBER));
    uint32_t was_here = emit_instruction(&self, STEP(.op = OP_LOAD, .slot = SLOT_PRESENT));
    self.where = (domain){mask, SLOT_PRESENT, was_here, NO_COLUMN, NO_COLUMN};
    emit_with(&self, STEP(.op = OP_STORE, .slot = SLOT_PRESENT), mask, NO_COLUMN);
    return self;
}

static void compiler_close(compiler *self) {
    vec_free(&self->made);
    vec_free(&self->order);
    map_free(&self->constants);
    arena_free(&self->scratch);
}

/* Its arguments are unknown, and so is whether a hood or a sequence stands around the call. */
static void check_alone(const proto_library *library, const proto_definition *each,
                        mistakes *found) {
    compiler self = compiler_open(library, each->source->place, found);
    hood around = {.number = ++self.hoods};
    const binding *names = NULL;
    self.in_hood = &around;
    self.where.restart = self.where.lap = self.where.mask;
    form_each (parameter, each->source->items[DEFINITION_PARAMETERS]) {
        binding made = {parameter_name(parameter), .is_text = form_has_head(each->source, "macro"),
                        .outer = names};
        names = binding_keep(&self, made);
    }
    expand_body(&self, each->source, DEFINITION_BODY, names);
    vec_free(&around.waiting);
    compiler_close(&self);
    proto_program_release(self.program);
}

void proto_library_check(const proto_library *self, mistakes *found) {
    vec_each (each, &self->own_in_order)
        check_alone(self, *each, found);
}

static void read_range(compiler *self) {
    form name = {FORM_SYMBOL, .text = "radio-range", .place = self->blame};
    const proto_definition *setting = library_find(self->library, &name);
    if (setting && setting->source->place.file != self->library->stock_file)
        name.place = setting->source->place;
    const value *range = expand(self, &name, NULL);
    double *out = &self->program->range;
    if (range && (range->count || !column_is_constant(self, range->column, out) || !(*out > 0) ||
                  isinf(*out)))
        mistake_at(self->found, name.place,
                   "radio-range must be a fixed distance; write (def radio-range () 15)");
}

static void expand_script(compiler *self, const proto_definition *script) {
    proto_program *program = self->program;
    const binding *names = NULL;
    form_each (parameter, script->source->items[DEFINITION_PARAMETERS]) {
        const value *usual = parameter->count ? expand(self, parameter->items[1], NULL) : NULL;
        const char *name = parameter_name(parameter);
        names = bind_name(self, name, add_input(self, name, usual), names);
    }
    program->parameter_count = program->inputs.count;
    if (script->source->place.file == self->library->stock_file)
        self->stock_call = script->name;
    const value *result = expand_body(self, script->source, DEFINITION_BODY, names);
    if (!result)
        return;
    program->value_size = result->numbers;
    program->code->value_slot = emit_slots(self, result->numbers);
    value_store(self, result, program->code->value_slot);
    if (result->count && result->numbers <= 3 && result->count == result->numbers && !self->has_mov)
        emit_move(self, result, self->where.mask);
}

/* State means the same if it is kept and restricted alike, whatever the constants are. */
static uint64_t fingerprint_of(const proto_code *code) {
    uint64_t hash = hash_mix(hash_mix(0, code->input_count), code->slot_count);
    vec_each (step, &code->steps)
        if (step->op == OP_LOAD || step->op == OP_GATHER || step->op == OP_BRANCH)
            hash = hash_mix(hash_mix(hash, step->slot),
                            step->op == OP_GATHER ? NO_COLUMN : step->extent);
    return hash;
}

static uint64_t mix_steps(uint64_t hash, const instruction_vec *steps) {
    vec_each (step, steps) {
        hash = hash_mix(hash_mix(hash, hash_bytes(step->in, sizeof step->in)), step->out);
        hash = hash_mix(hash_mix(hash, step->op * 2 + step->includes_self), step->slot);
        hash = hash_mix(hash, hash_bytes(&step->constant, sizeof step->constant));
    }
    return hash;
}

static uint64_t identity_of(const proto_program *program) {
    uint64_t hash =
        hash_mix(hash_string(program->name), hash_bytes(&program->range, sizeof program->range));
    vec_each (each, &program->inputs)
        hash = hash_mix(hash_mix(hash, hash_string(each->name)),
                        each->usual ? hash_bytes(each->usual, each->size * sizeof(double)) : 0);
    vec_each (each, &program->events) {
        hash = hash_mix(hash, each->name ? hash_string(each->name) : 0);
        for (uint32_t at = 0; at < each->slot_count; at++)
            hash = hash_mix(hash, hash_string(each->slots[at]));
    }
    vec_each (each, &program->labels)
        hash = hash_mix(hash, hash_string(*each));
    return mix_steps(mix_steps(hash, &program->code->constants), &program->code->steps);
}

static const proto_definition *find_script(const proto_library *library, const char *name,
                                           source_place place, mistakes *found) {
    const proto_definition *script =
        library_find(library, &(form){FORM_SYMBOL, .text = name, .place = place});
    suggestion nearest = {.wanted = name};
    if (script)
        return script;
    library_offer_names(library, &nearest);
    mistake_at(found, place, "there is no script '%s'; %s", name,
               suggestion_advice(&nearest, "define it in a .proto file of the kind's kb"));
    return NULL;
}

proto_program *proto_compile(const proto_library *library, const char *name, source_place place,
                             mistakes *found) {
    uint32_t errors = found->errors;
    const proto_definition *script = find_script(library, name, place, found);
    if (!script)
        return NULL;
    compiler self = compiler_open(library, place, found);
    proto_program *program = self.program;
    program->name = arena_copy_string(&program->store, name);
    read_range(&self);
    expand_script(&self, script);
    if (found->errors == errors) {
        code_lay_out(program->code, self.made.items, self.made.count, self.order.items,
                     self.order.count);
        program->fingerprint = fingerprint_of(program->code);
        program->identity = identity_of(program);
    }
    compiler_close(&self);
    if (found->errors == errors)
        return program;
    proto_program_release(program);
    return NULL;
}

proto_program *proto_program_hold(proto_program *self) {
    self->holders++;
    return self;
}

void proto_program_release(proto_program *self) {
    if (!self || self->holders--)
        return;
    vec_free(&self->inputs);
    vec_free(&self->events);
    vec_free(&self->labels);
    vec_free(&self->code->constants);
    vec_free(&self->code->steps);
    arena_free(&self->store);
    free(self);
}
