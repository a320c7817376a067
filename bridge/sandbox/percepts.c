/* Builds the facts that ontology/b2b.clp declares. The sandbox is flat, so it leaves out z. */
#include "bridge/sandbox/doors.h"

static term_builder *open_fact(sandbox *self, const char *belief) {
    term_begin(&self->scratch);
    term_open(&self->scratch, belief);
    return &self->scratch;
}

static const term *close_fact(term_builder *out) {
    term_close(out);
    return term_built(out);
}

static void add_name(term_builder *out, const char *slot, const char *name) {
    term_key(out, slot);
    term_add_symbol(out, name);
}

static void add_float(term_builder *out, const char *slot, double number) {
    term_key(out, slot);
    term_add_float(out, number);
}

static void add_point(term_builder *out, vector3 at) {
    add_float(out, "x", at.x);
    add_float(out, "y", at.y);
}

/* The numbers in the first slots of a frame of our own, to be overwritten. */
static void find_numbers(term *frame, term **numbers, size_t count) {
    const term *slot = term_children(frame);
    for (size_t i = 0; i < count; i++, slot = term_after(slot))
        numbers[i] = (term *)term_children(slot);
}

const percept_source percept_sources[PERCEPT_SOURCE_COUNT] = {
    {"position", NEWS_POSITION},
    {"moving", NEWS_MOVING},
    {"carrying", NEWS_LOAD},
    {"sees", NEWS_THINGS},
    {"property", NEWS_THINGS},
    {"sees-npc", NEWS_PAWNS},
    {"heard", NEWS_SOUNDS},
    {"abilities", 0},
    {"bounds", 0},
    {"place", 0},
    {"doorway", 0},
};

void percepts_find_wanted(pawn *actor) {
    actor->wants = 0;
    actor->reads = 0;
    for (int i = 0; i < PERCEPT_SOURCE_COUNT; i++) {
        if (!body_perceives(actor->body, percept_sources[i].belief))
            continue;
        actor->wants |= percept_sources[i].news;
        actor->reads |= (uint16_t)(1U << i);
    }
}

void percepts_prepare(sandbox *self) {
    term_builder *out = open_fact(self, "position");
    add_point(out, (vector3){0, 0, 0});
    add_float(out, "heading", 0);
    self->position.frame = term_copy(close_fact(out));
    find_numbers(self->position.frame, self->position.numbers, count_of(self->position.numbers));
}

void percept_position(sandbox *self, const pawn *actor) {
    self->position.numbers[0]->real = actor->at.x;
    self->position.numbers[1]->real = actor->at.y;
    self->position.numbers[2]->real = actor->heading;
    body_add_percept(actor->body, self->position.frame);
}

void percept_moving(sandbox *self, pawn *actor) {
    term_builder *out = open_fact(self, "moving");
    if (actor->legs.is_planned) {
        add_point(out, actor->legs.goal);
        body_add_percept(actor->body, close_fact(out));
    } else if (actor->is_known_moving) {
        body_remove_percept(actor->body, close_fact(out));
    }
    actor->is_known_moving = actor->legs.is_planned;
}

static void tell_abilities(sandbox *self, const pawn *actor) {
    term_builder *out = open_fact(self, "abilities");
    add_float(out, "speed", actor->build->speed);
    add_float(out, "sight", actor->build->sight);
    add_float(out, "hearing", actor->build->hearing);
    add_float(out, "reach", actor->build->reach);
    term_key(out, "capacity");
    term_add_integer(out, actor->build->capacity);
    body_add_percept(actor->body, close_fact(out));
}

static void tell_bounds(sandbox *self, const pawn *actor) {
    term_builder *out = open_fact(self, "bounds");
    add_float(out, "min-x", 0);
    add_float(out, "min-y", 0);
    add_float(out, "max-x", self->plan.land.width - 1);
    add_float(out, "max-y", self->plan.land.height - 1);
    body_add_percept(actor->body, close_fact(out));
}

static void tell_places(sandbox *self, const pawn *actor) {
    vec_each (each, &self->plan.places) {
        if (!(*each)->name)
            continue;
        term_builder *out = open_fact(self, "place");
        add_name(out, "name", (*each)->name);
        add_point(out, (*each)->middle);
        body_add_percept(actor->body, close_fact(out));
    }
}

void percept_door(sandbox *self, const pawn *actor, const door *way) {
    if (!body_perceives(actor->body, "doorway"))
        return;
    term_builder *out = open_fact(self, "doorway");
    add_name(out, "name", way->area.name);
    add_point(out, way->area.middle);
    add_name(out, "state", door_is_open(self, way) ? "open" : "closed");
    body_add_percept(actor->body, close_fact(out));
}

void percepts_at_birth(sandbox *self, pawn *actor) {
    percept_position(self, actor);
    tell_abilities(self, actor);
    if (self->plan.land.width)
        tell_bounds(self, actor);
    if (body_perceives(actor->body, "place"))
        tell_places(self, actor);
    vec_each (way, &self->plan.doors)
        percept_door(self, actor, *way);
}

static void outdate(sightings *known) {
    vec_each (each, known)
        each->version = each->seen->version - 1;
}

void percepts_catch_up(sandbox *self, pawn *actor, uint16_t was_read) {
    if (!(actor->reads & ~was_read))
        return;
    percepts_at_birth(self, actor);
    outdate(&actor->seen_things);
    outdate(&actor->seen_pawns);
    outdate(&actor->known_load);
    pawn_add_news(self, actor, NEWS_MOVED | NEWS_MOVING | NEWS_LOAD);
    world_stir(self);
}

void pawn_show(sandbox *self, pawn *actor) {
    if (!actor->card) {
        term_builder *out = open_fact(self, belief_sees_npc.belief);
        add_point(out, actor->at);
        add_name(out, "name", actor->figure.name);
        add_name(out, "kind", body_kind(actor->body));
        actor->card = term_copy(close_fact(out));
    }
    term *numbers[2];
    find_numbers(actor->card, numbers, count_of(numbers));
    numbers[0]->real = actor->at.x;
    numbers[1]->real = actor->at.y;
    actor->shown_at = actor->at;
    actor->figure.version++;
}

term *percept_of_sound(sandbox *self, const pawn *source, const term *what) {
    term_builder *out = open_fact(self, "heard");
    add_name(out, "from", source->figure.name);
    add_point(out, source->at);
    term_key(out, "what");
    if (what->type == TERM_LIST) {
        term_add(out, what);
    } else {
        term_open_list(out);
        term_add(out, what);
        term_close(out);
    }
    return term_copy(close_fact(out));
}

static bool can_appraise(const pawn *actor, const thing *item) {
    return kind_set_has(&actor->build->appraises, item->type->kind);
}

static term_builder *open_thing(sandbox *self, const char *belief, const pawn *actor,
                                const thing *item) {
    term_builder *out = open_fact(self, belief);
    add_name(out, "id", item->figure.name);
    add_name(out, "kind", item->type->kind);
    term_key(out, "value");
    if (!can_appraise(actor, item))
        term_add_symbol(out, "nil");
    else if (item->type->is_whole_value)
        term_add_integer(out, (int64_t)item->value);
    else
        term_add_float(out, item->value);
    return out;
}

static void tell_properties(sandbox *self, const pawn *actor, const thing *item) {
    if (!item->type->properties || !can_appraise(actor, item))
        return;
    term_each (slot, item->type->properties) {
        term_builder *out = open_fact(self, "property");
        add_name(out, "id", item->figure.name);
        add_name(out, "name", term_text(slot));
        term_key(out, "value");
        term_add(out, term_children(slot));
        body_add_percept(actor->body, close_fact(out));
    }
}

static void tell_thing(sandbox *self, const pawn *actor, const figure *seen) {
    const thing *item = container_of(seen, const thing, figure);
    tell_properties(self, actor, item);
    term_builder *out = open_thing(self, belief_sees.belief, actor, item);
    add_point(out, item->at);
    add_name(out, "portable", item->type->is_portable ? "TRUE" : "FALSE");
    body_add_percept(actor->body, close_fact(out));
}

static void tell_carried(sandbox *self, const pawn *actor, const figure *seen) {
    const thing *item = container_of(seen, const thing, figure);
    tell_properties(self, actor, item);
    body_add_percept(actor->body,
                     close_fact(open_thing(self, belief_carrying.belief, actor, item)));
}

static void tell_pawn(sandbox *self, const pawn *actor, const figure *seen) {
    (void)self;
    body_add_percept(actor->body, container_of(seen, const pawn, figure)->card);
}

const figure_belief belief_sees = {"sees", "id", tell_thing};
const figure_belief belief_sees_npc = {"sees-npc", "name", tell_pawn};
const figure_belief belief_carrying = {"carrying", "id", tell_carried};

void percept_lost(sandbox *self, const pawn *actor, const figure_belief *kind, const figure *seen) {
    term_builder *out = open_fact(self, kind->belief);
    add_name(out, kind->key, seen->name);
    body_remove_percept(actor->body, close_fact(out));
}
