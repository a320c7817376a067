#include "app/scenario/names.h"

#include <string.h>

#include "runtime/names.h"
#include "runtime/reader/characters.h"

static void add_mended(text *out, const char *at, const char *end) {
    for (character next; at < end; at += next.size) {
        next = character_at(at, end);
        if (out->length + next.size > NAME_MAX_BYTES)
            return;
        if (*at >= 'A' && *at <= 'Z')
            text_format(out, "%c", *at - 'A' + 'a');
        else if (next.fault || !name_may_hold(*at))
            text_add(out, "-");
        else
            text_add_bytes(out, at, next.size);
    }
}

/* Changes nothing in a name that is valid. */
static const char *mend(const char *given, size_t length, const char *prefix, arena *store) {
    text name = {0};
    add_mended(&name, given, given + length);
    if (!name_may_begin_with(*text_string(&name)) || name_is_reserved(text_string(&name))) {
        text_cut(&name, 0);
        text_format(&name, "%s%s", prefix, length ? "-" : "");
        add_mended(&name, given, given + length);
    }
    return arena_take_text(store, &name);
}

bool name_check(const setting *name, const char *noun, mistakes *found) {
    arena scratch = {0};
    size_t length = strlen(name->text);
    const char *mended = mend(name->text, length, noun, &scratch);
    bool valid = strcmp(mended, name->text) == 0;
    if (length > NAME_MAX_BYTES)
        mistake_at(found, name->place, "this name is longer than %d bytes; shorten it",
                   NAME_MAX_BYTES);
    else if (name_is_reserved(name->text))
        mistake_at(found, name->place, "Wits keeps the name '%s' for itself; choose another",
                   name->text);
    else if (!valid)
        mistake_at(found, name->place,
                   "a %s's name is a lower-case letter, then any of those, digits, - and _; "
                   "write '%s'",
                   noun, mended);
    arena_free(&scratch);
    return valid;
}

const char *name_from_path(const char *path, arena *store) {
    const char *base = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            base = at + 1;
    const char *dot = strrchr(base, '.');
    return mend(base, dot ? (size_t)(dot - base) : strlen(base), "npc", store);
}
