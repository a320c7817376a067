/* Saves, from behind their checksums. */
#include "tests/fuzz/saves.h"

#include "app/saving/saving.h"
#include "runtime/fipa/sl.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/targets.h"

#define SUFFIX ".save"
#define INNER_KEY "records"
#define INDENT "  "

enum { ROUNDS_BEFORE = 6, ROUNDS_AFTER = 30 };

/* Absent if the section is an author's file. */
static slice part_in(slice name) {
    size_t length = name.length - strlen(SUFFIX);
    bool is_part = name.length > strlen(SUFFIX) && slice_is(slice_from(name, length), SUFFIX);
    return is_part ? (slice){name.chars, length} : (slice){0};
}

slice without_save(slice input) {
    slice rest = input;
    for (slice ahead = rest; ahead.length && !part_in(take_section(&ahead).name).chars;)
        rest = ahead;
    return (slice){input.chars, input.length - rest.length};
}

/* It still needs its record_end. */
static void copy_record(const term *record, record_writer *out) {
    record_begin(out, term_text(record));
    term_each (child, record)
        term_add(&out->terms, child);
}

/* Takes the indented lines off `rest`. */
static slice take_inner_lines(slice *rest) {
    const char *start = rest->chars;
    while (slice_begins(*rest, INDENT))
        take_line(rest);
    return (slice){start, (size_t)(rest->chars - start)};
}

static void encode_lines(slice lines, bool is_inner, text *out);

static void encode_record(const term *record, slice inner_lines, record_writer *out) {
    text inner = {0};
    copy_record(record, out);
    if (inner_lines.length) {
        encode_lines(inner_lines, true, &inner);
        term_key(&out->terms, INNER_KEY);
        term_add_text(&out->terms, TERM_STRING, text_string(&inner), inner.length);
    }
    record_end(out);
    text_free(&inner);
}

/* Leaves out each line that is no record. */
static void encode_lines(slice lines, bool is_inner, text *out) {
    record_writer writer = {0};
    term_builder terms = {0};
    while (lines.length) {
        fipa_fault fault = {0};
        sl_reader reader = {fipa_scan(take_line(&lines), &fault), .out = &terms};
        slice inner_lines = is_inner ? (slice){0} : take_inner_lines(&lines);
        term_begin(&terms);
        if (sl_read(&reader, 0) && term_built(&terms)->type == TERM_COMPOUND)
            encode_record(term_built(&terms), inner_lines, &writer);
        text_free(&reader.scratch);
    }
    text_add_bytes(out, text_string(&writer.bytes), writer.bytes.length);
    term_builder_free(&terms);
    record_writer_free(&writer);
}

static void decode_lines(slice bytes, const char *indent, text *out) {
    record_stream in = record_stream_open(bytes.chars, bytes.length);
    for (const term *record; (record = record_stream_next(&in));) {
        const term *inner = term_slot(record, INNER_KEY);
        text_format(out, "%s(%s", indent, term_text(record));
        term_each (slot, record) {
            bool is_slot = slot->type == TERM_SLOT;
            if (is_slot && term_children(slot) == inner)
                continue;
            text_format(out, is_slot ? " :%s " : " ", term_text(slot));
            sl_write(is_slot ? term_children(slot) : slot, out);
        }
        text_add(out, ")\n");
        if (inner)
            decode_lines((slice){term_text(inner), inner->length}, INDENT, out);
    }
    record_stream_close(&in);
}

static void read_save(slice input, snapshot *out) {
    while (input.length) {
        section each = take_section(&input);
        slice part = part_in(each.name);
        text name = {0};
        if (part.chars) {
            text_add_bytes(&name, part.chars, part.length);
            encode_lines(each.content, false, snapshot_extend(out, text_string(&name)));
        }
        text_free(&name);
    }
}

static bool run_and_save(slice input, uint64_t rounds, snapshot *out) {
    bundle files;
    bundle_open(&files, input, (simulation_role){0});
    if (files.loaded) {
        simulation_populate(files.loaded);
        bundle_run(&files, rounds);
        simulation_save(files.loaded, false, out);
    }
    bundle_close(&files);
    return out->count != 0;
}

bool append_save(slice files, uint64_t rounds, text *out) {
    snapshot saved = {0};
    bool is_saved = run_and_save(files, rounds, &saved);
    vec_each (part, &saved) {
        if (part->bytes.length)
            text_format(out, "-- %s" SUFFIX " --\n", part->name);
        decode_lines(slice_of_text(&part->bytes), "", out);
    }
    snapshot_free(&saved);
    return is_saved;
}

/* False, with `why`, if the save is refused. */
static bool resume(slice input, const snapshot *saved, text *why) {
    bundle files;
    bundle_open(&files, input, (simulation_role){0});
    resumption *resuming = files.loaded ? resumption_check(files.loaded, saved, why) : NULL;
    bool is_resumed =
        resuming && resumption_set_clock(resuming, why) && resumption_finish(resuming, why);
    resumption_free(resuming);
    promise(is_resumed || why->length || !files.loaded, "a save is refused without a reason");
    if (is_resumed) {
        snapshot again = {0};
        bundle_run(&files, ROUNDS_AFTER);
        simulation_save(files.loaded, false, &again);
        snapshot_free(&again);
    }
    bundle_close(&files);
    return is_resumed;
}

bool resume_bundle(slice input, text *why) {
    snapshot saved = {0};
    read_save(input, &saved);
    bool is_resumed = resume(input, &saved, why);
    snapshot_free(&saved);
    return is_resumed;
}

/* Files that come with no save must take back their own. */
void fuzz_saves(slice input) {
    snapshot saved = {0};
    text why = {0};
    if (without_save(input).length < input.length) {
        resume_bundle(input, &why);
    } else if (run_and_save(input, ROUNDS_BEFORE, &saved)) {
        bool is_resumed = resume(input, &saved, &why);
        promise(is_resumed, "its own save is refused: %s", text_string(&why));
    }
    text_free(&why);
    snapshot_free(&saved);
}

void fuzz_records(slice input) {
    record_set read = {0}, again = {0};
    record_writer writer = {0};
    record_set_decode(&read, input.chars, input.length);
    vec_each (record, &read.all) {
        copy_record(*record, &writer);
        record_end(&writer);
    }
    promise(record_set_decode(&again, writer.bytes.chars, writer.bytes.length) &&
                again.all.count == read.all.count,
            "records do not read back");
    for (uint32_t at = 0; at < read.all.count; at++)
        promise(term_equal(read.all.items[at], again.all.items[at]), "record %u has changed", at);
    record_writer_free(&writer);
    record_set_free(&read);
    record_set_free(&again);
}
