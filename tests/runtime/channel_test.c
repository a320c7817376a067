#include "runtime/link/channel.h"

#include "runtime/fipa/basics.h"
#include "runtime/link/gauge.h"
#include "runtime/random.h"
#include "tests/runtime/testing.h"

/* Records come from a seed, so the reader can make each again. */
typedef struct {
    random_stream noise;
    text record;
    uint32_t count;
} source;

static slice next_record(source *self) {
    static const char awkward[] = "%|<&>\0\r\n\xff a1";
    uint64_t longest = random_below(&self->noise, 20) ? 40 : 2 * BATCH_BYTES;
    text_cut(&self->record, 0);
    for (uint64_t left = random_below(&self->noise, longest); left; left--)
        text_add_bytes(&self->record, awkward + random_below(&self->noise, sizeof awkward - 1), 1);
    self->count++;
    return slice_of_text(&self->record);
}

static void add_next(channel *line, source *from) {
    slice record = next_record(from);
    channel_add(line, record.chars, record.length);
}

static void expect_next(void *context, const char *record, size_t length) {
    assert_true(slice_equal(next_record(context), (slice){record, length}));
}

static void assert_fits_xml(const batch *sent) {
    assert_in_range(sent->body.length, 1, BATCH_BYTES + 3);
    assert_int_equal(strcspn(sent->body.chars, "<&>\r\n\xff"), sent->body.length);
}

TEST(records_arrive_once_and_in_order_whatever_is_lost) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        random_stream luck = random_start(seed, "network");
        source written = {.noise = {seed}}, read = {.noise = {seed}};
        channel near = {0}, far = {0};
        while (written.count < 200 || near.backlog) {
            for (uint64_t burst = random_below(&luck, 9); burst && written.count < 200; burst--)
                add_next(&near, &written);
            for (const batch *sent; random_below(&luck, 8) && (sent = channel_take(&near));) {
                assert_fits_xml(sent);
                if (random_below(&luck, 5))
                    channel_receive(&far, sent->number, sent->body.chars, expect_next, &read);
            }
            assert_in_range(near.numbered - near.acknowledged, 0, WINDOW_BATCHES);
            if (!random_below(&luck, 3))
                channel_acknowledge(&near, far.received);
            if (!random_below(&luck, 3))
                channel_rewind(&near);
        }
        assert_int_equal(read.count, 200);
        channel_free(&near);
        channel_free(&far);
        text_free(&written.record);
        text_free(&read.record);
    }
}

static void note_length(void *context, const char *record, size_t length) {
    (void)record;
    text_format(context, "%zu ", length);
}

TEST(only_whole_records_are_read_back) {
    channel line = {0};
    text large = {0}, lengths = {0};
    text_format(&large, "%*s", 3 * BATCH_BYTES, "");
    channel_add(&line, large.chars, large.length);
    channel_add(&line, "a|b", 3);
    channel_add(&line, large.chars, BATCH_BYTES);
    assert_false(channel_acknowledge(&line, 1));
    assert_true(channel_acknowledge(&line, channel_take(&line)->number));
    channel_read_back(&line, note_length, &lengths);
    assert_string_equal(text_string(&lengths), "3 32768 ");
    channel_free(&line);
    text_free(&large);
    text_free(&lengths);
}

/* A server that takes `fixed_ms` over each ping, and a millisecond over each so many bytes. */
static uint64_t gauged_limit(uint64_t fixed_ms, uint64_t bytes_a_ms) {
    gauge probe = {0};
    while (!probe.is_done)
        gauge_note(&probe, fixed_ms + gauge_padding(&probe) / bytes_a_ms);
    return probe.bytes_a_second;
}

TEST(a_throttle_is_told_from_a_slow_server) {
    assert_in_range(gauged_limit(1, 10), 9000, 10000);
    assert_int_equal(gauged_limit(1, 10000), 0);
    assert_int_equal(gauged_limit(2000, 10000), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_arrive_once_and_in_order_whatever_is_lost),
        cmocka_unit_test(only_whole_records_are_read_back),
        cmocka_unit_test(a_throttle_is_told_from_a_slow_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
