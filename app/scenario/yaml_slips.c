#include "app/scenario/yaml_slips.h"

#include <string.h>

#include "runtime/reader/characters.h"

static const char tab_advice[] = "YAML allows no tab here; indent with spaces";
static const char quote_advice[] = "this quoted text never ends; add the closing quote";
static const char indent_advice[] =
    "this does not fit the lines above; line it up with its neighbours, and put in quotes any "
    "text that begins with a quote or a bracket";

static const struct {
    const char *problem; /* part of libyaml's wording */
    const char *message;
    bool at_opening;
} explanations[] = {
    {"tab character", tab_advice, false},
    {"UTF-8", "this is not UTF-8 text; save the file as UTF-8", false},
    {"invalid Unicode character", "this is not a Unicode character; remove it", false},
    {"control characters", "there is a control character here; remove it, and save as UTF-8",
     false},
    {"unexpected end of stream", quote_advice, true},
    {"unexpected document indicator", quote_advice, true},
    {"expected ',' or ']'",
     "this list is not closed; part its items with commas, quote any that hold ? or brackets, and "
     "end it with ]",
     true},
    {"expected ',' or '}'",
     "this map is not closed; part its entries with commas and end it with }", true},
    {"could not find expected ':'", "this is not a key; write 'key: value', with the space", true},
    {"mapping values are not allowed",
     "a colon cannot stand here; check the indentation and the ': ' of this line and the one "
     "above, or put the text in quotes",
     false},
    {"did not find expected key", indent_advice, false},
    {"expected '-' indicator", indent_advice, false},
    {"sequence entries are not allowed", "a list cannot begin here; start it on the next line",
     false},
    {"expected node content", "a value is missing here; add it, or close the open bracket", false},
    {"cannot start any token", "a value cannot begin with this character; put it in quotes", false},
    {"alphabetic or numeric character",
     "& and * mark anchors and aliases; put other text in quotes", true},
    {"escape character", "unknown escape; write a backslash as \\\\, or use single quotes", false},
    {"hexdecimal", "unfinished escape; write a backslash as \\\\, or use single quotes", false},
};

void yaml_explain(const yaml_complaint *complaint, mistakes *found) {
    source_place place = complaint->where.place;
    if (*complaint->where.at == '\t') {
        mistake_at(found, place, "%s", tab_advice);
        return;
    }
    if (strncmp(complaint->where.at, "```", 3) == 0) {
        mistake_at(found, place, "this is a Markdown fence; remove the line");
        return;
    }
    for (size_t i = 0; i < count_of(explanations); i++)
        if (strstr(complaint->problem, explanations[i].problem)) {
            mistake_at(found, explanations[i].at_opening ? complaint->opening : place, "%s",
                       explanations[i].message);
            return;
        }
    mistake_at(found, place, "this is not YAML (%s); if it is text, put it in quotes",
               complaint->problem);
}

void yaml_check_pasted(const setting *scalar, mistakes *found) {
    flaws seen = {0};
    const char *end = scalar->text + strlen(scalar->text);
    character next;
    for (const char *at = scalar->text; at < end; at += next.size) {
        next = character_at(at, end);
        /* Past the start, a curly quote may be an apostrophe. */
        if (next.fault && (next.fault != FLAW_CURLY_QUOTE || at == scalar->text)) {
            flaws_note(&seen, next.fault, setting_place_at(scalar, (size_t)(at - scalar->text)));
            flaws_report(&seen, found);
            return;
        }
    }
}
