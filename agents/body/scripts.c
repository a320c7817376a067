#include "agents/body/scripts.h"

#include <math.h>
#include <string.h>

#include "runtime/b2b.h"

bool scripts_can_do(const engine *world, const term *frame) {
    return world->def.steer && (term_is(frame, B2B_BEHAVE) || term_is(frame, B2B_SET_SENSE));
}

static troupe *troupe_for(bodies *all, proto_program *program) {
    list_each (each, &all->troupes, troupe, link)
        if (each->program->identity == program->identity)
            return each;
    troupe *formed = memory_new(troupe);
    formed->program = proto_program_hold(program);
    formed->crowd = crowd_create(program);
    list_append(&all->troupes, &formed->link);
    return formed;
}

static void disband(bodies *all, troupe *self) {
    vec_each (each, &self->performers)
        free(*each);
    vec_free(&self->performers);
    crowd_destroy(self->crowd);
    proto_program_release(self->program);
    list_remove(&all->troupes, &self->link);
    free(self);
}

/* TRUE is 1, FALSE is 0, and a short list is padded. False for anything else. */
static bool read_numbers(const term *value, uint32_t size, double *numbers) {
    bool is_list = value->type == TERM_LIST;
    const term *each = is_list ? term_children(value) : value;
    uint32_t count = is_list ? value->count : 1;
    memset(numbers, 0, size * sizeof *numbers);
    for (uint32_t at = 0; at < count; at++, each = term_after(each)) {
        if (at == size ||
            (!term_is_number(each) && !term_is(each, "TRUE") && !term_is(each, "FALSE")))
            return false;
        numbers[at] = term_is_number(each) ? term_number(each) : term_is(each, "TRUE");
    }
    return true;
}

static bool set_input(const performer *self, const proto_input *input, const term *value) {
    double numbers[PROTO_MOST_NUMBERS];
    if (!read_numbers(value, input->size, numbers))
        return false;
    crowd_set_input(self->troupe->crowd, &self->member, input, numbers);
    return true;
}

static bool set_named_input(const performer *self, const term *slot) {
    const proto_program *program = self->troupe->program;
    vec_each (input, &program->inputs)
        if (input >= program->inputs.items + program->parameter_count &&
            strcmp(input->name, term_text(slot)) == 0)
            return set_input(self, input, term_children(slot));
    return true;
}

static bool set_inputs(const performer *self, const term *frame) {
    const proto_program *program = self->troupe->program;
    bool all_fit = true;
    if (self->owner->senses)
        term_each (slot, self->owner->senses)
            set_named_input(self, slot);
    for (uint32_t at = 0; at < program->parameter_count; at++) {
        const term *given = term_slot(frame, program->inputs.items[at].name);
        all_fit &= !given || set_input(self, &program->inputs.items[at], given);
    }
    return all_fit;
}

static void set_sense(body *self, action_id id, const term *frame) {
    const term *name = term_slot(frame, "name"), *value = term_slot(frame, "value");
    term_builder *out = &self->all->scratch;
    double numbers[PROTO_MOST_NUMBERS];
    bool fits = name && value && name->type == TERM_SYMBOL &&
                read_numbers(value, PROTO_MOST_NUMBERS, numbers);
    if (fits) {
        term_begin(out);
        term_open(out, "senses");
        term_key(out, term_text(name));
        term_add(out, value);
        if (self->senses)
            term_each (slot, self->senses)
                if (strcmp(term_text(slot), term_text(name)) != 0)
                    term_add(out, slot);
        term_close(out);
        fits = !self->script || set_named_input(self->script, term_children(term_built(out)));
    }
    if (!fits) {
        engine_fail(self->world, id, "bad-argument");
        return;
    }
    free(self->senses);
    self->senses = term_copy(term_built(out));
    engine_succeed(self->world, id, NULL);
}

bool scripts_cancel(body *self, action_id id) {
    performer *leaver = self->script;
    if (id == self->unplaced_script) {
        self->unplaced_script = 0;
        free(self->script_memory);
        self->script_memory = NULL;
        return true;
    }
    if (!leaver || leaver->action != id)
        return false;
    troupe *from = leaver->troupe;
    performer *last = vec_pop(&from->performers);
    from->performers.items[leaver->index] = last;
    last->index = leaver->index;
    crowd_leave(from->crowd, &leaver->member);
    free(leaver);
    self->script = NULL;
    if (self->world)
        self->world->def.steer(self->world->def.context, self->actor, NULL);
    return true;
}

static void fail(body *self, action_id id, const char *reason) {
    scripts_cancel(self, id);
    engine_fail(self->world, id, reason);
}

/* Rounds fall on multiples of the period, as the sandbox's steps do. */
static void plan_round(bodies *all, game_time now) {
    bool is_needed = all->troupes.first || all->has_unplaced_scripts;
    game_time due = is_needed ? (now / all->script_period + 1) * all->script_period : GAME_NEVER;
    if (all->scripts_due == GAME_NEVER || all->scripts_due <= now)
        all->scripts_due = due;
    engines_set_clock(all);
}

static void behave(body *self, action_id id, const term *frame) {
    const term *name = term_slot(frame, B2B_SCRIPT);
    proto_program *program = name ? map_find_named(&self->words->scripts, term_text(name)) : NULL;
    const engine_def *world = &self->world->def;
    if (!program) {
        engine_fail(self->world, id, "unsupported");
        return;
    }
    if (self->script)
        fail(self, self->script->action, "preempted");
    if (self->unplaced_script && self->unplaced_script != id)
        fail(self, self->unplaced_script, "preempted");
    vector3 at = world->position(world->context, self->actor);
    self->unplaced_script = isnan(at.x) ? id : 0;
    if (self->unplaced_script) {
        self->all->has_unplaced_scripts = true;
        if (self->all->scripts_due == GAME_NEVER)
            plan_round(self->all, node_now(self->all->home));
        return;
    }
    performer *added = self->script = memory_new(performer);
    *added = (performer){.owner = self, .action = id, .troupe = troupe_for(self->all, program)};
    added->index = added->troupe->performers.count;
    vec_push(&added->troupe->performers, added);
    uint64_t seed = hash_mix(node_settings(self->all->home)->seed, hash_string(self->npc));
    crowd_join(added->troupe->crowd, &added->member, (uint32_t)id, (uint32_t)seed, at);
    script_recall(added);
    if (world->period)
        self->all->script_period = world->period;
    if (self->all->scripts_due == GAME_NEVER)
        plan_round(self->all, node_now(self->all->home));
    if (!set_inputs(added, frame))
        fail(self, id, "bad-argument");
}

void scripts_start(body *self, action_id id, const term *frame) {
    (term_is(frame, B2B_BEHAVE) ? behave : set_sense)(self, id, frame);
}

static void add_numbers(term_builder *out, const double *numbers, uint32_t count) {
    if (count > 1)
        term_open_list(out);
    for (uint32_t at = 0; at < count; at++)
        term_add_float(out, numbers[at]);
    if (count > 1)
        term_close(out);
}

static void hear_event(void *context, crowd_member *by, const proto_event *raised,
                       const double *numbers) {
    const performer *self = container_of(by, performer, member);
    body *owner = self->owner;
    action_id id = self->action;
    term_builder out = {0};
    (void)context;
    if (raised->name)
        term_open(&out, raised->name);
    for (uint32_t at = 0; at < raised->slot_count; numbers += raised->sizes[at++]) {
        if (raised->name)
            term_key(&out, raised->slots[at]);
        add_numbers(&out, numbers, raised->sizes[at]);
    }
    if (raised->name) {
        term_close(&out);
        body_add_percept(owner, term_built(&out));
    } else {
        scripts_cancel(owner, id);
        engine_succeed(owner->world, id, out.used ? term_built(&out) : NULL);
    }
    term_builder_free(&out);
}

static bool ask_engines_for_sight(void *context, vector3 from, vector3 to) {
    const bodies *all = context;
    list_each (world, &all->engines, engine, link)
        if (world->def.sees && !world->def.sees(world->def.context, from, to))
            return false;
    return true;
}

static bool ask_engines_for_way(void *context, vector3 from, vector3 to) {
    const bodies *all = context;
    list_each (world, &all->engines, engine, link)
        if (world->def.walks && !world->def.walks(world->def.context, from, to))
            return false;
    return true;
}

static void run_round(bodies *all, troupe *self) {
    vec_each (each, &self->performers) {
        const body *owner = (*each)->owner;
        const engine_def *world = &owner->world->def;
        crowd_place(self->crowd, &(*each)->member, world->position(world->context, owner->actor));
    }
    crowd_step(self->crowd, game_time_seconds(all->script_period),
               &(crowd_host){all, ask_engines_for_sight, ask_engines_for_way, hear_event});
    vec_each (each, &self->performers) {
        const body *owner = (*each)->owner;
        owner->world->def.steer(owner->world->def.context, owner->actor, &(*each)->member.velocity);
    }
}

static void try_the_unplaced(bodies *all) {
    all->has_unplaced_scripts = false;
    list_each (member, &all->members, body, link)
        if (member->unplaced_script)
            script_resume(member);
}

void scripts_step(bodies *all, game_time now) {
    if (all->scripts_due > now)
        return;
    if (all->has_unplaced_scripts)
        try_the_unplaced(all);
    list_each (each, &all->troupes, troupe, link) {
        run_round(all, each);
        if (!each->performers.count)
            disband(all, each);
    }
    percepts_flush(all);
    plan_round(all, now);
}

void scripts_free(bodies *all) {
    list_each (each, &all->troupes, troupe, link)
        disband(all, each);
}

const char *body_script(const body *self, const char **stage) {
    const performer *running = self->script;
    *stage = running ? crowd_label(running->troupe->crowd, &running->member) : NULL;
    return running ? running->troupe->program->name : NULL;
}
