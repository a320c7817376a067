/* loader.h: what the files that read a layout share. */
#ifndef WITS_BRIDGE_SANDBOX_LOADER_H
#define WITS_BRIDGE_SANDBOX_LOADER_H

#include "bridge/sandbox/layout.h"

#define ANYWHERE "anywhere"

typedef struct {
    layout *out;
    const sandbox_def *def;
    mistakes *found;
    map places, objects, object_kinds; /* by name */
    bool ground_failed;                /* so positions cannot be checked against it */
} loader;

/* layout.c */
/* Copies a name that NPCs will get as a symbol. NULL after a mistake, or if it is absent. */
const char *load_name(loader *self, const setting *value, const char *noun);
/* Calls `load` for each entry of the map that the world has under `key`, if any. */
typedef void entry_loader(loader *self, const setting *name, const setting *entry);
void load_entries(loader *self, const char *key, entry_loader *load);
/* Finds it, or adds it with no points. */
place *load_place_named(loader *self, const char *name);
/* A place's name, [x, y] or ANYWHERE. Absent or mistaken, it leaves `*out` alone. */
void load_area(loader *self, const setting *value, const char *name, const place **out);

/* load_map.c: materials, legend, map and size. It needs the objects' names. */
void load_ground(loader *self);

/* load_objects.c */
void load_object_names(loader *self);
void load_objects(loader *self);
/* `all`, `none`, a kind of object or a list of them. */
void load_kind_set(loader *self, const setting *value, const char *name, kind_set *out);

/* load_roads.c. The roads need the places. */
void load_roads(loader *self);
void load_vehicle(loader *self, const setting *entry, driver *out);

/* load_detail.c. It needs the places. */
void load_detail(loader *self);

/* load_physiques.c */
void load_physiques(loader *self);

/* stand_ins.c */
void load_stand_ins(loader *self);

#endif
