#include "runtime/names.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/b2b.h"
#include "runtime/base/words.h"
#include "runtime/services.h"

enum { MOST_INDEX_DIGITS = 9 };

bool name_may_begin_with(char byte) {
    return (byte >= 'a' && byte <= 'z') || (unsigned char)byte >= 0x80;
}

bool name_may_hold(char byte) {
    return name_may_begin_with(byte) || (byte >= '0' && byte <= '9') || byte == '-' || byte == '_';
}

bool name_is_well_formed(const char *name) {
    for (const char *at = name; *at; at++)
        if (!name_may_hold(*at))
            return false;
    return name_may_begin_with(*name) && strlen(name) <= NAME_MAX_BYTES;
}

bool name_is_reserved(const char *name) {
    static const char *const words[] = {"self", "body", "directory", "nil"};
    for (service each = 0; each < SERVICE_COUNT; each++)
        if (strcmp(name, service_name(each)) == 0)
            return true;
    return name_is_among(name, words, count_of(words));
}

void name_write_member(const char *stem, bool is_numbered, uint32_t index, text *out) {
    text_add(out, stem);
    if (is_numbered || index > 1)
        text_format(out, "-%u", index);
}

uint32_t name_read_index(const char *name, size_t *stem_length) {
    const char *dash = strrchr(name, '-');
    size_t digits = dash ? strspn(dash + 1, "0123456789") : 0;
    if (!digits || digits > MOST_INDEX_DIGITS || dash[1] == '0' || dash[1 + digits])
        return 0;
    *stem_length = (size_t)(dash - name);
    return (uint32_t)strtoul(dash + 1, NULL, 10);
}

const char *name_of_body(const char *npc, bool is_figure, text *out) {
    text_cut(out, 0);
    text_add(out, npc);
    text_add(out, is_figure ? B2B_FIGURE_SUFFIX : B2B_BODY_SUFFIX);
    return out->chars;
}
