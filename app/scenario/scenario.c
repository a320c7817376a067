#include "app/scenario/scenario.h"

#include <string.h>

#include "app/disk.h"
#include "app/scenario/deployment.h"
#include "app/scenario/names.h"
#include "app/scenario/yaml_tree.h"

static void read_limits(quotas *out, const setting *limits, mistakes *found) {
#define QUOTA_KEY(field, key, usual) key,
    static const char *const keys[] = {QUOTA_TABLE(QUOTA_KEY) NULL};
#undef QUOTA_KEY
    if (!setting_is_record(limits, "limits", keys, found))
        return;
#define QUOTA_READ(field, key, usual) \
    setting_whole(setting_get(limits, key), key, 1, INT32_MAX, &out->field, found);
    QUOTA_TABLE(QUOTA_READ)
#undef QUOTA_READ
}

static void read_sections(scenario *self, const setting *root, mistakes *found) {
    static const char *const keys[] = {"npcs", "world", "limits", "nodes", "xmpp", NULL};
    if (root->type == SETTING_SCALAR || root->type == SETTING_LIST) {
        mistake_at(
            found, root->place,
            "this is not a scenario; begin it with 'npcs:' or, if it is a rule file, end its "
            "name in .clp");
        return;
    }
    setting_is_record(root, "the scenario", keys, found);
    read_limits(&self->quotas, setting_get(root, "limits"), found);
    const setting *npcs =
        setting_require(root, "npcs", "add it, as npcs: {guard: {kb: [guard.clp]}}", found);
    kinds_read(&self->kinds, npcs, self->quotas.npcs, &self->store, found);
    self->world = setting_get(root, "world");
    self->nodes = setting_get(root, "nodes");
    self->xmpp = setting_get(root, "xmpp");
    placement checked;
    deployment_place(&checked, self, false, found);
    placement_free(&checked);
    deployment_check_xmpp(self->xmpp, found);
}

const char *scenario_file(const char *path, arena *store) {
    bool add_slash = *path && path[strlen(path) - 1] != '/';
    return disk_is_folder(path)
               ? arena_format(store, "%s%sscenario.yaml", path, add_slash ? "/" : "")
               : arena_copy_string(store, path);
}

static void load_yaml(scenario *self, const char *path, const file_source *files, mistakes *found) {
    const char *file = scenario_file(path, &self->store);
    text content = {0}, identity = {0};
    const char *obstacle = files->read(files->context, file, &content, &identity);
    const setting *root = NULL;
    if (obstacle)
        mistake_at(found, (source_place){.file = file},
                   "cannot read it (%s); give a YAML file, a folder that holds scenario.yaml, or "
                   ".clp files",
                   obstacle);
    else
        root = yaml_tree_read(text_string(&content), content.length, file, &self->store, found);
    text_free(&content);
    text_free(&identity);
    if (root)
        read_sections(self, root, found);
}

static void load_rule_files(scenario *self, const char *const *paths, uint32_t count,
                            mistakes *found) {
    placed_text *kb = arena_new(&self->store, placed_text, count);
    kind_def kind = {.name.text = name_from_path(paths[0], &self->store), .count = 1, .kb = kb};
    for (uint32_t i = 0; i < count; i++)
        if (path_has_extension(paths[i], ".clp"))
            kb[kind.kb_count++].text = arena_copy_string(&self->store, paths[i]);
        else
            mistake_at(found, (source_place){.file = paths[i]},
                       "only .clp files can be given together; give a scenario by itself");
    vec_push(&self->kinds.all, kind);
}

void scenario_load(scenario *self, const char *const *paths, uint32_t path_count,
                   const file_source *files, mistakes *found) {
    *self = (scenario){.quotas = quotas_default()};
    if (path_count == 1 && !path_has_extension(paths[0], ".clp"))
        load_yaml(self, paths[0], files, found);
    else
        load_rule_files(self, paths, path_count, found);
}

void scenario_free(scenario *self) {
    kinds_free(&self->kinds);
    arena_free(&self->store);
}
