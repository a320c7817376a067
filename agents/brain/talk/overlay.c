#include "agents/brain/talk/overlay.h"

#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/post.h"
#include "agents/brain/view/mind_view.h"
#include "runtime/b2b.h"

static void tune(mind *self, const term *traits) {
    term_each (given, traits) {
        text why_not = {0};
        if (given->type == TERM_SLOT && term_is_number(term_children(given)) &&
            !view_tune(self, term_text(given), term_number(term_children(given)), &why_not))
            voice_notice(self, (source_place){0}, "%s", text_string(&why_not));
        text_free(&why_not);
    }
}

void overlay_take(mind *self, const acl_message *message) {
    acl_performative act = message->performative;
    if (act == ACL_REQUEST && term_is(message->content, B2B_TUNE))
        tune(self, message->content);
    if (act == ACL_SUBSCRIBE || act == ACL_CANCEL) {
        self->is_watched = act == ACL_SUBSCRIBE;
        self->last_report = 0;
    }
}

static const term *describe(mind *self, term_builder *out) {
    static const char *const keys[] = {"intention", "goal", "plan", "file", "line"};
    record_writer view = {0};
    term_open(&view.terms, B2B_DOING);
    view_doing(self, &view);
    term_close(&view.terms);
    const term *foremost = term_child(term_slot(term_built(&view.terms), "intentions"), 0);
    term_begin(out);
    term_open(out, B2B_DOING);
    for (size_t i = 0; i < count_of(keys); i++) {
        const term *value = foremost ? term_slot(foremost, keys[i]) : NULL;
        term_key(out, keys[i]);
        if (value)
            term_add(out, value);
        else
            term_add_symbol(out, "nil");
    }
    term_close(out);
    term_builder_free(&view.terms);
    return term_built(out);
}

void overlay_report(mind *self) {
    const term *doing = describe(self, &self->shop->terms);
    uint64_t hash = term_hash(doing);
    if (hash != self->last_report)
        agent_send(&self->agent, &(acl_message){ACL_INFORM, ONTOLOGY_B2B,
                                                .receiver = post_body(self), .content = doing});
    self->last_report = hash;
}
