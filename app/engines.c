#include "app/engines.h"

#include "app/disk.h"
#include "app/saving/shared_slots.h"
#include "app/saving/slots.h"
#include "app/scenario/names.h"
#include "app/simulation_parts.h"

static bool check_name(void *context, const char *npc, text *why) {
    mistakes found = {0};
    (void)context;
    bool is_valid =
        name_check(&(setting){.type = SETTING_SCALAR, .text = npc}, "character", &found);
    if (!is_valid)
        text_add(why, found.all.items[0].message);
    mistakes_free(&found);
    return is_valid;
}

static bool order_birth(void *loaded, const term *order, text *why) {
    return brains_order_birth(simulation_brains(loaded), order, why);
}

static keeping_outcome keep(void *context, keeping_verb verb, const char *name, text *why) {
    simulation *loaded = context;
    text path = {0};
    bool is_done = verb == KEEPING_RESET || slot_path(loaded->saves, name, &path, why);
    if (is_done && loaded->others) {
        is_done = shared_slots_keep(loaded, verb, name, path.chars, why);
    } else if (is_done && verb == KEEPING_SAVE) {
        disk_make_folder(loaded->saves);
        is_done = slot_save(loaded, path.chars, 0, why);
    } else if (is_done) {
        is_done = slot_load(loaded, path.chars, name, why);
    }
    text_free(&path);
    return !is_done ? KEEPING_FAILED : loaded->others ? KEEPING_UNDER_WAY : KEEPING_DONE;
}

static void stop(void *loaded) {
    node_stop(simulation_node(loaded));
}

bridge *engines_bridge(simulation *loaded, const scenario *plan, bool is_embedded,
                       bool ends_with_engine) {
    VEC(bridge_kind) kinds = {0};
    vec_each (kind, &plan->kinds.all)
        vec_push(&kinds, (bridge_kind){kind->name.text, brains_vocabulary(simulation_brains(loaded),
                                                                          kind->name.text)});
    bridge *hub = bridge_create(&(bridge_def){
        simulation_node(loaded), simulation_bodies(loaded), kinds.items, kinds.count, is_embedded,
        loaded, check_name, order_birth, ends_with_engine ? stop : NULL, keep});
    vec_free(&kinds);
    simulation_show_engines(loaded, hub);
    return hub;
}
