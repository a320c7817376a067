/* What a mind believes, and what it is made of. */
#include "agents/brain/mind/beliefs.h"

#include "agents/brain/mind/voice.h"
#include "agents/brain/view/mind_view.h"

static void put_belief(const mind *self, const fact *held, const char *written,
                       record_writer *out) {
    datum source = belief_source(held);
    record_open(out, NULL, "belief");
    answer_text(out, "text", written);
    answer_text(out, "source", source.value ? datum_text(source) : "self");
    answer_seconds(out, "age", self->now - belief_time(self, held));
    record_close(out);
}

void view_beliefs(mind *self, const char *wanted, uint32_t most, record_writer *out) {
    uint32_t count = 0;
    record_open_list(out, "beliefs");
    vec_each (type, &self->program->relations) {
        if (*type == self->program->anchor || strcmp((*type)->name, "initial-fact") == 0)
            continue;
        for (const fact *held = (*type)->template->factList; held; held = held->nextTemplateFact) {
            const char *written = *wanted || count < most ? describe_fact(self, *type, held) : "";
            if (strstr(written, wanted) && count++ < most)
                put_belief(self, held, written, out);
        }
    }
    record_close(out);
    record_put_integer(out, "belief-count", count);
}

void view_dna(const mind *self, record_writer *out) {
    const trait_table *traits = &self->program->book->traits;
    record_open_list(out, "dna");
    vec_each (each, traits) {
        record_open(out, NULL, "trait");
        answer_text(out, "trait", each->name);
        record_put_real(out, "value", self->dna[each - traits->items]);
        record_put_real(out, "least", each->least);
        record_put_real(out, "most", each->most);
        record_close(out);
    }
    record_close(out);
}
