#include "agents/brain/clips/profiling.h"

#include <clips/proflfun.h>

typedef struct {
    struct userDataRecord record;
    struct userData *spares; /* of constructs that have been undefined */
} notebook;

static notebook *notebook_of(void *env) {
    return (notebook *)UserDataData(env)
        ->UserDataRecordArray[ProfileFunctionData(env)->ProfileDataID];
}

static void *take_note(void *env) {
    notebook *book = notebook_of(env);
    struct constructProfileInfo *note = (void *)book->spares;
    if (note)
        book->spares = book->spares->next;
    else
        note = arena_new(&engine_of(env)->store, struct constructProfileInfo, 1);
    *note = (struct constructProfileInfo){0};
    return note;
}

static void return_note(void *env, void *note) {
    notebook *book = notebook_of(env);
    ((struct userData *)note)->next = book->spares;
    book->spares = note;
}

void profiling_install(engine *self) {
    unsigned char id = ProfileFunctionData(self->env)->ProfileDataID;
    notebook *book = arena_new(&self->store, notebook, 1);
    *book = (notebook){.record = {id, take_note, return_note}};
    UserDataData(self->env)->UserDataRecordArray[id] = &book->record;
}
