/* The engine's node has NAME.wits, which it writes last, and each other node has NAME.NODE.a.wits
 * and NAME.NODE.b.wits, which it writes in turn. The stamp in the first says which of those counts,
 * so a save that is cut short leaves the last one whole. */
#include "app/saving/shared_slots.h"

#include "app/disk.h"
#include "app/saving/slots.h"
#include "app/simulation_parts.h"
#include "runtime/platform/summit.h"

static bool find_file(const simulation *kept, const char *name, uint64_t stamp, bool leads,
                      text *path, text *why) {
    if (!slot_path(kept->saves, name, path, why))
        return false;
    if (leads)
        return true;
    text_cut(path, path->length - strlen(SLOT_EXTENSION));
    text_format(path, ".%s.%c" SLOT_EXTENSION, kept->part.places->nodes.items[kept->part.here],
                stamp % 2 ? 'a' : 'b');
    return true;
}

static bool perform(void *context, const term *task, bool leads, text *why) {
    simulation *kept = context;
    record_reader in = {0};
    const char *name = record_optional_text(&in, task, "name");
    uint64_t stamp = record_bits(&in, task, "stamp");
    text path = {0};
    bool is_done = !name || find_file(kept, name, stamp, leads, &path, why);
    if (is_done && name && term_is(task, "save")) {
        disk_make_folder(kept->saves);
        is_done = slot_save(kept, path.chars, stamp, why);
    } else if (is_done && term_is(task, "check")) {
        is_done = !name || slot_check(kept, path.chars, stamp, why);
    } else if (is_done) {
        is_done = slot_load(kept, path.chars, name ? name : "", why);
    }
    text_free(&path);
    return is_done;
}

static void conclude(void *context, const char *fault) {
    bridge_conclude_keeping(((simulation *)context)->engines, fault);
}

void shared_slots_open(simulation *kept) {
    summit_open(kept->others, &(summit_def){kept, perform, conclude});
}

static uint64_t next_stamp(const char *path) {
    uint64_t last = 0;
    text ignored = {0};
    slot_read_stamp(path, &last, &ignored);
    text_free(&ignored);
    return (hash_mix(last, uv_hrtime()) >> 2 | 1) * 2 + (last + 1) % 2;
}

static void add_task(record_writer *out, const char *task, const char *name, uint64_t stamp) {
    record_open(out, NULL, task);
    record_put_text(out, "name", name);
    record_put_bits(out, "stamp", stamp);
    record_close(out);
}

/* No frame or step from a second world may come between. */
static bool has_the_only_world(const simulation *kept, text *why) {
    const placement *places = kept->part.places;
    for (uint32_t which = 0; which < places->nodes.count; which++) {
        bool has_world = platform_peer(kept->others, which).has_engine_port ||
                         (which == places->world && kept->plan->world);
        if (has_world && which != kept->part.here) {
            text_format(why, "node '%s' has a world too; give each node a --state file instead",
                        places->nodes.items[which]);
            return false;
        }
    }
    return true;
}

bool shared_slots_keep(simulation *kept, keeping_verb verb, const char *name, const char *path,
                       text *why) {
    uint64_t stamp = verb == KEEPING_SAVE ? next_stamp(path) : 0;
    if (!has_the_only_world(kept, why) ||
        (verb == KEEPING_LOAD && !slot_read_stamp(path, &stamp, why)))
        return false;
    record_writer tasks = {0};
    record_open_list(&tasks, NULL);
    if (verb != KEEPING_SAVE)
        add_task(&tasks, "check", path ? name : NULL, stamp);
    add_task(&tasks, verb == KEEPING_SAVE ? "save" : "load", path ? name : NULL, stamp);
    record_close(&tasks);
    bool has_begun = summit_call(kept->others, term_built(&tasks.terms), why);
    record_writer_free(&tasks);
    return has_begun;
}
