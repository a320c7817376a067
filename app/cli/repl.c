/* `wits repl`: the inspector's questions, from a terminal. */
#include <stdio.h>
#include <string.h>

#include "app/cli/inspecting.h"
#include "app/inspector/client.h"
#include "app/inspector/wording.h"
#include "runtime/question.h"

#define BLANKS " \t\r\n"

enum { MOST_WORDS = 2, MOST_EVENTS = 20 };

typedef struct {
    console *user;
    inspector_client client;
    record_writer question;
    text npc;
    bool has_failed, is_over;
} shell;

typedef struct {
    const char *name, *usage, *help;
    const char *question;
    const char *slots[MOST_WORDS]; /* that the words after the name fill */
    uint32_t fewest_words;
    bool needs_npc;
    answer_wording *word; /* may be NULL */
} verb;

static const verb verbs[] = {
    {"npcs", "[TEXT]", "List the NPCs", "roster", {"match"}, 0, false, word_roster},
    {"npc", "NAME", "Turn to that NPC", "doing", {"npc"}, 1, false, NULL},
    {"beliefs", "[TEXT]", "List its beliefs", "beliefs", {"match"}, 0, true, word_beliefs},
    {"find",
     "CONDITIONS",
     "Solve them, as a plan would",
     "find",
     {"text"},
     1,
     true,
     word_solutions},
    {"goals", "", "List its goals, each with its stack", "mind", {0}, 0, true, word_goals},
    {"why", "", "The same, and how each plan would fare now", "mind", {0}, 0, true, word_why},
    {"events", "", "List its latest decisions", "events", {0}, 0, true, word_events},
    {"dna", "", "List its traits", "mind", {0}, 0, true, word_dna},
    {"tune", "TRAIT VALUE", "Change a trait", "tune", {"trait", "value"}, 2, true, NULL},
    {"break", "NAME", "Pause when it comes to that goal or plan", "break", {"name"}, 1, true, NULL},
    {"unbreak", "NAME", "Remove that breakpoint", "unbreak", {"name"}, 1, true, NULL},
    {"pause", "", "Stop game time", "pause", {0}, 0, false, NULL},
    {"step", "", "Go on by a tenth of a second", "step", {0}, 0, false, NULL},
    {"resume", "", "Go on", "resume", {0}, 0, false, NULL},
    {"status",
     "",
     "Tell the time, and what has paused the run",
     "status",
     {0},
     0,
     false,
     word_status},
};

static const verb evaluation = {.question = "eval", .needs_npc = true, .word = word_value};

#define complain(self, ...) ((self)->has_failed = true, console_say((self)->user, __VA_ARGS__))

/* Sends the open question. NULL, after telling the user, unless it was answered. */
static const term *send_question(shell *self) {
    text why = {0};
    record_close(&self->question);
    const term *answer =
        inspector_client_ask(&self->client, term_built(&self->question.terms), &why);
    self->is_over = !answer;
    if (!answer)
        complain(self, "cannot reach the run: %s; start it with --inspect", text_string(&why));
    text_free(&why);
    if (!answer || !term_slot(answer, "refused"))
        return answer;
    complain(self, "%s", question_text(answer, "refused"));
    return NULL;
}

static void choose_npc(shell *self, const char *name) {
    record_begin(&self->question, "doing");
    answer_text(&self->question, "npc", name);
    const term *answer = send_question(self);
    if (answer && !term_slot(answer, "npc")) {
        complain(self, "there is no NPC '%s'; list them with npcs", name);
    } else if (answer) {
        text_cut(&self->npc, 0);
        text_add(&self->npc, name);
    }
}

/* Ends the open question. An NPC's own node names it in the answer. */
static void carry_out(shell *self, const verb *meant) {
    bool is_of_history = meant->word == word_events;
    if (meant->needs_npc && !self->npc.length) {
        complain(self, "that needs an NPC; choose one with npc NAME");
        return;
    }
    answer_text(&self->question, "npc", meant->needs_npc ? self->npc.chars : NULL);
    if (is_of_history) {
        answer_text(&self->question, "kinds", "print error decisions");
        record_put_integer(&self->question, "most", MOST_EVENTS);
    }
    const term *answer = send_question(self);
    if (answer && meant->needs_npc && meant->word && !is_of_history && !term_slot(answer, "npc"))
        complain(self, "%s has ended; choose another with npc NAME", self->npc.chars);
    else if (answer && meant->word)
        meant->word(answer, &self->user->out.pending);
}

static char *next_piece(char **line, const char *enders) {
    char *word = *line + strspn(*line, BLANKS), *end = word + strcspn(word, enders);
    *line = end + (*end != '\0');
    *end = '\0';
    return word;
}

static void put_word(record_writer *out, const char *slot, const char *word) {
    double number;
    if (strcmp(slot, "value") == 0 && setting_reads_as_number(&(setting){.text = word}, &number)) {
        term_key(&out->terms, slot);
        term_add_float(&out->terms, number);
    } else {
        answer_text(out, slot, word);
    }
}

static void obey(shell *self, const verb *meant, char *rest) {
    const char *words[MOST_WORDS];
    uint32_t count = 0;
    for (; count < MOST_WORDS && meant->slots[count]; count++) {
        bool takes_line =
            strcmp(meant->slots[count], "text") == 0 || strcmp(meant->slots[count], "match") == 0;
        if (!*(words[count] = next_piece(&rest, takes_line ? "\r\n" : BLANKS)))
            break;
    }
    if (count < meant->fewest_words || *next_piece(&rest, BLANKS)) {
        complain(self, "write %s %s", meant->name, meant->usage);
    } else if (strcmp(meant->name, "npc") == 0 && count) {
        choose_npc(self, words[0]);
    } else {
        record_begin(&self->question, meant->question);
        for (uint32_t i = 0; i < count; i++)
            put_word(&self->question, meant->slots[i], words[i]);
        carry_out(self, meant);
    }
}

static void write_help(text *out) {
    text_add(out,
             "(EXPRESSION)        Evaluate it in the NPC, such as (assert ...) or (adopt ...)\n");
    for (const verb *each = verbs; each < verbs + count_of(verbs); each++)
        text_format(out, "%s %-*s%s\n", each->name, 19 - (int)strlen(each->name), each->usage,
                    each->help);
    text_add(out, "quit                Leave the run as it is\n");
}

static void take_entry(shell *self, char *entry) {
    entry += strspn(entry, BLANKS);
    if (*entry == '(' || *entry == '?') {
        record_begin(&self->question, evaluation.question);
        answer_text(&self->question, "text", entry);
        carry_out(self, &evaluation);
        return;
    }
    suggestion nearest = {.wanted = next_piece(&entry, BLANKS)};
    for (const verb *each = verbs; each < verbs + count_of(verbs); each++) {
        if (strcmp(each->name, nearest.wanted) == 0) {
            obey(self, each, entry);
            return;
        }
        suggestion_offer(&nearest, each->name);
    }
    if (strcmp(nearest.wanted, "help") == 0)
        write_help(&self->user->out.pending);
    else if (strcmp(nearest.wanted, "quit") == 0)
        self->is_over = true;
    else if (*nearest.wanted && *nearest.wanted != ';')
        complain(self, "unknown command '%s'; %s", nearest.wanted,
                 suggestion_advice(&nearest, "see help"));
}

/* Reads to the end of a line, or of the line that closes an expression. False if there is no more.
 */
static bool read_entry(text *entry) {
    int depth = 0, next;
    bool is_quoted = false, is_escaped = false, is_comment = false, is_expression = false;
    text_cut(entry, 0);
    while ((next = getchar()) != EOF) {
        is_expression |= next == '(' && strspn(text_string(entry), BLANKS) == entry->length;
        text_add_bytes(entry, &(char){(char)next}, 1);
        if (next == '\n' && (!is_expression || (depth <= 0 && !is_quoted)))
            break;
        is_comment = next != '\n' && (is_comment || (next == ';' && !is_quoted));
        is_quoted ^= next == '"' && !is_escaped && !is_comment;
        is_escaped = is_quoted && next == '\\' && !is_escaped;
        depth += is_quoted || is_comment ? 0 : (next == '(') - (next == ')');
    }
    return entry->length > 0;
}

static void converse(shell *self) {
    bool is_typed = uv_guess_handle(0) == UV_TTY;
    text entry = {0};
    if (is_typed)
        text_add(&self->user->out.pending, "Type help for the commands.\n");
    while (!self->is_over) {
        if (is_typed)
            text_format(&self->user->out.pending, "%s> ", text_string(&self->npc));
        if (!output_flush(&self->user->out) || !read_entry(&entry))
            break;
        take_entry(self, entry.chars);
    }
    self->has_failed &= !is_typed;
    text_free(&entry);
}

static void greet(shell *self, const char *npc) {
    if (npc) {
        choose_npc(self, npc);
        return;
    }
    record_begin(&self->question, "status");
    send_question(self);
}

exit_status run_repl(const options *asked, console *user, mistakes *found) {
    shell self = {.user = user};
    arena store = {0};
    text why = {0};
    const char *token, *const *paths = asked->paths.items;
    (void)found;
    if (asked->paths.count < 1 || asked->paths.count > 2)
        complain(&self, "write wits repl ADDRESS [NPC], with the address that --inspect gave");
    else if (!inspector_token(user, &store, &token))
        self.has_failed = true;
    else if (!inspector_client_open(&self.client, paths[0], token, &why))
        complain(&self, "'%s' is not the address of an inspector: %s", paths[0], text_string(&why));
    else
        greet(&self, asked->paths.count > 1 ? paths[1] : NULL);
    bool has_begun = !self.has_failed;
    if (has_begun)
        converse(&self);
    inspector_client_close(&self.client);
    record_writer_free(&self.question);
    text_free(&self.npc);
    text_free(&why);
    arena_free(&store);
    return !has_begun ? STATUS_BAD_INPUT : self.has_failed ? STATUS_FAILED : STATUS_FINE;
}
