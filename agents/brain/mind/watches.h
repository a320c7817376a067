/* watches.h: looks again at conditions when the facts that they read have changed. A few watches
 * are simply gone through. Each one beyond those is filed under its cues: the values that a
 * fact must have to matter to it. */
#ifndef WITS_AGENTS_BRAIN_MIND_WATCHES_H
#define WITS_AGENTS_BRAIN_MIND_WATCHES_H

#include "agents/brain/mind/mind.h"

#define CHANGE_ALL (~(change_mask)0)

typedef struct cue_sheet cue_sheet;

typedef struct watch_type {
    /* It may change only its own watch. */
    void (*review)(mind *self, watch *stirred, change_mask changed);
    /* Adds every cue of the watch to the sheet. May be NULL. */
    void (*describe)(watch *described, cue_sheet *sheet);
} watch_type;

/* Call it again whenever the cues would differ. With no bits it stops watching. */
void watch_set(mind *self, watch *watcher, change_mask reads);
/* The same for one that is restored, which is filed under its cues only if it was. */
void watch_resume(mind *self, watch *watcher, change_mask reads, bool is_filed);
void watches_review(mind *self, change_mask changed);
/* Once no watch is left. */
void watches_free(mind *self);

/* The conditions, which may be NULL, as they would be solved by solve_for. The values must stay
 * held while the watch is set. */
void cue_conditions(cue_sheet *sheet, const conditions *read, const parameter *parameters,
                    const datum *arguments, uint32_t arity);
/* The facts that have the value in `slots` at that slot; all of them if there is no such slot. */
void cue_slot(cue_sheet *sheet, const relation *type, uint32_t slot, const datum *slots);
/* A fact's retraction, or whatever else watches_stir_thing is called for. */
void cue_thing(cue_sheet *sheet, const void *thing);

/* Each is needed only while the mind has `cues`. */
void watches_stir_fact(mind *self, const relation *type, const fact *changed);
void watches_stir_thing(mind *self, const void *thing);

#endif
