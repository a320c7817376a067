#include "tests/runtime/hostile.h"

#include <float.h>
#include <math.h>

/* Separated by |. */
static const char pieces[] =
    "|a|wolf|\"|\\|\\\"|'|(|)| |\t|\n|\r|\r\n|#|#3\"|:|:content|?|?x|-|+|.|@|&|<|>|&amp;|&#38;|]]>|"
    "<!--|\x01|\x1b|\x7f|\xff|\xc3|\xc0\x80|\xed\xa0\x80|\xef\xbf\xbe|\xef\xbb\xbf|café|衛兵|🐉|"
    "\xc2\x85|7|007|-12|1.5|.5|2e5|0x1F|12L|1.5F|1d|1e999|99999999999999999999|NaN|INF|"
    "20240229T120000000Z|-00000000T000100000|true|set|sequence|SEQUENCE|action|result|done|any|all|"
    "iota|not|=|about|type|li|RDF|Seq|Action|wits-symbol|wits-float|agent-identifier|X-|"
    "data:;base64,|dg==";

static void add_piece(random_stream *random, text *out) {
    uint64_t count = 1;
    for (const char *at = pieces; (at = strchr(at, '|')); at++)
        count++;
    const char *piece = pieces;
    for (uint64_t skipped = random_below(random, count); skipped > 0; skipped--)
        piece += strcspn(piece, "|") + 1;
    text_add_bytes(out, piece, strcspn(piece, "|"));
}

slice hostile_text(random_stream *random, arena *store) {
    text made = {0};
    do {
        if (random_below(random, 12))
            add_piece(random, &made);
        else
            text_add_bytes(&made, &(char){(char)(random_below(random, 2) * random_next(random))},
                           1);
    } while (random_below(random, 5) < 2);
    slice copy = {arena_string(store, made.chars, made.length), made.length};
    text_free(&made);
    return copy;
}

static double hostile_float(random_stream *random) {
    static const double edges[] = {0.0,      -0.0,      0.1, 1.0,  1e15,    1e22,        1.0 / 3,
                                   INFINITY, -INFINITY, NAN, -NAN, DBL_MAX, DBL_TRUE_MIN};
    uint64_t bits = random_next(random);
    double any;
    memcpy(&any, &bits, sizeof any);
    return random_below(random, 2) ? any : edges[random_below(random, count_of(edges))];
}

static int64_t hostile_integer(random_stream *random) {
    static const int64_t edges[] = {0, -1, 7, INT64_MAX, INT64_MIN};
    return random_below(random, 2) ? (int64_t)random_next(random)
                                   : edges[random_below(random, count_of(edges))];
}

static void add_children(random_stream *random, uint32_t depth, term_builder *out, arena *store) {
    uint64_t slots_in_two = random_below(random, 3);
    for (uint64_t count = random_below(random, 4); count > 0; count--) {
        if (random_below(random, 2) < slots_in_two)
            term_key(out, hostile_text(random, store).chars);
        hostile_term(random, depth - 1, out);
    }
    term_close(out);
}

void hostile_term(random_stream *random, uint32_t depth, term_builder *out) {
    arena store = {0};
    slice name = hostile_text(random, &store);
    term_type type =
        depth && random_below(random, 2) ? TERM_COMPOUND : random_below(random, TERM_COMPOUND);
    if (type == TERM_INTEGER) {
        term_add_integer(out, hostile_integer(random));
    } else if (type == TERM_FLOAT) {
        term_add_float(out, hostile_float(random));
    } else if (type != TERM_COMPOUND) {
        term_add_text(out, type, name.chars, name.length);
    } else {
        if (random_below(random, 5))
            term_open(out, name.chars);
        else
            term_open_list(out);
        add_children(random, depth, out, &store);
    }
    arena_free(&store);
}

void expect_repeated(void (*expect)(const char *source, const char *wanted), const char *start,
                     const char *piece, int count, const char *wanted) {
    text source = {0};
    text_add(&source, start);
    for (int i = 0; i < count; i++)
        text_format(&source, piece, i);
    expect(source.chars, wanted);
    text_free(&source);
}
