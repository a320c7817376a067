#include "agents/brain/talk/standing.h"

#include "agents/brain/talk/post.h"

typedef struct {
    const char *begins, *ends;
    service office;
    bool replaces; /* an earlier one of the same subject */
} standing_type;

static const standing_type types[] = {
    {"offer", "withdraw", SERVICE_DF, true},
    {"watch-providers", "unwatch-providers", SERVICE_DF, false},
    {"join", "leave", SERVICE_GROUPS, true},
};

/* What is asked for an inner group is not the NPC's own. */
static const standing_type *type_of(const term *request) {
    for (size_t i = 0; request && i < count_of(types); i++)
        if (term_is(request, types[i].begins) || term_is(request, types[i].ends))
            return request->count && !term_slot(request, "as") ? &types[i] : NULL;
    return NULL;
}

/* The name of the service or the group. */
static const char *subject_of(const term *request) {
    const term *first = term_children(request), *group = term_slot(request, "group");
    const term *offered = first->type == TERM_COMPOUND ? term_slot(first, "type") : NULL;
    return term_text(group ? group : offered ? offered : first);
}

static bool outdates(const term *request, const term *earlier) {
    const standing_type *type = type_of(request);
    return type_of(earlier) == type && strcmp(subject_of(request), subject_of(earlier)) == 0 &&
           (type->replaces || term_is(request, type->ends) || term_equal(request, earlier));
}

typedef struct {
    list_link link;
    game_time until;
    term *request; /* without its lease */
} grant;

typedef struct standing {
    list grants; /* oldest first */
    map by_subject;
    uint32_t sweep_at;
} standing;

static uint64_t hash_of(const term *request) {
    return hash_string(subject_of(request));
}

static void open_without_lease(const term *request, term_builder *out) {
    term_open(out, term_text(request));
    term_each (argument, request)
        if (!term_is_number(argument))
            term_add(out, argument);
}

static void add(npc *self, const term *request, game_time until) {
    if (!self->standing)
        self->standing = memory_new(standing);
    grant *added = memory_new(grant);
    *added = (grant){.until = until, .request = term_copy(request)};
    list_append(&self->standing->grants, &added->link);
    map_add(&self->standing->by_subject, hash_of(request), added);
}

static void drop(standing *all, grant *gone) {
    list_remove(&all->grants, &gone->link);
    map_remove(&all->by_subject, hash_of(gone->request), gone);
    free(gone->request);
    free(gone);
}

static grant *find_outdated(const standing *all, const term *request) {
    grant *earlier;
    map_each_match (earlier, &all->by_subject, hash_of(request))
        if (outdates(request, earlier->request))
            break;
    return earlier;
}

static void drop_expired(standing *all, game_time now) {
    list_each (each, &all->grants, grant, link)
        if (each->until <= now)
            drop(all, each);
    all->sweep_at = 2 * all->by_subject.count;
}

static void add_granted(npc *self, const term *request, game_time now) {
    const term *lease = term_child(request, 1);
    term_builder out = {0};
    open_without_lease(request, &out);
    term_close(&out);
    add(self, term_built(&out),
        lease && term_is_number(lease) ? game_time_after(now, term_number(lease)) : GAME_NEVER);
    term_builder_free(&out);
}

void standing_note(npc *self, const term *request, bool is_granted, game_time now) {
    const standing_type *type = type_of(request);
    bool begins = type && term_is(request, type->begins);
    standing *all = self->standing;
    if (!type || (begins && !is_granted))
        return;
    for (grant *earlier; all && (earlier = find_outdated(all, request));)
        drop(all, earlier);
    if (all && all->by_subject.count >= all->sweep_at)
        drop_expired(all, now);
    if (begins)
        add_granted(self, request, now);
    else if (all && !all->grants.first)
        standing_free(self);
}

void standing_renew(void *holder) {
    npc *self = holder;
    game_time now = node_now(self->kind->all->home);
    term_builder out = {0};
    if (!self->standing)
        return;
    list_each (each, &self->standing->grants, grant, link) {
        if (each->until <= now)
            continue;
        term_begin(&out);
        open_without_lease(each->request, &out);
        if (each->until != GAME_NEVER)
            term_add_float(&out, (double)(each->until - now) / GAME_SECOND);
        term_close(&out);
        post_to_service(&self->mind, type_of(each->request)->office,
                        &(acl_message){ACL_REQUEST, .content = term_built(&out)});
    }
    term_builder_free(&out);
}

void standing_free(npc *self) {
    if (!self->standing)
        return;
    list_each (each, &self->standing->grants, grant, link)
        drop(self->standing, each);
    map_free(&self->standing->by_subject);
    free(self->standing);
    self->standing = NULL;
}

void standing_write(const npc *self, record_writer *out) {
    if (!self->standing)
        return;
    record_open_list(out, "standing");
    list_each (each, &self->standing->grants, grant, link) {
        term_open(&out->terms, "held");
        term_add(&out->terms, each->request);
        if (each->until != GAME_NEVER)
            term_add_integer(&out->terms, each->until);
        term_close(&out->terms);
    }
    record_close(out);
}

void standing_restore(npc *self, const term *written) {
    term_each (held, written) {
        const term *request = term_child(held, 0), *until = term_child(held, 1);
        if (type_of(request))
            add(self, request, until && until->type == TERM_INTEGER ? until->integer : GAME_NEVER);
    }
}
