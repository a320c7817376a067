#include "agents/brain/talk/errands.h"

#include "agents/brain/mind/holdings.h"
#include "agents/brain/mind/timers.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/duties.h"
#include "agents/brain/talk/parties.h"
#include "agents/brain/talk/post.h"

static uint64_t hash_of(uint64_t conversation_number) {
    return hash_mix(0, conversation_number);
}

/* A few are found by going through them. From one more on, all are filed until none is left. */
static void file_by_number(mind *self, errand *newest) {
    enum { FEW_ERRANDS = 4 };
    if (self->errands_by_number.count) {
        map_add(&self->errands_by_number, hash_of(newest->conversation), newest);
    } else if (list_is_longer(&self->errands, FEW_ERRANDS)) {
        list_each (each, &self->errands, errand, in_mind)
            map_add(&self->errands_by_number, hash_of(each->conversation), each);
    }
}

errand *errand_open(mind *self, const errand_type *type, strand *waiting) {
    errand *open = holdings_take(self, &self->shop->blocks, sizeof *open);
    *open = (errand){.type = type};
    open->conversation = ++self->sequence;
    open->protocol = type->protocol;
    open->ontology = type->ontology;
    open->strand = waiting;
    open->parties = &open->only;
    open->party_capacity = 1;
    open->patience = CONVERSATION_PATIENCE_SECONDS;
    list_append(&self->errands, &open->in_mind);
    file_by_number(self, open);
    if (waiting) {
        waiting->waits = WAITS_FOR_REPLY;
        waiting->errand = open;
    }
    return open;
}

void errand_keep_values(mind *self, errand *open, const expr *first, uint32_t count) {
    open->values = memory_zeroed(count + 1, sizeof(datum));
    for (; open->value_count < count; first = first->nextArg)
        open->values[open->value_count++] = datum_hold(self->engine, evaluate(self->engine, first));
}

static bool owes_answer(conversation_stage stage) {
    return (1U << STAGE_ASKED | 1U << STAGE_AWARDED) >> stage & 1;
}

static bool is_unfinished(conversation_stage stage) {
    return ~(1U << STAGE_NEW | 1U << STAGE_OVER) >> stage & 1;
}

void errand_run_out_of_time(mind *self, timer *due) {
    errand *open = container_of(due, errand, limit);
    if (open->type->time_up)
        open->type->time_up(self, open);
    else
        errand_fail(self, open, datum_symbol(self->engine, "timeout"));
}

void errand_set_stage(errand *open, party *one, conversation_stage next) {
    open->unanswered += (uint32_t)(owes_answer(next) - owes_answer(one->stage));
    open->unfinished += (uint32_t)(is_unfinished(next) - is_unfinished(one->stage));
    one->stage = next;
}

static inline void move_on(mind *self, errand *open, party *one, conversation_stage next) {
    errand_set_stage(open, one, next);
    if (!open->unanswered)
        timer_clear(self, &open->limit);
    else if (!open->limit.entry.position && !open->type->is_patient)
        timer_set_limit(self, &open->limit, game_time_after(self->now, open->patience),
                        errand_run_out_of_time);
}

static OUT_OF_LINE void make_room_for_parties(errand *open) {
    party *larger = memory_alloc((open->party_capacity *= 4) * sizeof(party));
    memcpy(larger, open->parties, open->party_count * sizeof(party));
    if (open->parties != &open->only)
        free(open->parties);
    open->parties = larger;
}

party *errand_add_party(errand *open) {
    if (open->party_count == open->party_capacity)
        make_room_for_parties(open);
    open->parties[open->party_count] = (party){.stage = STAGE_NEW};
    return &open->parties[open->party_count++];
}

/* The message for one party, whose stage has been moved on. */
static inline void compose(mind *self, errand *open, party *listener, acl_performative act,
                           const term *content, acl_message *out) {
    move_on(self, open, listener, conversation_next(open->protocol, listener->stage, act, false));
    *out = (acl_message){act,
                         open->ontology,
                         .receiver = listener->id,
                         .receiver_name = listener->name.value ? datum_text(listener->name) : NULL,
                         .conversation = open->conversation,
                         .content = content,
                         .protocol = open->protocol,
                         .reply_with = (uint32_t)(listener - open->parties),
                         .reply_by = open->limit.entry.position ? open->limit.entry.key : 0,
                         .written = open->written};
}

static inline void ask(mind *self, errand *open, party *asked, datum name) {
    asked->name = datum_hold(self->engine, name);
    acl_message message;
    compose(self, open, asked, open->act, open->question, &message);
    post_to(self, name, &message);
    asked->id = message.receiver;
    if (self->files_parties)
        parties_file(self, open, asked);
    if (self->duties.first && open->strand)
        duties_avoid_deadlock(self, asked->id);
}

static void ask_one(mind *self, errand *open, datum name) {
    ask(self, open, errand_add_party(open), name);
}

void errand_ask_in_place(mind *self, errand *open, party *place, datum name) {
    datum_release(self->engine, place->name);
    datum_release(self->engine, place->value);
    *place = (party){.stage = STAGE_NEW};
    ask(self, open, place, name);
}

void errand_ask(mind *self, errand *open, datum names, acl_performative act, const term *content) {
    size_t count;
    open->act = act;
    free(open->question);
    open->question = term_copy(content);
    for (const datum *name = datum_items(&names, &count);
         count-- && !engine_unwinding(self->engine); name++)
        ask_one(self, open, *name);
}

void errand_ask_service(mind *self, errand *open, service asked, acl_performative act,
                        const term *content) {
    party *server = errand_add_party(open);
    acl_message message;
    compose(self, open, server, act, content, &message);
    post_to_service(self, asked, &message);
    open->bytes_at_service = content ? content->size : 0;
    server->id = message.receiver;
}

void errand_ask_body(mind *self, errand *open, const term *action, int32_t layer) {
    party *own_body = errand_add_party(open);
    own_body->id = post_body(self);
    acl_message *message = agent_make_room(&self->agent, action);
    compose(self, open, own_body, ACL_REQUEST, action, message);
    message->layer = layer;
    agent_post(&self->agent, message);
}

void errand_say(mind *self, errand *open, party *listener, acl_performative act,
                const term *content) {
    acl_message message;
    compose(self, open, listener, act, content, &message);
    if (!self->is_silenced)
        agent_send(&self->agent, &message);
}

static void let_go_of_strand(errand *open) {
    if (open->strand)
        open->strand->waits = WAITS_FOR_NOTHING;
    open->strand = NULL;
}

void errand_close(mind *self, errand *open) {
    if (open->type->release)
        open->type->release(self, open);
    for (party *each = open->parties; each < open->parties + open->party_count; each++) {
        if (is_unfinished(each->stage))
            errand_say(self, open, each, ACL_CANCEL, NULL);
        datum_release(self->engine, each->name);
        datum_release(self->engine, each->value);
    }
    let_go_of_strand(open);
    if (open->frame)
        list_remove(&open->frame->errands, &open->in_frame);
    timer_clear(self, &open->limit);
    list_remove(&self->errands, &open->in_mind);
    if (self->files_parties)
        parties_unfile(self, open);
    if (self->errands_by_number.count)
        map_remove(&self->errands_by_number, hash_of(open->conversation), open);
    datums_release(self->engine, open->values, open->value_count);
    if (open->parties != &open->only)
        free(open->parties);
    if (open->values || open->question || open->written || open->kept) {
        free(open->values);
        free(open->question);
        free(open->written);
        free(open->kept);
    }
    spares_return(&self->shop->blocks, open, sizeof *open);
}

void errand_succeed(mind *self, errand *open, datum value) {
    strand *waiting = open->strand;
    errand_close(self, open);
    if (!waiting)
        return;
    strand_succeed(self, waiting, value);
    strand_ready(self, waiting);
}

void errand_fail(mind *self, errand *open, datum reason) {
    strand *waiting = open->strand;
    errand_close(self, open);
    if (!waiting)
        return;
    self->failed_at = waiting->at->place;
    strand_fail(self, waiting, reason);
    strand_ready(self, waiting);
}

bool reply_declines(const acl_message *reply) {
    return reply->performative == ACL_REFUSE || reply->performative == ACL_FAILURE ||
           reply->performative == ACL_NOT_UNDERSTOOD;
}

datum reply_reason(mind *self, const acl_message *reply) {
    const term *reason = reply->content;
    if (!reason)
        return datum_symbol(self->engine, reply->performative == ACL_REFUSE
                                              ? "refused"
                                              : acl_performative_name(reply->performative));
    return reason->type == TERM_COMPOUND ? datum_symbol(self->engine, term_text(reason))
                                         : datum_from_term(self->engine, reason);
}

bool errand_fails_on(mind *self, errand *open, const acl_message *reply) {
    if (reply_declines(reply))
        errand_fail(self, open, reply_reason(self, reply));
    return reply_declines(reply);
}

bool errand_fails_on_halt(mind *self, errand *open) {
    bool has_halted = engine_halted(self->engine);
    if (has_halted)
        errand_fail(
            self, open,
            voice_take_halt(self, open->strand ? open->strand->at->place : (source_place){0}));
    return has_halted;
}

void errand_wake(mind *self, errand *open) {
    strand_ready(self, open->strand);
}

void errand_detach(mind *self, errand *open, datum value, bool ends_with_plan) {
    strand *waiting = open->strand;
    let_go_of_strand(open);
    if (ends_with_plan) {
        open->frame = waiting->frame;
        list_append(&open->frame->errands, &open->in_frame);
    }
    strand_succeed(self, waiting, value);
    strand_ready(self, waiting);
}

static uint64_t hash_of_name(datum name) {
    return hash_mix(0, (uintptr_t)name.value);
}

/* Nobody is asked twice, however the groups overlap. */
static OUT_OF_LINE void ask_instead(mind *self, errand *open, const term *names) {
    map asked = {0};
    for (uint32_t i = 0; i < open->party_count; i++)
        if (open->parties[i].name.value)
            map_add(&asked, hash_of_name(open->parties[i].name), open->parties[i].name.value);
    term_each (each, names) {
        datum name = datum_symbol(self->engine, term_text(each));
        const void *known;
        map_each_match (known, &asked, hash_of_name(name))
            if (known == name.value)
                break;
        if (known || engine_unwinding(self->engine))
            continue;
        map_add(&asked, hash_of_name(name), name.value);
        ask_one(self, open, name);
    }
    map_free(&asked);
}

static inline errand *find(mind *self, uint64_t conversation_number) {
    errand *open;
    if (!self->errands_by_number.count)
        list_each (each, &self->errands, errand, in_mind)
            if (each->conversation == conversation_number)
                return each;
    map_each_match (open, &self->errands_by_number, hash_of(conversation_number))
        if (open->conversation == conversation_number)
            break;
    return open;
}

errand *errands_find(mind *self, uint64_t conversation_number) {
    return find(self, conversation_number);
}

/* A group may name others again and again, and a member's place may have gone to another. */
static OUT_OF_LINE conversation_stage next_when_following(const errand *open, const party *speaker,
                                                          const acl_message *reply,
                                                          conversation_stage usual) {
    if (open->count && reply->reply_with >= open->count &&
        strcmp(datum_text(speaker->name), reply->sender_name) != 0)
        return STAGE_INVALID;
    return reply->performative == ACL_PROXY && is_unfinished(speaker->stage) ? STAGE_AGREED : usual;
}

/* What comes after a cancel is ignored: the cancel has told its sender. */
void errands_take_reply(mind *self, const acl_message *reply) {
    errand *open = find(self, reply->conversation);
    if (!open || reply->reply_with >= open->party_count)
        return;
    party *speaker = &open->parties[reply->reply_with];
    conversation_stage next =
        conversation_next(open->protocol, speaker->stage, reply->performative, true);
    if (open->type->follows_groups)
        next = next_when_following(open, speaker, reply, next);
    if (next == STAGE_INVALID)
        return;
    bool is_refiled = self->files_parties && !agent_id_equal(speaker->id, reply->sender);
    speaker->id = reply->sender;
    if (is_refiled)
        parties_file_id(self, open, speaker);
    if (reply->performative == ACL_PROXY && reply->content && open->question &&
        !open->type->follows_groups)
        ask_instead(self, open, reply->content);
    speaker = &open->parties[reply->reply_with];
    speaker->is_group |= reply->performative == ACL_PROXY;
    move_on(self, open, speaker, next);
    open->type->hear(self, open, speaker, reply);
}

void errands_fix_ids(mind *self) {
    list_each (open, &self->errands, errand, in_mind)
        for (party *each = open->parties; each < open->parties + open->party_count; each++)
            each->id = party_id(self, each);
}

/* A space that comes back counts what it had proposed as taken, unless it hears this. */
static void call_off_take(mind *self, const acl_message *failure) {
    const errand *open = find(self, failure->conversation);
    if (open && open->protocol == PROTOCOL_TAKE)
        post_to_service(self, SERVICE_SPACE,
                        &(acl_message){ACL_CANCEL, .conversation = open->conversation,
                                       .protocol = PROTOCOL_TAKE});
}

/* Each reply may close any errand, so they are all made first. */
void errands_fail_lost(mind *self) {
    VEC(acl_message) failures = {0};
    term_builder reason = {0};
    arena names = {0};
    term_add_symbol(&reason, REASON_DISCONNECTED);
    list_each (open, &self->errands, errand, in_mind)
        for (party *each = open->parties; each < open->parties + open->party_count; each++)
            if (is_unfinished(each->stage) && each->id.generation &&
                !node_has(self->agent.node, each->id))
                vec_push(&failures,
                         (acl_message){ACL_FAILURE, open->ontology, each->id,
                                       .sender_name = arena_copy_string(
                                           &names, each->name.value ? datum_text(each->name) : ""),
                                       .conversation = open->conversation, .is_reply = true,
                                       .content = term_built(&reason),
                                       .reply_with = (uint32_t)(each - open->parties)});
    vec_each (failure, &failures) {
        call_off_take(self, failure);
        errands_take_reply(self, failure);
    }
    vec_free(&failures);
    term_builder_free(&reason);
    arena_free(&names);
}

void errands_close_all(mind *self) {
    list_each (open, &self->errands, errand, in_mind)
        errand_close(self, open);
    map_free(&self->errands_by_number);
}
