#include "app/cli/attachments.h"

#include "app/cli/inspecting.h"
#include "app/cli/joining.h"
#include "app/cli/ports.h"
#include "app/cli/watching.h"

/* Each is defined in a file of its own in this folder. */
static const attachment *const table[] = {
    &platform_attachment, &inspector_attachment, &ports_attachment, &watch_attachment, NULL,
};

bool attachments_open(attachments *self, const run_def *run) {
    for (const attachment *const *each = table; *each; each++) {
        vec_push(self, NULL);
        if (!(*each)->open(run, &vec_last(self)))
            return false;
    }
    return true;
}

bool attachments_close(attachments *self, node_outcome outcome) {
    bool is_fine = true;
    for (uint32_t at = self->count; at--;)
        if (self->items[at] && !table[at]->close(self->items[at], outcome))
            is_fine = false;
    vec_free(self);
    return is_fine;
}
