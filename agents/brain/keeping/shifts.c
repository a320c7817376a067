#include "agents/brain/keeping/shifts.h"

#include <stdatomic.h>

#include "agents/brain/mind/residence.h"
#include "agents/brain/planning/course.h"

enum { BATCH_BYTES = 1 << 20, NPCS_PER_THREAD = 100 };

typedef struct job {
    shifts *work;
    void (*run)(struct job *self, uint32_t serial);
    bool ends_minds;
    atomic_uint next;
    uv_mutex_t gate;
} job;

shifts shifts_open(brains *all) {
    return (shifts){all, memory_zeroed(all->pools_made + 1, sizeof(shift)),
                    .count = all->pools_made};
}

void shifts_add(shifts *self, npc *member) {
    vec_push(&self->by_serial[member->pool->serial].members, member);
    self->npc_count++;
}

void shifts_add_kind(shifts *self, const npc_kind *kind) {
    list_each (member, &kind->members, npc, member)
        shifts_add(self, member);
}

static void take_shifts(void *context) {
    job *self = context;
    for (uint32_t serial; (serial = atomic_fetch_add(&self->next, 1)) < self->work->count;)
        if (self->work->by_serial[serial].members.count)
            self->run(self, serial);
}

static void share_out(job *self, bool is_in_order) {
    const brains *all = self->work->all;
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, NODE_WORKER_STACK_BYTES};
    uint32_t wanted = is_in_order ? 0 : node_settings(all->home)->workers - 1;
    VEC(uv_thread_t) helpers = {0};
    uv_thread_t hired;
    if (uv_mutex_init(&self->gate) != 0)
        abort();
    while (helpers.count < wanted && helpers.count + 1 < self->work->count &&
           helpers.count < self->work->npc_count / NPCS_PER_THREAD &&
           uv_thread_create_ex(&hired, &options, take_shifts, self) == 0)
        vec_push(&helpers, hired);
    take_shifts(self);
    vec_each (each, &helpers)
        uv_thread_join(each);
    vec_free(&helpers);
    uv_mutex_destroy(&self->gate);
}

static void write_shift(job *self, uint32_t serial) {
    shift *own = &self->work->by_serial[serial];
    record_writer out = {.home = self->work->all->home,
                         .stays_home = self->ends_minds,
                         .is_kept_up = self->work->is_kept_up};
    npc_writer writer = {.out = &out, .has_written_rules = own->has_rules};
    vec_each (member, &own->members) {
        out.subject = (*member)->mind.agent.id;
        npc_write(&writer, *member);
        if (self->ends_minds)
            npc_blank(*member);
        if (out.bytes.length < BATCH_BYTES && member != &vec_last(&own->members))
            continue;
        vec_push(&own->batches, out.bytes);
        out.bytes = (text){0};
    }
    own->has_rules = writer.has_written_rules;
    own->out.mentions = out.mentions;
    out.mentions = (__typeof__(out.mentions)){0};
    record_writer_free(&out);
    npc_writer_close(&writer);
    if (self->ends_minds)
        vec_each (member, &own->members)
            workshop_close(&(*member)->pool->shop);
}

void shifts_write(shifts *self, bool ends_minds) {
    share_out(&(job){self, write_shift, .ends_minds = ends_minds}, false);
}

static void read_shift(job *self, uint32_t serial) {
    shift *own = &self->work->by_serial[serial];
    npc_reader reader = {.in = &own->in,
                         .gate = &self->gate,
                         .due = own->members.items,
                         .due_count = own->members.count};
    vec_each (batch, &own->batches)
        npcs_read(&reader, self->work->all, batch->chars, batch->length);
    if (reader.minds_read != own->members.count)
        record_fault(&own->in, "the mind of an NPC of kind '%s' is missing",
                     own->members.items[0]->kind->name);
    npc_reader_close(&reader);
    if (self->work->is_loading && record_ok(&own->in))
        vec_each (member, &own->members)
            course_replay_searches(&(*member)->mind);
}

/* New rules fire as they are read, and the order of births must follow from the seed. */
void shifts_read(shifts *self, record_reader *in) {
    bool may_spawn = false;
    for (shift *each = self->by_serial; each < self->by_serial + self->count; each++) {
        each->in = *in;
        may_spawn |= each->members.count && each->members.items[0]->kind->may_spawn;
    }
    share_out(&(job){self, .run = read_shift}, may_spawn);
    for (const shift *each = self->by_serial; each < self->by_serial + self->count; each++)
        if (!record_ok(&each->in))
            record_fault(in, "%s", each->in.fault);
}

void shifts_close(shifts *self) {
    for (shift *each = self->by_serial; each < self->by_serial + self->count; each++) {
        for (uint32_t i = 0; !each->is_borrowed && i < each->batches.count; i++)
            text_free(&each->batches.items[i]);
        vec_free(&each->batches);
        vec_free(&each->members);
        record_writer_free(&each->out);
    }
    free(self->by_serial);
}
