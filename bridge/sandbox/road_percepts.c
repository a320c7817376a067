/* Builds the facts that ontology/roads.clp declares, when they have changed. */
#include <math.h>

#include "bridge/sandbox/traffic.h"

/* A fact in the making, with a digest of its slots. */
typedef struct {
    term_builder *out;
    uint64_t digest;
} draft;

static draft open_draft(sandbox *self, const char *belief) {
    term_begin(&self->scratch);
    term_open(&self->scratch, belief);
    return (draft){&self->scratch, 0};
}

static void add_word(draft *fact, const char *slot, const char *word) {
    term_key(fact->out, slot);
    term_add_symbol(fact->out, word);
    fact->digest = hash_mix(fact->digest, hash_string(word)) | 1;
}

/* To a hundredth, so that a steady state is soon no news. */
static void add_measure(draft *fact, const char *slot, double number) {
    int64_t hundredths = llround(fmax(number, 0) * 100);
    term_key(fact->out, slot);
    term_add_float(fact->out, (double)hundredths / 100);
    fact->digest = hash_mix(fact->digest, (uint64_t)hundredths) | 1;
}

/* A draft without slots retracts the belief. */
static void send_draft(const vehicle *car, const draft *fact, uint64_t *told) {
    term_close(fact->out);
    if (fact->digest != *told)
        (fact->digest ? body_add_percept : body_remove_percept)(car->actor->body,
                                                                term_built(fact->out));
    *told = fact->digest;
}

static void tell_driving(sandbox *self, vehicle *car) {
    draft fact = open_draft(self, "driving");
    if (car->is_on_road) {
        add_word(&fact, "road", vehicle_lane(car)->road);
        add_word(&fact, "toward", vehicle_lane(car)->toward->name);
        add_measure(&fact, "speed", car->speed);
    }
    send_draft(car, &fact, &car->told_driving);
}

static void tell_ahead(sandbox *self, vehicle *car) {
    draft fact = open_draft(self, "vehicle-ahead");
    leader ahead = car->is_on_road ? vehicle_leader(self->traffic, car) : (leader){0};
    if (ahead.who && ahead.gap <= car->model->sight) {
        add_word(&fact, "name", ahead.who->actor->figure.name);
        add_word(&fact, "kind", body_kind(ahead.who->actor->body));
        add_measure(&fact, "gap", ahead.gap);
        add_measure(&fact, "speed", ahead.who->speed);
    }
    send_draft(car, &fact, &car->told_ahead);
}

void vehicle_tell(sandbox *self, vehicle *car) {
    const body *own = car->actor->body;
    if (own && body_perceives(own, "driving"))
        tell_driving(self, car);
    if (own && body_perceives(own, "vehicle-ahead"))
        tell_ahead(self, car);
}
