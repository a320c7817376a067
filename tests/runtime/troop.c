#include "tests/runtime/troop.h"

#include <stdio.h>
#include <string.h>

#include "tests/runtime/testing.h"

enum { STOCK_ROOM = 1 << 16 };

proto_program *troop_compile(proto_library *library, const char *source, mistakes *found) {
    char stock[STOCK_ROOM];
    FILE *file = fopen(WITS_SOURCE_DIR "/kb/groups.proto", "rb");
    assert_non_null(file);
    size_t length = fread(stock, 1, sizeof stock, file);
    assert_int_equal(fclose(file), 0);
    proto_library_read(library, stock, length, "kb/groups.proto", true, found);
    proto_library_read(library, source, strlen(source), "a.proto", false, found);
    proto_library_check(library, found);
    return found->errors ? NULL
                         : proto_compile(library, "main", (source_place){.file = "a.proto"}, found);
}

void troop_open(troop *self, const char *source) {
    mistakes found = {0};
    memset(self, 0, sizeof *self);
    self->program = troop_compile(&self->library, source, &found);
    if (found.all.count)
        fail_msg("%s: %u: %s", source, found.all.items[0].place.line, found.all.items[0].message);
    self->crowd = crowd_create(self->program);
    self->host.context = self;
}

trooper *troop_add(troop *self, double x, double y) {
    trooper *added = &self->members[self->count];
    added->at = (vector3){x, y, 0};
    crowd_join(self->crowd, &added->member, self->count++, 1, added->at);
    return added;
}

void troop_run(troop *self, uint32_t rounds, double seconds) {
    while (rounds--) {
        crowd_step(self->crowd, seconds, &self->host);
        for (trooper *each = self->members; each < self->members + self->count; each++) {
            if (each->has_left || self->is_rooted)
                continue;
            vector3 way = each->member.velocity;
            each->at = (vector3){each->at.x + way.x * seconds, each->at.y + way.y * seconds, 0};
            crowd_place(self->crowd, &each->member, each->at);
        }
    }
}

void troop_close(troop *self) {
    crowd_destroy(self->crowd);
    proto_program_release(self->program);
    proto_library_free(&self->library);
}
