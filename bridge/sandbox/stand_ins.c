/* What is under `skills:`: the game's own actions, acted out well enough to run its minds. */
#include "bridge/sandbox/loader.h"
#include "bridge/sandbox/world.h"

static void load_stand_in(loader *self, const setting *entry, stand_in *out) {
    static const char *const keys[] = {"target", "ends", NULL};
    if (!setting_is_record(entry, out->name, keys, self->found))
        return;
    const setting *target = setting_get(entry, "target");
    const setting *ends = setting_get(entry, "ends");
    out->target = load_name(self, target, "parameter");
    setting_flag(ends, "ends", &out->ends_target, self->found);
    if (out->ends_target && !target)
        mistake_at(self->found, ends->place,
                   "'%s' has nobody to end; add 'target', with the parameter that names the NPC",
                   out->name);
}

static void add_stand_in(loader *self, const setting *key, const setting *entry) {
    const char *name = load_name(self, key, "skill");
    if (!name || map_find_named(&self->out->stand_ins_by_name, name))
        return;
    if (skill_is_built_in(name))
        mistake_at(self->found, key->place,
                   "the sandbox already has the skill '%s'; remove or rename this one", name);
    stand_in *own = arena_new(&self->out->store, stand_in, 1);
    *own = (stand_in){.name = name};
    load_stand_in(self, entry, own);
    vec_push(&self->out->stand_ins, own);
    map_add_named(&self->out->stand_ins_by_name, own);
}

void load_stand_ins(loader *self) {
    load_entries(self, "skills", add_stand_in);
}

static const char *find_target(const sandbox *self, const pawn *actor, const char *name,
                               const pawn **out) {
    if (!name)
        return "bad-argument";
    *out = world_find_pawn(self, name);
    return *out ? pawn_cannot_reach(self, actor, (*out)->at) : "gone";
}

const char *deed_stand_in(sandbox *self, pawn *actor, const term *frame, const char **value) {
    const stand_in *skill = map_find_named(&self->plan.stand_ins_by_name, term_text(frame));
    const pawn *target = NULL;
    (void)value;
    /* A save may hold an action that the scenario has since lost. */
    if (!skill)
        return "unsupported";
    const char *failure =
        skill->target ? find_target(self, actor, skill_argument_name(frame, skill->target), &target)
                      : NULL;
    if (failure)
        return failure;
    if (target && skill->ends_target)
        body_despawn(target->body);
    return NULL;
}
