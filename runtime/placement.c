#include "runtime/placement.h"

#include <string.h>

#include "runtime/names.h"

uint32_t placement_node_named(const placement *self, const char *name) {
    for (uint32_t at = 0; at < self->nodes.count; at++)
        if (strcmp(self->nodes.items[at], name) == 0)
            return at;
    return NO_NODE;
}

static uint32_t deal(const number_vec *nodes, uint32_t index, uint32_t otherwise) {
    return nodes->count ? nodes->items[(index - 1) % nodes->count] : otherwise;
}

uint32_t placement_brain(const placed_kind *kind, uint32_t index) {
    return deal(&kind->brains, index, NO_NODE);
}

uint32_t placement_body(const placement *self, const placed_kind *kind, uint32_t index) {
    return deal(&kind->bodies, index, self->world);
}

void placement_write_name(const placed_kind *kind, uint32_t index, text *out) {
    name_write_member(kind->name, kind->numbered, index, out);
}

static const placed_kind *kind_named(const placement *self, const char *name, size_t length) {
    const placed_kind *kind;
    map_each_match (kind, &self->kinds_by_name, hash_bytes(name, length))
        if (strncmp(kind->name, name, length) == 0 && !kind->name[length])
            break;
    return kind;
}

const placed_kind *placement_read_name(const placement *self, const char *name, uint32_t *index) {
    const placed_kind *kind = kind_named(self, name, strlen(name));
    *index = 1;
    if (kind && !kind->numbered)
        return kind;
    size_t length;
    *index = name_read_index(name, &length);
    kind = *index ? kind_named(self, name, length) : NULL;
    return kind && (kind->numbered || *index > 1) ? kind : NULL;
}

static uint64_t mix_nodes(uint64_t hash, const number_vec *nodes) {
    vec_each (each, nodes)
        hash = hash_mix(hash, *each);
    return hash_mix(hash, nodes->count);
}

uint64_t placement_fingerprint(const placement *self) {
    uint64_t hash = hash_mix(hash_mix(hash_mix(0, self->space), self->directory), self->world);
    vec_each (name, &self->nodes)
        hash = hash_mix(hash, hash_string(*name));
    vec_each (kind, &self->kinds) {
        hash = hash_mix(hash_mix(hash, hash_string(kind->name)), kind->count * 2 + kind->numbered);
        hash = mix_nodes(mix_nodes(hash, &kind->brains), &kind->bodies);
    }
    return hash;
}

void placement_free(placement *self) {
    vec_each (kind, &self->kinds) {
        vec_free(&kind->brains);
        vec_free(&kind->bodies);
    }
    vec_free(&self->nodes);
    vec_free(&self->kinds);
    map_free(&self->kinds_by_name);
    arena_free(&self->store);
}
