#include "app/saving/slots.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "app/saving/saving.h"
#include "app/simulation_parts.h"
#include "runtime/store.h"

enum { LONGEST_NAME = 64 };

#define STAMP "stamp"

bool slot_path(const char *folder, const char *name, text *path, text *why) {
    bool is_plain = *name && strlen(name) <= LONGEST_NAME;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        is_plain &= *at >= 0x80 || isalnum(*at) || strchr(" -_", *at);
    if (is_plain)
        text_format(path, "%s/%s" SLOT_EXTENSION, folder, name);
    else
        text_format(why, "a save's name is up to %d letters, digits, spaces, - and _",
                    LONGEST_NAME);
    return is_plain;
}

/* Says which file it was that failed. */
static bool conclude(bool has_worked, const char *path, text *cause, text *why) {
    if (!has_worked)
        text_format(why, "'%s': %s", path, text_string(cause));
    text_free(cause);
    return has_worked;
}

bool slot_save(simulation *kept, const char *path, uint64_t stamp, text *why) {
    snapshot whole = {0};
    text cause = {0};
    save_store *file = save_store_open(path, STORE_TO_WRITE, &cause);
    if (file)
        simulation_save(kept, true, &whole);
    if (stamp)
        text_format(snapshot_extend(&whole, STAMP), "%" PRIu64, stamp);
    bool is_written = file && save_store_write(file, &whole, &cause);
    save_store_close(file);
    snapshot_free(&whole);
    return conclude(is_written, path, &cause, why);
}

static bool read_save(const char *path, snapshot *out, text *why) {
    save_store *file = save_store_open(path, STORE_TO_READ, why);
    if (file && save_store_read(file, out, why) && !out->count)
        text_add(why, "it is empty");
    save_store_close(file);
    return out->count != 0;
}

static uint64_t stamp_of(const snapshot *saved) {
    const text *stamp = snapshot_find(saved, STAMP);
    return stamp ? strtoull(text_string(stamp), NULL, 10) : 0;
}

bool slot_read_stamp(const char *path, uint64_t *stamp, text *why) {
    snapshot saved = {0};
    text cause = {0};
    bool is_read = read_save(path, &saved, &cause);
    *stamp = stamp_of(&saved);
    snapshot_free(&saved);
    return conclude(is_read, path, &cause, why);
}

bool slot_check(simulation *kept, const char *path, uint64_t stamp, text *why) {
    snapshot saved = {0};
    text cause = {0};
    if (read_save(path, &saved, &cause) && stamp_of(&saved) != stamp)
        text_add(&cause, "it belongs to another save of that name");
    if (!cause.length)
        resumption_free(resumption_check(kept, &saved, &cause));
    snapshot_free(&saved);
    return conclude(!cause.length, path, &cause, why);
}

/* NULL if the save is refused. */
static resumption *prepare(simulation *kept, const char *path, text *why) {
    snapshot saved = {0};
    resumption *resuming =
        read_save(path, &saved, why) ? resumption_check(kept, &saved, why) : NULL;
    snapshot_free(&saved);
    return resuming;
}

/* A save can pass its checksums and still make no sense, and by then the old game has gone. */
static bool replace_agents(simulation *kept, resumption *resuming, text *why) {
    simulation_clear(kept);
    if (resuming && kept->others)
        resumption_restore_platform(resuming);
    if (resuming && resumption_set_clock(resuming, why) && resumption_finish(resuming, why))
        return true;
    if (resuming) {
        text_add(why, "; the game has been reset");
        simulation_clear(kept);
    }
    simulation_populate(kept);
    return !resuming;
}

bool slot_load(simulation *kept, const char *path, const char *name, text *why) {
    text cause = {0};
    resumption *resuming = path ? prepare(kept, path, &cause) : NULL;
    if (path && !resuming)
        return conclude(false, path, &cause, why);
    uint64_t actions = bodies_count_actions(kept->bodies);
    if (kept->engines)
        bridge_let_go(kept->engines);
    bool is_loaded = replace_agents(kept, resuming, &cause);
    resumption_free(resuming);
    bodies_skip_actions(kept->bodies, actions);
    if (kept->engines)
        bridge_take_up(kept->engines, kept->bodies, is_loaded ? name : "");
    return conclude(is_loaded, path, &cause, why);
}
