/* What an NPC may ask of the sandbox, and which part of it does each thing. */
#include <math.h>
#include <string.h>

#include "bridge/sandbox/doors.h"
#include "bridge/sandbox/traffic.h"

static const struct {
    const char *name, *first_parameter;
    gait gait;
    deed *perform; /* if it is no gait; with neither, it is for a vehicle */
} skills[] = {
    {"move-to", "x", GAIT_WALK, NULL},
    {"approach", "id", GAIT_APPROACH, NULL},
    {"face", "x", GAIT_FACE, NULL},
    {"turn", "degrees", GAIT_TURN, NULL},
    {"pick-up", "id", GAIT_STILL, deed_pick_up},
    {"drop", "id", GAIT_STILL, deed_drop},
    {"give", "id", GAIT_STILL, deed_give},
    {"consume", "id", GAIT_STILL, deed_consume},
    {"open-door", "name", GAIT_STILL, deed_open_door},
    {"close-door", "name", GAIT_STILL, deed_close_door},
    {"say", "what", GAIT_STILL, deed_say},
    {"make-sound", "what", GAIT_STILL, deed_make_sound},
    {"drive-to", "junction", GAIT_STILL, NULL},
    {"brake", "deceleration", GAIT_STILL, NULL},
};

/* The scenario's own skills are numbered after these. */
static size_t skill_number(const char *name) {
    size_t number = 0;
    while (number < count_of(skills) && strcmp(skills[number].name, name) != 0)
        number++;
    return number;
}

static deed *deed_numbered(size_t number) {
    return number < count_of(skills) ? skills[number].perform : deed_stand_in;
}

/* A PDDL domain's pick-up or drop is seldom that of b2b. */
bool skill_is_namesake(uint32_t number, const vocabulary_action *declared) {
    if (number >= count_of(skills))
        return false;
    for (uint32_t i = 0; i < declared->parameter_count; i++)
        if (strcmp(declared->parameters[i], skills[number].first_parameter) == 0)
            return false;
    return true;
}

bool skill_is_built_in(const char *name) {
    return skill_number(name) < count_of(skills);
}

deed *skill_deed(const char *name) {
    return deed_numbered(skill_number(name));
}

bool skill_argument_number(const term *frame, const char *name, double *out) {
    const term *value = term_slot(frame, name);
    if (!value || !term_is_number(value) || !isfinite(term_number(value)))
        return false;
    *out = term_number(value);
    return true;
}

const char *skill_argument_name(const term *frame, const char *name) {
    const term *value = term_slot(frame, name);
    return term_is_text(value) ? term_text(value) : NULL;
}

void skill_start(void *context, void *actor, const engine_action *action) {
    sandbox *self = context;
    deed *perform = deed_numbered(action->skill);
    if (perform)
        vec_push(&self->influences,
                 (influence){action->id, actor, perform, term_copy(action->frame)});
    else if (skills[action->skill].gait == GAIT_STILL)
        traffic_start(self, actor, action);
    else
        walking_start(self, actor, skills[action->skill].gait, action);
    world_stir(self);
}

void skills_list(const sandbox *self, skill_names *out) {
    for (size_t i = 0; i < count_of(skills); i++)
        vec_push(out, skills[i].name);
    vec_each (own, &self->plan.stand_ins)
        vec_push(out, (*own)->name);
}
