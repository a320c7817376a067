/* Values, and the small things that every part of a mind has. */
#include "agents/brain/keeping/packing.h"

#include "agents/brain/mind/watches.h"

/* In a mask, it stands for CHANGE_ANYTHING. No relation can have this name. */
#define ANYTHING "="

uint32_t number_of(packer *self, numbering *among, const void *thing) {
    uint64_t hash = hash_mix(0, (uintptr_t)thing);
    const uint32_t *known = map_probe_next(&(map_probe){&among->positions, hash, 0});
    if (known)
        return *known;
    vec_push(&among->all, (void *)thing);
    map_add(&among->positions, hash, arena_copy(&self->store, &among->all.count, sizeof *known));
    return among->all.count;
}

void pack_reference(packer *self, const char *key, numbering *among, const void *thing) {
    record_put_integer(self->out, key, thing ? number_of(self, among, thing) : 0);
}

void *unpack_reference(unpacker *self, const term *from, const char *key, const things *among) {
    int64_t position = record_integer(self->in, from, key, 0, among->count);
    return position ? among->items[position - 1] : NULL;
}

static void pack_fact_address(packer *self, const fact *held) {
    bool is_dummy = !held->whichDeftemplate;
    record_open(self->out, NULL, held->garbage || is_dummy ? "gone-fact" : "fact");
    if (held->garbage || is_dummy)
        pack_reference(self, NULL, &self->gone, is_dummy ? NULL : held);
    else
        record_put_integer(self->out, NULL, held->factIndex);
    record_close(self->out);
}

static void pack_instance_address(packer *self, const INSTANCE_TYPE *held) {
    bool is_gone = held->garbage || !held->cls;
    record_open(self->out, NULL, "instance");
    pack_reference(self, NULL, &self->instances, is_gone ? NULL : held);
    record_close(self->out);
}

static void pack_single(packer *self, datum value) {
    term_builder *out = &self->out->terms;
    switch (value.type) {
    case INTEGER:
        term_add_integer(out, ValueToLong(value.value));
        break;
    case FLOAT:
        term_add_float(out, ValueToDouble(value.value));
        break;
    case SYMBOL:
    case STRING:
        term_add_text(out, value.type == SYMBOL ? TERM_SYMBOL : TERM_STRING, datum_text(value),
                      strlen(datum_text(value)));
        break;
    case INSTANCE_NAME:
        term_open(out, "instance-name");
        term_add_symbol(out, datum_text(value));
        term_close(out);
        break;
    case FACT_ADDRESS:
        pack_fact_address(self, value.value);
        break;
    case INSTANCE_ADDRESS:
        pack_instance_address(self, value.value);
        break;
    default:
        /* An NPC can make no external address but the null one that is a slot's default. */
        term_open(out, value.type == EXTERNAL_ADDRESS ? "null-address" : "void");
        term_close(out);
    }
}

void pack_value(packer *self, const char *key, datum value) {
    term_builder *out = &self->out->terms;
    size_t count;
    if (!value.value) {
        if (!key)
            term_add_text(out, TERM_VARIABLE, "", 0);
        return;
    }
    if (key)
        term_key(out, key);
    if (value.type == MULTIFIELD)
        term_open_list(out);
    for (const datum *field = datum_items(&value, &count); count--; field++)
        pack_single(self, *field);
    if (value.type == MULTIFIELD)
        term_close(out);
}

static datum unpack_fact_address(unpacker *self, const term *saved, const term *number) {
    fact *found =
        term_is(saved, "fact")
            ? map_probe_next(&(map_probe){&self->facts_by_index,
                                          hash_mix(0, record_bits(self->in, number, NULL)), 0})
            : unpack_reference(self, number, NULL, &self->gone);
    return datum_fact(found ? found : &self->mind->engine->facts->DummyFact);
}

static datum unpack_compound(unpacker *self, const term *saved) {
    engine *host = self->mind->engine;
    const term *part = term_child(saved, 0);
    if (term_is(saved, "fact") || term_is(saved, "gone-fact"))
        return unpack_fact_address(self, saved, part);
    if (term_is(saved, "instance-name"))
        return (datum){INSTANCE_NAME, datum_symbol(host, record_text(self->in, part, NULL)).value};
    if (term_is(saved, "instance")) {
        void *found = unpack_reference(self, part, NULL, &self->instances);
        return (datum){INSTANCE_ADDRESS, found ? found : &InstanceData(host->env)->DummyInstance};
    }
    if (term_is(saved, "null-address"))
        return (datum){EXTERNAL_ADDRESS, EnvAddExternalAddress(host->env, NULL, 0)};
    if (!term_is(saved, "void"))
        record_fault(self->in, "'%s' is no kind of value", term_text(saved));
    return host->nothing;
}

static datum unpack_single(unpacker *self, const term *saved) {
    return saved->type <= TERM_FLOAT ? datum_from_term(self->mind->engine, saved)
                                     : unpack_compound(self, saved);
}

datum unpack_value(unpacker *self, const term *from, const char *key) {
    const term *saved = record_optional_term(from, key);
    if (!saved || saved->type == TERM_VARIABLE)
        return DATUM_UNBOUND;
    if (saved->type != TERM_LIST)
        return unpack_single(self, saved);
    datum made = datum_new_list(self->mind->engine, saved->count);
    datum *field = fields_of(made.value);
    term_each (item, saved)
        *field++ = unpack_single(self, item);
    return made;
}

void pack_values(packer *self, const char *key, const datum *values, uint32_t count) {
    if (!count)
        return;
    record_open_list(self->out, key);
    for (uint32_t i = 0; i < count; i++)
        pack_value(self, NULL, values[i]);
    record_close(self->out);
}

void unpack_values(unpacker *self, const term *from, const char *key, datum *values,
                   uint32_t count) {
    const term *saved = record_list(self->in, from, key);
    term_each (item, saved)
        if (count) {
            datum_store(self->mind->engine, values++, unpack_value(self, item, NULL));
            count--;
        }
}

void pack_fields(packer *self, const plain_field *table, const void *owner) {
    for (const plain_field *each = table; each->key; each++) {
        const void *member = (const char *)owner + each->offset;
        switch (each->type) {
        case FIELD_FLAG:
            record_put_flag(self->out, each->key, *(const bool *)member);
            break;
        case FIELD_COUNT:
            record_put_integer(self->out, each->key, *(const uint32_t *)member);
            break;
        case FIELD_SMALL:
            record_put_integer(self->out, each->key, *(const int32_t *)member);
            break;
        case FIELD_BITS:
        case FIELD_TIME:
            record_put_bits(self->out, each->key, *(const uint64_t *)member);
            break;
        case FIELD_REAL:
            record_put_real(self->out, each->key, *(const double *)member);
            break;
        case FIELD_VALUE:
            pack_value(self, each->key, *(const datum *)member);
            break;
        }
    }
}

void unpack_fields(unpacker *self, const term *from, const plain_field *table, void *owner) {
    record_reader *in = self->in;
    for (const plain_field *each = table; each->key; each++) {
        void *member = (char *)owner + each->offset;
        switch (each->type) {
        case FIELD_FLAG:
            *(bool *)member = record_flag(in, from, each->key);
            break;
        case FIELD_COUNT:
            *(uint32_t *)member = record_count(in, from, each->key);
            break;
        case FIELD_SMALL:
            *(int32_t *)member = (int32_t)record_integer(in, from, each->key, INT16_MIN, INT16_MAX);
            break;
        case FIELD_BITS:
            *(uint64_t *)member = record_bits(in, from, each->key);
            break;
        case FIELD_TIME:
            *(game_time *)member = record_integer(in, from, each->key, -GAME_SECOND, GAME_NEVER);
            break;
        case FIELD_REAL:
            *(double *)member = record_real(in, from, each->key);
            break;
        case FIELD_VALUE:
            datum_store(self->mind->engine, member, unpack_value(self, from, each->key));
            break;
        }
    }
}

void pack_timer(packer *self, const char *key, const timer *alarm) {
    if (!alarm->entry.position)
        return;
    record_open(self->out, key, "timer");
    record_put_time(self->out, "due", alarm->entry.key);
    record_put_bits(self->out, "order", alarm->entry.tie & ~TIMER_LIMIT_BIT);
    record_put_flag(self->out, "is-limit", alarm->entry.tie & TIMER_LIMIT_BIT);
    record_close(self->out);
}

bool unpack_timer(unpacker *self, const term *from, const char *key, timer *alarm,
                  timer_handler *ring) {
    const term *saved = record_optional_term(from, key);
    if (saved)
        timer_set_in_order(self->mind, alarm, record_time(self->in, saved, "due"), ring,
                           record_bits(self->in, saved, "order") |
                               (record_flag(self->in, saved, "is-limit") ? TIMER_LIMIT_BIT : 0));
    return saved != NULL;
}

void pack_mask(packer *self, const char *key, change_mask mask) {
    if (!mask)
        return;
    record_open_list(self->out, key);
    vec_each (type, &self->mind->program->relations)
        if ((*type)->bit & mask)
            record_put_text(self->out, NULL, (*type)->name);
    if (mask & CHANGE_ANYTHING)
        record_put_text(self->out, NULL, ANYTHING);
    record_close(self->out);
}

change_mask unpack_mask(unpacker *self, const term *from, const char *key) {
    const term *names = record_list(self->in, from, key);
    change_mask mask = 0;
    term_each (name, names) {
        const relation *type =
            map_find_named(&self->mind->program->relations_by_name, term_text(name));
        mask |= type ? type->bit : term_is(name, ANYTHING) ? CHANGE_ANYTHING : 0;
    }
    return mask;
}

void pack_watch(packer *self, const watch *watcher) {
    if (!watcher->reads)
        return;
    record_open(self->out, "watch", "watch");
    pack_mask(self, "reads", watcher->reads);
    record_put_bits(self->out, "order", watcher->order);
    record_put_flag(self->out, "has-cues", watcher->cues);
    record_close(self->out);
}

void unpack_watch(unpacker *self, const term *from, watch *watcher, change_mask more) {
    const term *saved = record_optional_term(from, "watch");
    if (saved)
        vec_push(&self->watches, (saved_watch){watcher, unpack_mask(self, saved, "reads") | more,
                                               record_bits(self->in, saved, "order"),
                                               record_flag(self->in, saved, "has-cues")});
}

static int by_order(const void *left, const void *right) {
    uint64_t one = ((const saved_watch *)left)->order, other = ((const saved_watch *)right)->order;
    return COMPARE(one, other);
}

void resume_watches(unpacker *self) {
    vec_sort(&self->watches, by_order);
    vec_each (each, &self->watches)
        watch_resume(self->mind, each->watcher, each->reads, each->is_filed);
}
