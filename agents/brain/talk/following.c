#include "agents/brain/talk/following.h"

#include "agents/brain/talk/parties.h"

static bool has_name(const map *names, datum name) {
    return map_probe_next(&(map_probe){names, hash_mix(0, (uintptr_t)name.value), 0});
}

static void add_names(map *names, datum more) {
    size_t count;
    for (const datum *name = datum_items(&more, &count); more.value && count--; name++)
        if (!has_name(names, *name))
            map_add(names, hash_mix(0, (uintptr_t)name->value), name->value);
}

static void call_off_leavers(mind *self, errand *open) {
    map named = {0};
    for (uint32_t i = 0; i < open->count && i < open->party_count; i++)
        add_names(&named, open->parties[i].value);
    for (uint32_t i = open->count; i < open->party_count; i++)
        if (open->parties[i].stage != STAGE_OVER && !has_name(&named, open->parties[i].name))
            errand_say(self, open, &open->parties[i], ACL_CANCEL, NULL);
    map_free(&named);
}

/* They take the places of those who have gone, or a group that turns over would grow the errand. */
static void ask_newcomers(mind *self, errand *open, datum names, map *known) {
    uint32_t vacant = open->count;
    size_t count;
    for (uint32_t i = 0; i < open->party_count; i++)
        if (open->parties[i].stage != STAGE_OVER)
            add_names(known, open->parties[i].name);
    for (const datum *name = datum_items(&names, &count); count--; name++) {
        if (has_name(known, *name))
            continue;
        while (vacant < open->party_count && open->parties[vacant].stage != STAGE_OVER)
            vacant++;
        errand_ask_in_place(
            self, open,
            vacant < open->party_count ? &open->parties[vacant] : errand_add_party(open), *name);
    }
}

static void file_afresh(mind *self, errand *open) {
    parties_unfile(self, open);
    for (uint32_t i = 0; i < open->party_count; i++)
        parties_file(self, open, &open->parties[i]);
}

void following_update(mind *self, errand *open, party *group, const term *names) {
    VEC(datum) listed = {0};
    map known = {0};
    if (names && !open->count)
        open->count = open->party_count;
    if (names)
        term_each (name, names)
            vec_push(&listed, datum_symbol(self->engine, term_text(name)));
    datum members = datum_list(self->engine, listed.items, listed.count);
    add_names(&known, group->value);
    datum_store(self->engine, &group->value, members);
    call_off_leavers(self, open);
    ask_newcomers(self, open, members, &known);
    if (self->files_parties)
        file_afresh(self, open);
    vec_free(&listed);
    map_free(&known);
}
