/* Actions that wait for the player's yes. The engine, a tool or a test may give the answer. */
#include "agents/body/actions.h"
#include "runtime/question.h"

#define DENIED "denied"

static double seconds_left(const action *self) {
    return game_time_seconds(self->limit - node_now(self->owner->all->home));
}

static void go_on(action *self, bool is_approved) {
    if (!is_approved) {
        action_refuse(self, DENIED);
        return;
    }
    action_renumber(self);
    course_set_out(self);
}

void approval_ask(action *self, game_time deadline) {
    const body *owner = self->owner;
    const approver *standing = &owner->all->approver;
    const engine_def *def = &owner->world->def;
    self->course->stage = COURSE_ASKING;
    owner->all->has_asked = true;
    action_set_limit(self, deadline);
    approval verdict = standing->decide
                           ? standing->decide(standing->context, owner->npc, action_frame(self))
                           : APPROVAL_SILENT;
    if (verdict != APPROVAL_SILENT)
        go_on(self, verdict == APPROVAL_YES);
    else if (def->ask)
        def->ask(def->context, owner->actor, self->id, action_frame(self), seconds_left(self));
}

/* The engine has not answered, so its question is withdrawn. */
void approval_decide(action *self, bool is_approved) {
    const engine *world = self->owner->world;
    if (world && world->def.ask)
        world->def.cancel(world->def.context, self->owner->actor, self->id);
    go_on(self, is_approved && world);
}

static action *find_asking(const bodies *all, action_id id) {
    action *found = action_find(all, id);
    return found && action_stage(found) == COURSE_ASKING ? found : NULL;
}

void engine_approve(engine *self, action_id id, bool is_approved) {
    action *found = find_asking(self->all, id);
    if (found && found->owner->world == self)
        go_on(found, is_approved);
}

void bodies_approve_with(bodies *all, approver standing) {
    all->approver = standing;
}

static void put_request(const action *self, record_writer *out) {
    record_open(out, NULL, "approval");
    record_put_integer(out, "id", (int64_t)self->id);
    answer_text(out, "npc", self->owner->npc);
    answer_written(out, "action", action_frame(self));
    record_put_real(out, "left", seconds_left(self));
    record_put_real(out, "within", self->declared->approve_within);
    record_close(out);
}

static void list_requests(const bodies *all, uint32_t most, record_writer *out) {
    uint32_t count = 0;
    list_each (member, &all->members, body, link) {
        list_each (each, &member->actions, action, link) {
            if (action_stage(each) != COURSE_ASKING || count == most)
                continue;
            if (!count++)
                record_open_list(out, "approvals");
            put_request(each, out);
        }
    }
    if (count)
        record_close(out);
}

/* Ids are a node's own, so the question names the NPC too. */
static void take_verdict(bodies *all, const term *question, record_writer *out) {
    const body *named = map_find_named(&all->by_npc, question_text(question, "npc"));
    double id = question_number(question, "id", 0);
    action *found = id > 0 && id < 0x1p63 ? find_asking(all, (action_id)id) : NULL;
    if (!named)
        return;
    if (!found || found->owner != named) {
        answer_refuse(out, "'%s' no longer waits for that answer", named->npc);
        return;
    }
    approval_decide(found, strcmp(question_text(question, "answer"), "yes") == 0);
    record_put_flag(out, "done", true);
}

void bodies_answer(bodies *all, const term *question, record_writer *out) {
    if (term_is(question, "approvals") && all->has_asked)
        list_requests(all, question_most(question), out);
    else if (term_is(question, "approve"))
        take_verdict(all, question, out);
}
