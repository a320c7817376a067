#include "bridge/conform/points.h"

#include <inttypes.h>
#include <string.h>

#include "bridge/conform/shapes.h"

enum {
    START_MS = 120000,
    RECONNECT_MS = 15000,
    BATCH = 1000,
    FIRST_OF_BATCH = 1000,
    MOST_FRAMES_FOR_BATCH = 20,
    LONG_TEXT_PIECES = 60000,
    TICKS = 20,
};

#define DO(id, action, args) \
    "{'id':" #id ",'npc':'tester-1','action':'" action "','args':{" args "}}"
#define SAY_BACK(id, value) DO(id, "echo", "'value':" value)
#define WORK(id, tag, seconds) DO(id, "work", "'tag':'" tag "','seconds':" #seconds)
#define ACTIONS(...) "'actions':[" __VA_ARGS__ "]"

#define DONE(id) "{'id':" #id ",'ok':true}"
#define SAID_BACK(id, value) "{'id':" #id ",'ok':true,'value':" value "}"
#define ADDED(npc, name, slots) "{'npc':'" npc "','add':'" name "','slots':{" slots "}}"
#define STARTED(tag) ADDED("tester-1", "started", "'tag':'" tag "'")
#define CANCELLED(tag) ADDED("tester-1", "cancelled", "'tag':'" tag "'")
#define APPEARED(name) ADDED("*", "appeared", "'name':'" name "','kind':'tester'")
#define FRAME(percepts, results) "{'percepts':[" percepts "],'results':[" results "]}"

#define TEXT \
    "'a \\'word\\', \\\\ \\/ \\n \\t \\u0001 \\u00e9 \xc3\xa9 \xe6\x97\xa5 \xf0\x9f\x90\xba'"
#define MIXTURE "['buy',2,-0.5,true,false,null,'']"

static bool is_among(const term *names, const char *name) {
    if (json_is_array(names))
        term_each (each, names)
            if (json_is_string(each) && strcmp(term_text(each), name) == 0)
                return true;
    return false;
}

static const char *fault_of_hello(session *talk) {
    static const char *const skills[] = {"echo",  "refuse", "work", "count", "sense",
                                         "spoil", "breed",  "cull", "quit"};
    const term *version = json_member(talk->hello, "hello");
    const term *token = json_member(talk->hello, "token");
    if (!json_is_integer(version) || version->integer != 1)
        return "the first message lacks \"hello\": 1";
    if (!json_is_string(json_member(talk->hello, "engine")))
        return "\"engine\" is not a string";
    for (size_t i = 0; i < count_of(skills); i++)
        if (!is_among(json_member(talk->hello, "actions"), skills[i]))
            return arena_format(&talk->store, "\"actions\" lacks \"%s\"", skills[i]);
    if (json_is_true(json_member(talk->hello, "lockstep")))
        return "the test game must not ask for \"lockstep\"";
    if (talk->game.token.length &&
        (!json_is_string(token) || strcmp(term_text(token), talk->game.token.chars) != 0))
        return "\"token\" is not that of WITS_BRIDGE_TOKEN";
    return NULL;
}

/* The welcome is sent whatever the hello was like, so that the other points can be judged. One
 * that equals `judged`, which may be NULL, is not judged again. */
static bool greet_within(session *talk, uint64_t milliseconds, const term *judged, text *why) {
    uint64_t began = uv_now(&talk->loop);
    session_forget(talk);
    while (!talk->hello && !session_trouble(talk) && uv_now(&talk->loop) - began < milliseconds)
        session_turn(talk);
    if (!talk->hello && !session_trouble(talk)) {
        text_format(why, "no whole message came in %" PRIu64 " s", milliseconds / 1000);
        return false;
    }
    const char *fault = talk->garbled.length ? talk->garbled.chars : session_trouble(talk);
    if (fault) {
        text_add(why, fault);
    } else if (!(judged && term_equal(judged, talk->hello)) && (fault = fault_of_hello(talk))) {
        text_format(why, "%s, in ", fault);
        shape_write(talk->hello, why);
    }
    session_forget(talk);
    if (talk->hello)
        session_welcome(talk);
    return !fault;
}

static bool try_hello(session *talk, text *why) {
    return greet_within(talk, talk->def->command ? START_MS : UINT64_MAX, NULL, why);
}

static bool try_welcome(session *talk, text *why) {
    static const step told = {.wanted = FRAME(APPEARED("tester-1") "," APPEARED("tester-2"), "")};
    return step_await(talk, &told, why);
}

static bool try_order(session *talk, text *why) {
    uint64_t result_frame = UINT64_MAX;
    vec_each (seen, &talk->seen) {
        if (strcmp(seen->list, "results") == 0 && json_member(seen->item, "ok"))
            result_frame = seen->frame;
        if (strcmp(seen->list, "percepts") == 0 && seen->frame > result_frame) {
            text_add(why, "the result came in an earlier frame than ");
            shape_write(seen->item, why);
            return false;
        }
    }
    return true;
}

static bool try_batch(session *talk, text *why) {
    text answer = {0}, wanted = {0};
    for (int id = FIRST_OF_BATCH; id < FIRST_OF_BATCH + BATCH; id++) {
        text_format(&answer, "%s{'id':%d,'npc':'tester-2','action':'echo','args':{'value':%d}}",
                    answer.length ? "," : "'actions':[", id, -id);
        text_format(&wanted, "%s{'id':%d,'ok':true,'value':%d}",
                    wanted.length ? "," : "{'results':[", id, -id);
    }
    text_add(&answer, "]");
    text_add(&wanted, "]}");
    bool has_come = step_take(talk, &(step){answer.chars, wanted.chars, false}, why);
    text_free(&answer);
    text_free(&wanted);
    uint32_t frames = 0;
    for (uint32_t i = 0; i < talk->seen.count; i++)
        frames += !i || talk->seen.items[i].frame != talk->seen.items[i - 1].frame;
    if (has_come && frames > MOST_FRAMES_FOR_BATCH)
        text_format(why, "the results of %d actions came in %u frames", BATCH, frames);
    return !why->length;
}

static bool try_long_answer(session *talk, text *why) {
    text value = {0};
    for (int i = 0; i < LONG_TEXT_PIECES; i++)
        text_add(&value, "\xe6\x97\xa5 \xc3\xa9");
    step long_one = {
        .answer = arena_format(&talk->store, ACTIONS(SAY_BACK(130, "'%s'")), value.chars),
        .wanted = arena_format(&talk->store, FRAME("", SAID_BACK(130, "'%s'")), value.chars),
    };
    text_free(&value);
    /* Inside a character: the answer has a brace before these members. */
    const char *middle = strchr(long_one.answer + LONG_TEXT_PIECES, '\xe6');
    talk->tear_at = (size_t)(middle - long_one.answer) + 2;
    return step_take(talk, &long_one, why);
}

static uint32_t most_percepts_in_a_frame(const session *talk) {
    uint32_t most = 0, run = 0;
    uint64_t frame = 0;
    vec_each (seen, &talk->seen) {
        run = (seen->frame == frame ? run : 0) + (strcmp(seen->list, "percepts") == 0);
        frame = seen->frame;
        most = run > most ? run : most;
    }
    return most;
}

/* A game that runs on either sends more frames meanwhile, or has several ticks saved up. */
static bool runs_on_for(session *talk, uint64_t milliseconds, int id, text *why) {
    enum { TELLING = 4 };
    text wanted = {0};
    for (int tick = 1; tick <= TICKS; tick++)
        text_format(&wanted, "%s" ADDED("tester-1", "tick", "'n':%d"),
                    tick > 1 ? "," : "{'percepts':[", tick);
    text_format(&wanted, "],'results':[{'id':%d,'ok':true}]}", id);
    session_forget(talk);
    step_send(talk,
              arena_format(&talk->store, ACTIONS(DO(% d, "count", "'frames':%d")), id, TICKS));
    talk->is_holding = true;
    session_pass(talk, milliseconds);
    talk->is_holding = false;
    uint32_t unanswered = talk->owed;
    bool is_whole = step_await(talk, &(step){.wanted = wanted.chars}, why);
    text_free(&wanted);
    return is_whole && (unanswered >= TELLING || most_percepts_in_a_frame(talk) >= TELLING);
}

static bool try_slowness(session *talk, text *why) {
    if (runs_on_for(talk, 400, 140, why) || (!why->length && runs_on_for(talk, 3000, 141, why)))
        return true;
    if (!why->length)
        text_add(why, "the game stood still while an answer was 3 s late");
    return false;
}

static bool try_reconnecting(session *talk, text *why) {
    static const step cancelled = {NULL, FRAME(CANCELLED("cut off"), ""), true};
    static const step goes_on = {ACTIONS(SAY_BACK(152, "1")), FRAME("", DONE(152)), true};
    const term *first_hello = talk->hello;
    /* This one ends while its result cannot be sent. */
    step_send(talk, ACTIONS(WORK(151, "stale", 0.1)));
    talk->is_holding = true;
    session_pass(talk, 300);
    if (!session_restart(talk, why) || !greet_within(talk, RECONNECT_MS, first_hello, why) ||
        !step_await(talk, &cancelled, why))
        return false;
    vec_each (seen, &talk->seen) {
        if (strcmp(seen->list, "results") == 0) {
            text_add(why, "a result from the old connection came on the new one: ");
            shape_write(seen->item, why);
            return false;
        }
    }
    return step_take(talk, &goes_on, why);
}

const point conform_points[] = {
    {"hello",
     "Connect to WITS_ADDRESS and send {\"hello\": 1, \"engine\": NAME, \"actions\": [SKILL...], "
     "\"token\": TOKEN}. Over TCP, end it with a newline; over ZeroMQ, use a DEALER.",
     .trial = try_hello},
    {"welcome",
     "Tell the game of each item of \"npcs\", in order. Then send a frame in each update.",
     .trial = try_welcome},
    {"results",
     "Report {\"id\": ID, \"ok\": true, \"value\": VALUE} or {\"id\": ID, \"ok\": false, "
     "\"reason\": REASON} in \"results\".",
     .steps = {{ACTIONS(SAY_BACK(10, "'pong'") "," DO(11, "refuse", "'reason':'blocked'")),
                FRAME("", SAID_BACK(10, "'pong'") ",{'id':11,'ok':false,'reason':'blocked'}")}}},
    {"values",
     "Read and write UTF-8 and every JSON escape. Keep false and 0 apart from no value, and [] "
     "apart from {}.",
     .steps = {{ACTIONS(SAY_BACK(20, TEXT) "," SAY_BACK(21, "false") "," SAY_BACK(22, "0")),
                FRAME("", SAID_BACK(20, TEXT) "," SAID_BACK(21, "false") "," SAID_BACK(22, "0"))},
               {ACTIONS(
                    SAY_BACK(23, "-1234.5678") "," SAY_BACK(24, "2.5e-3") "," SAY_BACK(25, "'17'")),
                FRAME("", SAID_BACK(23, "-1234.5678") "," SAID_BACK(24, "0.0025") "," SAID_BACK(
                              25, "'17'"))},
               {ACTIONS(SAY_BACK(26, "[]") "," SAY_BACK(27, MIXTURE)),
                FRAME("", SAID_BACK(26, "[]") "," SAID_BACK(27, MIXTURE))}}},
    {"big-ids", "Hold an id in 64 bits, or in a double, and write all of its digits.",
     .steps = {{ACTIONS(SAY_BACK(5000000001, "1")), FRAME("", DONE(5000000001))}}},
    {"estimates",
     "Ask the skill for an estimate when it starts, and report {\"id\": ID, \"eta\": SECONDS}. "
     "Report its result when it ends.",
     .steps = {{ACTIONS(WORK(40, "timed", 0.25)),
                FRAME(STARTED("timed"), "{'id':40,'eta':0.25}," DONE(40))}}},
    {"percepts",
     "Queue percepts in the order given, and send them in the frame of any later result, or "
     "before. \"slots\" is an object and \"facts\" an array, even when empty.",
     .steps = {{ACTIONS(DO(50, "sense", "")),
                "{'percepts':[{'npc':'tester-1','add':'thing','slots':{'id':'a','x':1.5}},"
                "{'npc':'tester-1','remove':'thing','slots':{'id':'b'}},"
                "{'npc':'tester-1','set':'seen','facts':[{'id':'c'},{'id':'d'}]},"
                "{'npc':'tester-1','set':'held','facts':[]},"
                "{'npc':'tester-1','add':'bell','slots':{}}],'results':[" DONE(50) "]}"}},
     .trial = try_order},
    {"non-finite",
     "JSON has no NaN or infinity, and one of them spoils a whole frame. Write null, or leave "
     "that percept out.",
     .steps = {{ACTIONS(DO(60, "spoil", "")), FRAME("", DONE(60)), true}}},
    {"cancel", "Apply \"cancel\" before \"actions\", and tell the skill once.",
     .steps = {{ACTIONS(WORK(70, "old", 1000)), FRAME(STARTED("old"), "")},
               {ACTIONS(WORK(71, "new", 0.05)) ",'cancel':[70]",
                FRAME(CANCELLED("old") "," STARTED("new"), DONE(71))}}},
    {"late-cancel",
     "A cancel can cross a result on its way. Forget an action when it ends, and ignore ids that "
     "are not running.",
     .steps = {{ACTIONS(WORK(80, "quick", 0.01)), FRAME(STARTED("quick"), DONE(80))},
               {"'cancel':[80,89]," ACTIONS(SAY_BACK(81, "1")), FRAME("", DONE(81))}}},
    {"spawn",
     "Apply an answer's \"spawn\" before its \"actions\", and its \"despawn\" after. Send the "
     "game's own as \"spawn\": [{\"npc\": NAME, \"kind\": KIND}] and \"despawn\": [NAME].",
     .steps = {{"'actions':[{'id':90,'npc':'cub','action':'work','args':{'tag':'a','seconds':0}}],"
                "'spawn':[{'npc':'cub','kind':'tester'}]",
                FRAME(APPEARED("cub") "," ADDED("cub", "started", "'tag':'a'"), DONE(90))},
               {"'despawn':['cub']", FRAME(ADDED("*", "vanished", "'name':'cub'"), "")},
               {ACTIONS(DO(91, "breed", "'name':'pup'")),
                "{'spawn':[{'npc':'pup','kind':'tester'}],'results':[" DONE(91) "]}", true},
               {ACTIONS(DO(92, "cull", "'name':'pup'")),
                "{'despawn':['pup'],'results':[" DONE(92) "]}", true}}},
    {"errors", "Pass each item of \"errors\" to the game, and apply the rest of the answer.",
     .steps = {{"'errors':['percepts[1]: no belief']," ACTIONS(SAY_BACK(100, "1")),
                FRAME(ADDED("*", "complaint", "'text':'percepts[1]: no belief'"), DONE(100))}}},
    {"unknown-keys", "Later versions add keys, at any depth. Pass over those that you do not know.",
     .steps = {{"'weather':{'rain':[1,{'at':null}]}, 'actions': [ {'id':110,'npc':'tester-1',"
                "'mood':{},'action':'echo','args':{'value':1}} ]",
                FRAME("", DONE(110))}}},
    {"batching", "Queue what the game reports, and send it as one frame in each update.",
     .trial = try_batch},
    {"big-answer",
     "Over TCP, gather bytes up to the newline, and only then decode them: a read can end inside "
     "a character. A long frame may take several writes.",
     .trial = try_long_answer},
    {"slow-node",
     "Without lockstep, never wait for an answer. Look for it in each update, and keep queueing.",
     .trial = try_slowness},
    {"reconnect",
     "When the connection is lost, cancel every running action and drop the queued results, but "
     "keep the percepts. Connect again, and begin with hello.",
     .steps = {{ACTIONS(WORK(150, "cut off", 1000)), FRAME(STARTED("cut off"), "")}},
     .trial = try_reconnecting},
    {0},
};
