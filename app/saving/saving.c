#include "app/saving/saving.h"

#include <string.h>

#include "app/simulation_parts.h"
#include "runtime/node_saving.h"
#include "runtime/platform/resuming.h"

typedef enum {
    PART_SETUP,
    PART_NODE,
    PART_BRAINS,
    PART_BODIES,
    PART_SANDBOX,
    PART_SPACE,
    PART_AMS,
    PART_DF,
    PART_GROUPS,
    PART_SCORES,
    PART_PLATFORM,
    PART_JOURNAL, /* only in version 1 */
    PART_COUNT
} part;

static const char *const part_names[PART_COUNT] = {
    [PART_SETUP] = "setup",       [PART_NODE] = "node",
    [PART_BRAINS] = "brains",     [PART_BODIES] = "bodies",
    [PART_SANDBOX] = "sandbox",   [PART_SPACE] = "space",
    [PART_AMS] = "ams",           [PART_DF] = "df",
    [PART_GROUPS] = "groups",     [PART_SCORES] = "scores",
    [PART_PLATFORM] = "platform", [PART_JOURNAL] = "journal"};

static const struct {
    part part;
    service who;
} offices[] = {{PART_AMS, SERVICE_AMS}, {PART_DF, SERVICE_DF}, {PART_GROUPS, SERVICE_GROUPS}};

/* What decides which parts there are. */
typedef struct {
    const char *node; /* NULL in a lone process */
    bool has_bodies, has_sandbox, has_space, has_directory;
} setup;

static setup setup_of(const simulation *self) {
    const placement *places = self->part.places;
    return (setup){places ? places->nodes.items[self->part.here] : NULL, self->bodies != NULL,
                   self->sandbox != NULL, simulation_has_space(self), self->directory != NULL};
}

static void describe_setup(setup given, text *out) {
    if (given.node)
        text_format(out, "the node '%s'%s%s%s", given.node, given.has_sandbox ? " +world" : "",
                    given.has_space ? " +space" : "", given.has_directory ? " +directory" : "");
    else
        text_format(out, "a run with %s",
                    given.has_sandbox  ? "the sandbox"
                    : given.has_bodies ? "an outside engine"
                                       : "no world");
}

static void keep(record_writer *written, part which, snapshot *out) {
    *snapshot_extend(out, part_names[which]) = written->bytes;
    written->bytes = (text){0};
    written->subject = (agent_id){0};
}

static void save_setup(setup given, record_writer *out) {
    record_begin(out, "setup");
    record_put_text(out, "node", given.node);
    record_put_flag(out, "has-bodies", given.has_bodies);
    record_put_flag(out, "has-sandbox", given.has_sandbox);
    record_put_flag(out, "has-space", given.has_space);
    record_put_flag(out, "has-directory", given.has_directory);
    record_end(out);
}

static void save_whole(simulation *self, bool with_ties, bool is_kept_up, snapshot *out) {
    record_writer writer = {.home = self->home, .is_kept_up = is_kept_up};
    save_setup(setup_of(self), &writer);
    keep(&writer, PART_SETUP, out);
    node_save(self->home, &writer);
    keep(&writer, PART_NODE, out);
    brains_save(self->brains, &writer);
    keep(&writer, PART_BRAINS, out);
    if (self->bodies)
        bodies_save(self->bodies, &writer);
    keep(&writer, PART_BODIES, out);
    if (self->sandbox)
        sandbox_save(self->sandbox, &writer);
    keep(&writer, PART_SANDBOX, out);
    if (simulation_has_space(self))
        space_save(self->home, &writer);
    keep(&writer, PART_SPACE, out);
    for (size_t at = 0; self->directory && at < count_of(offices); at++) {
        directory_save(self->directory, offices[at].who, &writer);
        keep(&writer, offices[at].part, out);
    }
    if (self->scores)
        stats_save(self->scores, &writer);
    keep(&writer, PART_SCORES, out);
    if (self->others) {
        platform_save(self->others, with_ties, &writer);
        keep(&writer, PART_PLATFORM, out);
    }
    if (is_kept_up)
        node_note_mentions(self->home, &writer);
    record_writer_free(&writer);
}

void simulation_save(simulation *self, bool with_ties, snapshot *out) {
    save_whole(self, with_ties, false, out);
}

void simulation_save_base(simulation *self, snapshot *out) {
    node_begin_changes(self->home);
    save_whole(self, self->saves_ties, true, out);
}

static void save_world_changes(simulation *self, record_writer *writer, snapshot *out) {
    bool may_have_changed = self->engines || bodies_have_changed(self->bodies);
    if (may_have_changed)
        bodies_save_changes(self->bodies, writer);
    bodies_save_relay_changes(self->bodies, writer);
    keep(writer, PART_BODIES, out);
    if (!may_have_changed || !self->sandbox)
        return;
    sandbox_save_changes(self->sandbox, writer);
    keep(writer, PART_SANDBOX, out);
}

static void save_service_changes(simulation *self, record_writer *writer, snapshot *out) {
    if (simulation_has_space(self)) {
        space_save_changes(self->home, writer);
        keep(writer, PART_SPACE, out);
    }
    for (size_t at = 0; self->directory && at < count_of(offices); at++) {
        directory_save_changes(self->directory, offices[at].who, writer);
        keep(writer, offices[at].part, out);
    }
}

bool simulation_save_changes(simulation *self, snapshot *out) {
    record_writer writer = {.home = self->home, .is_kept_up = true};
    if (!node_collect_changes(self->home))
        return false;
    node_save_changes(self->home, &writer);
    keep(&writer, PART_NODE, out);
    brains_save_changes(self->brains, &writer);
    keep(&writer, PART_BRAINS, out);
    if (self->bodies)
        save_world_changes(self, &writer, out);
    save_service_changes(self, &writer, out);
    if (self->scores) {
        record_forget_all_but(&writer, NULL);
        stats_save(self->scores, &writer);
        keep(&writer, PART_SCORES, out);
    }
    if (self->others) {
        platform_save_changes(self->others, self->saves_ties, &writer);
        keep(&writer, PART_PLATFORM, out);
    }
    node_note_mentions(self->home, &writer);
    node_spend_changes(self->home);
    record_writer_free(&writer);
    return true;
}

struct resumption {
    simulation *into;
    record_reader reader;
    record_set parts[PART_COUNT];
};

static bool explain(const resumption *self, text *why) {
    if (!record_ok(&self->reader))
        text_format(why,
                    "%s; run the scenario that it was saved from, or delete it to start afresh",
                    self->reader.fault);
    return record_ok(&self->reader);
}

static setup read_setup(record_reader *in, const record_set *saved) {
    const term *record = record_single(in, saved, "setup");
    return (setup){record_optional_text(in, record, "node"), record_flag(in, record, "has-bodies"),
                   record_flag(in, record, "has-sandbox"), record_flag(in, record, "has-space"),
                   record_flag(in, record, "has-directory")};
}

static void check_setup(resumption *self) {
    text then = {0}, now = {0};
    describe_setup(read_setup(&self->reader, &self->parts[PART_SETUP]), &then);
    describe_setup(setup_of(self->into), &now);
    if (strcmp(then.chars, now.chars) != 0)
        record_fault(&self->reader, "it is a save of %s, and this is %s", then.chars, now.chars);
    text_free(&then);
    text_free(&now);
}

static void add_agents(resumption *self) {
    simulation *into = self->into;
    record_reader *in = &self->reader;
    brains_restore_agents(into->brains, in, &self->parts[PART_BRAINS]);
    if (into->bodies)
        bodies_restore_agents(into->bodies, in, &self->parts[PART_BODIES], simulation_words_of,
                              into->brains);
    if (into->directory)
        directory_restore_agents(into->directory, in, &self->parts[PART_GROUPS]);
    node_restore_order(into->home, in, &self->parts[PART_NODE]);
}

resumption *resumption_check(simulation *into, const snapshot *saved, text *why) {
    resumption *self = memory_new(resumption);
    self->into = into;
    self->reader.home = into->home;
    for (part each = 0; each < PART_COUNT; each++) {
        const text *bytes = snapshot_find(saved, part_names[each]);
        if (bytes && !record_set_decode(&self->parts[each], bytes->chars, bytes->length))
            record_fault(&self->reader, "its part '%s' is malformed", part_names[each]);
        if (record_set_fold(&self->parts[each]) && each == PART_BRAINS)
            brains_fold(&self->reader, &self->parts[each]);
    }
    check_setup(self);
    if (into->others && !platform_fits(into->others, &self->reader, &self->parts[PART_PLATFORM]))
        record_fault(&self->reader, "it was saved with other kinds, counts or 'nodes:'");
    brains_check_kinds(into->brains, &self->reader, &self->parts[PART_BRAINS]);
    if (explain(self, why))
        return self;
    resumption_free(self);
    return NULL;
}

bool resumption_set_clock(resumption *self, text *why) {
    node_restore_clock(self->into->home, &self->reader, &self->parts[PART_NODE]);
    return explain(self, why);
}

void resumption_restore_platform(resumption *self) {
    platform *others = self->into->others;
    const record_set *saved = &self->parts[PART_PLATFORM];
    if (platform_has_begun(others))
        platform_load(others, &self->reader, saved);
    else
        platform_restore(others, self->into->saves_ties, &self->reader, saved);
}

/* A journal holds all that came of the space's mail. Those who have lost this node have given up
 * what they asked. */
static bool is_still_due(void *context, const acl_message *message) {
    const resumption *self = context;
    if (self->parts[PART_JOURNAL].all.count &&
        strcmp(message->receiver_name, service_name(SERVICE_SPACE)) == 0)
        return false;
    bool opens = message->conversation && !message->is_reply && conversation_is_opened_by(message);
    return !self->into->others || !opens ||
           platform_has_kept_tie(self->into->others, message->sender);
}

static void restore_services(resumption *self) {
    simulation *into = self->into;
    record_reader *in = &self->reader;
    if (into->bodies)
        bodies_restore(into->bodies, in, &self->parts[PART_BODIES]);
    if (into->sandbox)
        sandbox_restore(into->sandbox, in, &self->parts[PART_SANDBOX]);
    if (simulation_has_space(into))
        space_restore(into->home, in, &self->parts[PART_SPACE], &self->parts[PART_JOURNAL]);
    for (size_t at = 0; into->directory && at < count_of(offices); at++)
        directory_restore(into->directory, offices[at].who, in, &self->parts[offices[at].part]);
    if (into->scores)
        stats_restore(into->scores, in, &self->parts[PART_SCORES]);
}

/* The brains come late, since changed rules run at once, and may give birth. */
bool resumption_finish(resumption *self, text *why) {
    simulation *into = self->into;
    record_reader *in = &self->reader;
    bool has_kept_ties = into->others && platform_has_kept_ties(into->others);
    if (record_ok(in))
        add_agents(self);
    if (record_ok(in))
        restore_services(self);
    if (into->bodies && record_ok(in))
        bodies_offer_all(into->bodies);
    in->has_lost_outsiders = into->others != NULL;
    in->has_lost_strangers = into->others && !has_kept_ties;
    if (record_ok(in))
        brains_restore(into->brains, in, &self->parts[PART_BRAINS]);
    in->has_lost_strangers = in->has_lost_outsiders = false;
    node_restore_mail(into->home, in, &self->parts[PART_NODE], is_still_due, self);
    if (into->others && record_ok(in))
        brains_rejoin(into->brains);
    if (into->others && record_ok(in) && !has_kept_ties) {
        platform_call_off_moves(into->others);
        simulation_embody_others(into);
    }
    return explain(self, why);
}

void resumption_free(resumption *self) {
    for (part each = 0; self && each < PART_COUNT; each++)
        record_set_free(&self->parts[each]);
    free(self);
}
