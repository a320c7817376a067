/* The AMS. Brains tell it of births by `inform (born KIND NAME...)`. Most runs never ask it
 * anything, so until one does, it keeps only a roll of names. */
#include <string.h>

#include "agents/directory/management/clerk.h"

typedef struct {
    const char *name;
    list_link link;
    uint64_t number;
    unsaved_mark mark;
    char chars[]; /* the name, then the kind */
} resident;

typedef struct {
    clerk clerk;
    bool has_been_asked;
    list roll;
    map by_name;
    uint64_t enrolments;
    unsaved changes;
} ams;

static void enter(clerk *self, const char *name, const char *kind) {
    clerk_remove_entry(self, registry_find(&self->entries, name));
    term_begin(&self->out);
    description_open(&self->out, "ams-agent-description", name);
    term_key(&self->out, "ownership");
    term_add_symbol(&self->out, kind);
    term_key(&self->out, "state");
    term_add_symbol(&self->out, "active");
    term_close(&self->out);
    watchers_after_change(&self->watching, &self->agent,
                          registry_add(&self->entries, term_built(&self->out)), true);
}

static void strike_off(ams *self, const char *name) {
    resident *gone = map_find_named(&self->by_name, name);
    if (!gone)
        return;
    map_remove_named(&self->by_name, gone);
    list_remove(&self->roll, &gone->link);
    unsaved_strike(&self->changes, gone->number, &gone->mark);
    free(gone);
}

static void enrol(ams *self, const term *name, const term *kind) {
    resident *added = memory_alloc(sizeof *added + name->length + kind->length + 2);
    *added = (resident){.number = ++self->enrolments};
    unsaved_note(&self->changes, added->number, &added->mark);
    added->name = memcpy(added->chars, term_text(name), name->length + 1);
    memcpy(added->chars + name->length + 1, term_text(kind), kind->length + 1);
    strike_off(self, added->name);
    map_add_named(&self->by_name, added);
    list_append(&self->roll, &added->link);
}

static void take_births(ams *self, const term *notice) {
    const term *kind = term_child(notice, 0);
    if (!term_is_text(kind))
        return;
    for (const term *name = term_after(kind); name < term_after(notice) && term_is_text(name);
         name = term_after(name)) {
        if (self->has_been_asked)
            enter(&self->clerk, term_text(name), term_text(kind));
        else
            enrol(self, name, kind);
    }
}

static void drop_roll(clerk *base) {
    ams *self = container_of(base, ams, clerk);
    list_each (each, &self->roll, resident, link)
        strike_off(self, each->name);
    map_free(&self->by_name);
}

static void release(clerk *base) {
    drop_roll(base);
    unsaved_free(&container_of(base, ams, clerk)->changes);
}

static void open_registry(ams *self) {
    self->has_been_asked = true;
    list_each (each, &self->roll, resident, link)
        enter(&self->clerk, each->name, each->name + strlen(each->name) + 1);
    drop_roll(&self->clerk);
}

/* Births come first, so that a question finds an NPC that was spawned just before it was put. */
static void prepare(clerk *base, const acl_message *mail) {
    ams *self = container_of(base, ams, clerk);
    for (; mail; mail = mail->next) {
        if (is_notice(mail, "born"))
            take_births(self, mail->content);
        else if (is_notice(mail, SERVICE_ENDED))
            strike_off(self, mail->sender_name);
        else if (!self->has_been_asked)
            open_registry(self);
    }
}

static void save_resident(const resident *listed, record_writer *out) {
    record_begin(out, "resident");
    record_put_bits(out, "number", listed->number);
    record_put_text(out, "name", listed->name);
    record_put_text(out, "kind", listed->name + strlen(listed->name) + 1);
    record_end(out);
}

static void save_roll(clerk *base, bool only_changes, record_writer *out) {
    ams *self = container_of(base, ams, clerk);
    if (only_changes) {
        record_forget(out, "roll");
        unsaved_forget(&self->changes, "resident", out);
        unsaved_sort(&self->changes);
        vec_each (each, &self->changes.changed)
            save_resident(container_of(each->mark, resident, mark), out);
    } else {
        list_each (each, &self->roll, resident, link)
            save_resident(each, out);
    }
    record_begin(out, "roll");
    record_put_flag(out, "has-been-asked", self->has_been_asked);
    record_end(out);
    if (out->is_kept_up)
        unsaved_restart(&self->changes, self->enrolments);
}

static void restore_resident(ams *self, record_reader *in, const term *saved) {
    if (*record_text(in, saved, "name") && *record_text(in, saved, "kind"))
        enrol(self, term_slot(saved, "name"), term_slot(saved, "kind"));
}

static void restore_roll(clerk *base, record_reader *in, const record_set *saved) {
    ams *self = container_of(base, ams, clerk);
    const term *roll = record_single(in, saved, "roll");
    self->has_been_asked = record_flag(in, roll, "has-been-asked");
    term_each (each, record_list(in, roll, "residents")) /* version 1 */
        restore_resident(self, in, each);
    record_each (record, in, saved, "resident")
        restore_resident(self, in, *record);
}

static void get_description(clerk *self, const call *asked) {
    term_builder *out = &self->out;
    term_begin(out);
    term_open(out, "ap-description");
    term_key(out, "name");
    term_add_symbol(out, "wits");
    term_key(out, "ap-services");
    term_open(out, "set");
    for (service each = 0; each < SERVICE_COUNT; each++) {
        term_open(out, "ap-service");
        term_key(out, "name");
        term_add_symbol(out, service_name(each));
        term_key(out, "type");
        term_add_symbol(out, acl_ontology_name(service_ontology(each)));
        term_key(out, "addresses");
        term_open_list(out);
        term_close(out);
        term_close(out);
    }
    term_close(out);
    term_close(out);
    clerk_inform(self, asked, term_built(out));
}

static const function functions[] = {
    {"register", clerk_register, 1, {ARGUMENT_AMS_ENTRY}},
    {"deregister", clerk_deregister, 1, {ARGUMENT_AMS_ENTRY}},
    {"modify", clerk_modify, 1, {ARGUMENT_AMS_ENTRY}},
    {"search", clerk_search, 1, {ARGUMENT_AMS_TEMPLATE, ARGUMENT_CONSTRAINTS}},
    {"get-description", get_description, 0, {ARGUMENT_NONE}},
    {0},
};

const office ams_office = {SERVICE_AMS, functions, sizeof(ams), prepare,
                           release,     save_roll, restore_roll};
