/* What libFuzzer calls. $WITS_FUZZ_TARGET names the target. */
#include <stdlib.h>

#include "tests/fuzz/libfuzzer/mutator.h"
#include "tests/fuzz/saves.h"
#include "tests/fuzz/targets.h"

enum { MOST_ROUNDS_BEFORE_A_SAVE = 24 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

/* CLIPS's parser keeps a few bytes of a construct that it refuses. The cases look for other leaks
 * in CLIPS. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:genalloc";
}

static const fuzz_target *chosen_target(void) {
    const char *name = getenv("WITS_FUZZ_TARGET");
    const fuzz_target *found = fuzz_target_named(name ? name : "");
    promise(found, "WITS_FUZZ_TARGET names no target");
    return found;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen_target()->run((slice){(const char *)data, size});
    return 0;
}

/* A save is forged; its files are mostly left alone. Files with no save first get a true one. */
static void mutate(slice input, slice donor, random_stream *random, text *out) {
    slice files = without_save(input);
    if (chosen_target()->run != fuzz_saves || !random_below(random, 12)) {
        mutate_part(input, 0, donor, random, out);
    } else if (files.length < input.length && random_below(random, 40)) {
        mutate_part(input, files.length, slice_from(donor, without_save(donor).length), random,
                    out);
    } else {
        text_add_bytes(out, files.chars, files.length);
        append_save(files, 1 + random_below(random, MOST_ROUNDS_BEFORE_A_SAVE), out);
    }
}

static size_t write_mutant(slice input, slice donor, random_stream *random, uint8_t *out,
                           size_t most) {
    text made = {0};
    mutate(input, donor, random, &made);
    size_t size = made.length < most ? made.length : most;
    memcpy(out, text_string(&made), size);
    text_free(&made);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    random_stream random = random_start(seed, "");
    slice input = {(const char *)data, size};
    void (*run)(slice) = chosen_target()->run;
    /* Where one try takes milliseconds, few can be spent on bytes. */
    uint64_t odds = run == fuzz_saves ? 20 : run == fuzz_rules || run == fuzz_bridge ? 5 : 2;
    if (run == fuzz_records || !random_below(&random, odds))
        return LLVMFuzzerMutate(data, size, most);
    return write_mutant(input, input, &random, data, most);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t most, unsigned seed) {
    random_stream random = random_start(seed, "");
    return write_mutant((slice){(const char *)data, size}, (slice){(const char *)donor, donor_size},
                        &random, out, most);
}
