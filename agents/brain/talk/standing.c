/* npc.standing lists (held REQUEST UNTIL), where an offer's request has no lease. */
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

static game_time end_of(const term *held) {
    const term *until = term_child(held, 1);
    return until && until->type == TERM_INTEGER ? until->integer : GAME_NEVER;
}

static void open_without_lease(const term *request, term_builder *out) {
    term_open(out, term_text(request));
    term_each (argument, request)
        if (!term_is_number(argument))
            term_add(out, argument);
}

static void add_held(const term *request, game_time now, term_builder *out) {
    const term *lease = term_child(request, 1);
    term_open(out, "held");
    open_without_lease(request, out);
    term_close(out);
    if (lease && term_is_number(lease))
        term_add_integer(out, game_time_after(now, term_number(lease)));
    term_close(out);
}

void standing_note(npc *self, const term *request, bool is_granted, game_time now) {
    const standing_type *type = type_of(request);
    bool begins = type && term_is(request, type->begins);
    if (!type || (begins && !is_granted))
        return;
    term_builder out = {0};
    term_open_list(&out);
    if (self->standing)
        term_each (held, self->standing)
            if (end_of(held) > now && !outdates(request, term_child(held, 0)))
                term_add(&out, held);
    if (begins)
        add_held(request, now, &out);
    term_close(&out);
    free(self->standing);
    self->standing = term_built(&out)->count ? term_copy(term_built(&out)) : NULL;
    term_builder_free(&out);
}

void standing_renew(void *holder) {
    npc *self = holder;
    game_time now = node_now(self->kind->all->home);
    term_builder out = {0};
    term_each (held, self->standing) {
        const term *request = term_child(held, 0);
        if (!type_of(request) || end_of(held) <= now)
            continue;
        term_begin(&out);
        open_without_lease(request, &out);
        if (end_of(held) != GAME_NEVER)
            term_add_float(&out, (double)(end_of(held) - now) / GAME_SECOND);
        term_close(&out);
        post_to_service(&self->mind, type_of(request)->office,
                        &(acl_message){ACL_REQUEST, .content = term_built(&out)});
    }
    term_builder_free(&out);
}
