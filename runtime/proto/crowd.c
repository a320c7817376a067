/* The members of a crowd, and what each keeps. */
#include <string.h>

#include "runtime/base/prefetch.h"
#include "runtime/proto/machine.h"

crowd *crowd_create(const proto_program *program) {
    crowd *self = memory_new(crowd);
    self->program = program;
    self->code = program->code;
    machine_open(self);
    fetching_open(self);
    return self;
}

static void free_blocks(crowd *self) {
    free(self->inputs);
    free(self->state);
    free(self->positions);
    free(self->anchors);
    vec_free(&self->members);
}

void crowd_destroy(crowd *self) {
    if (!self)
        return;
    free_blocks(self);
    fetching_close(self);
    spatial_free(&self->index);
    vec_free(&self->candidates);
    vec_free(&self->candidates_from);
    vec_free(&self->raised);
    free(self->lanes);
    free(self->edges);
    free(self->neighbour_state);
    free(self);
}

uint32_t crowd_size(const crowd *self) {
    return self->size;
}

uint32_t crowd_state_size(const crowd *self) {
    return self->code->input_count + self->code->slot_count;
}

static double *number_at(const crowd *self, uint32_t place, uint32_t at) {
    uint32_t inputs = self->code->input_count;
    return at < inputs ? crowd_input(self, place, at) : crowd_last(self, place, at - inputs);
}

static void copy_lane(double *to, const double *from, size_t count) {
    for (size_t at = 0; at < count * LANES; at += LANES)
        to[at] = from[at];
}

/* It leaves room for half as many again. */
void crowd_rearrange(crowd *self, crowd_member *const *order) {
    crowd old = *self;
    self->blocks = (self->size + self->size / 2) / LANES + 1;
    size_t room = (size_t)self->blocks * LANES;
    self->inputs = memory_zeroed(room * self->code->input_count, sizeof(double));
    self->state = memory_zeroed(room * self->code->slot_count * 2, sizeof(double));
    self->positions = memory_zeroed(room, sizeof(vector3));
    self->anchors = memory_zeroed(room, sizeof(vector3));
    memset(&self->members, 0, sizeof self->members);
    for (; self->members.count < self->size; order++) {
        crowd_member *moved = *order;
        if (self->size - self->members.count > MEMBERS_AHEAD)
            prefetch_bytes(order[MEMBERS_AHEAD], sizeof **order);
        if (!moved)
            continue;
        uint32_t from = moved->place, to = moved->place = self->members.count;
        copy_lane(crowd_input(self, to, 0), crowd_input(&old, from, 0), self->code->input_count);
        copy_lane(crowd_last(self, to, 0), crowd_last(&old, from, 0), self->code->slot_count);
        self->positions[to] = old.positions[from];
        vec_push(&self->members, moved);
    }
    self->are_candidates_stale = true;
    free_blocks(&old);
}

static void put_vector(crowd *self, uint32_t place, uint32_t input, vector3 at) {
    *crowd_input(self, place, input) = at.x;
    *crowd_input(self, place, input + 1) = at.y;
    *crowd_input(self, place, input + 2) = at.z;
}

static double within_limit(double number) {
    return fabs(number) <= SPATIAL_LIMIT ? number : 0;
}

void crowd_place(crowd *self, const crowd_member *one, vector3 at) {
    self->positions[one->place] =
        (vector3){within_limit(at.x), within_limit(at.y), within_limit(at.z)};
}

void crowd_set_input(crowd *self, const crowd_member *one, const proto_input *input,
                     const double *numbers) {
    for (uint32_t at = 0; at < input->size; at++)
        *crowd_input(self, one->place, input->first + at) = numbers[at];
}

void crowd_join(crowd *self, crowd_member *newcomer, uint32_t number, uint32_t seed, vector3 at) {
    if (self->members.count == self->blocks * LANES)
        crowd_rearrange(self, self->members.items);
    uint32_t place = self->members.count;
    *newcomer = (crowd_member){.place = place};
    vec_push(&self->members, newcomer);
    self->size++;
    self->are_candidates_stale = true;
    for (uint32_t each = 0; each < crowd_state_size(self); each++)
        *number_at(self, place, each) = 0;
    crowd_place(self, newcomer, at);
    put_vector(self, place, INPUT_LAST_POSITION, self->positions[place]);
    *crowd_input(self, place, INPUT_IS_MEMBER) = 1;
    *crowd_input(self, place, INPUT_NUMBER) = number;
    *crowd_input(self, place, INPUT_SEED) = seed;
    vec_each (input, &self->program->inputs)
        if (input->usual)
            crowd_set_input(self, newcomer, input, input->usual);
}

/* Its neighbours still list it, but no distance to it is in range. */
void crowd_leave(crowd *self, crowd_member *leaver) {
    spatial_remove(&self->index, &leaver->point);
    self->members.items[leaver->place] = NULL;
    self->positions[leaver->place] = (vector3){NAN, NAN, NAN};
    *crowd_input(self, leaver->place, INPUT_IS_MEMBER) = 0;
    self->size--;
}

static void note_velocity(const crowd *self, crowd_member *one, bool is_last) {
    const double *axes =
        self->state + crowd_state_offset(self, one->place, is_last) + SLOT_VELOCITY * LANES;
    one->velocity =
        (vector3){within_limit(axes[0]), within_limit(axes[LANES]), within_limit(axes[2 * LANES])};
}

static void run_block(crowd *self, uint32_t first, double seconds, const crowd_host *host) {
    uint32_t end = self->members.count - first < LANES ? self->members.count : first + LANES;
    for (uint32_t place = first; place < end; place++) {
        prefetch_bytes(self->members.items[place], sizeof(vector3));
        put_vector(self, place, INPUT_POSITION, self->positions[place]);
    }
    fetching_begin(self, first);
    machine_run(self, first, seconds, host);
    memcpy(crowd_input(self, first, INPUT_LAST_POSITION), crowd_input(self, first, INPUT_POSITION),
           sizeof(double[3][LANES]));
    for (uint32_t place = first; place < end; place++) {
        ++*crowd_input(self, place, INPUT_ROUNDS);
        if (self->members.items[place])
            note_velocity(self, self->members.items[place], false);
    }
}

static int by_member(const void *left, const void *right) {
    const raising *one = left, *other = right;
    if (one->number != other->number)
        return one->number < other->number ? -1 : 1;
    return COMPARE(one->event, other->event);
}

static void tell_events(crowd *self, const crowd_host *host) {
    VEC(double) numbers = {0};
    vec_each (each, &self->raised)
        each->number = *crowd_input(self, each->place, INPUT_NUMBER);
    qsort(self->raised.items, self->raised.count, sizeof(raising), by_member);
    vec_each (each, &self->raised) {
        const proto_event *told = &self->program->events.items[each->event];
        numbers.count = 0;
        for (uint32_t slot = 0; slot < told->slot_count; slot++)
            for (uint32_t at = 0; at < told->sizes[slot]; at++) {
                double number = *crowd_last(self, each->place, told->first + numbers.count);
                vec_push(&numbers, number);
            }
        if (self->members.items[each->place])
            host->raised(host->context, self->members.items[each->place], told, numbers.items);
    }
    vec_free(&numbers);
}

void crowd_step(crowd *self, double seconds, const crowd_host *host) {
    if (self->size < self->members.count / 2)
        crowd_rearrange(self, self->members.items);
    if (self->code->has_hoods && self->size)
        neighbours_refresh(self);
    self->raised.count = 0;
    for (uint32_t first = 0; first < self->members.count; first += LANES)
        run_block(self, first, seconds, host);
    self->is_odd = !self->is_odd;
    if (self->raised.count && host->raised)
        tell_events(self, host);
}

void crowd_value(const crowd *self, const crowd_member *one, double *numbers) {
    for (uint32_t at = 0; at < self->program->value_size; at++)
        numbers[at] = *crowd_last(self, one->place, self->code->value_slot + at);
}

const char *crowd_label(const crowd *self, const crowd_member *one) {
    double label = *crowd_last(self, one->place, SLOT_LABEL);
    return label >= 1 && label <= self->program->labels.count
               ? self->program->labels.items[(uint32_t)label - 1]
               : NULL;
}

void crowd_get_state(const crowd *self, const crowd_member *one, double *numbers) {
    for (uint32_t at = 0; at < crowd_state_size(self); at++)
        numbers[at] = *number_at(self, one->place, at);
    memcpy(numbers + INPUT_POSITION, &self->positions[one->place], sizeof(vector3));
}

/* Who it is comes from crowd_join, so that no damaged number can upset the machine. */
void crowd_set_state(crowd *self, crowd_member *one, const double *numbers) {
    for (uint32_t at = 0; at < crowd_state_size(self); at++)
        if (at < INPUT_IS_MEMBER || at >= self->code->input_count)
            *number_at(self, one->place, at) = numbers[at];
    *crowd_input(self, one->place, INPUT_ROUNDS) = fmin(fmax(numbers[INPUT_ROUNDS], 0), 1e15);
    note_velocity(self, one, true);
    crowd_place(self, one,
                (vector3){numbers[INPUT_POSITION], numbers[INPUT_POSITION + 1],
                          numbers[INPUT_POSITION + 2]});
}
