#include "runtime/fipa/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const uint64_t usual_nan = 0x7ff8000000000000;

static unsigned digit_value(char byte) {
    if (fipa_is_digit(byte))
        return (unsigned)(byte - '0');
    char small = (char)(byte | 0x20);
    return small >= 'a' && small <= 'f' ? (unsigned)(small - 'a' + 10) : 16;
}

static number_verdict read_digits(slice digits, unsigned base, uint64_t *out) {
    bool overflows = false;
    *out = 0;
    for (size_t at = 0; at < digits.length; at++) {
        unsigned digit = digit_value(digits.chars[at]);
        if (digit >= base)
            return NUMBER_NONE;
        overflows |= __builtin_mul_overflow(*out, base, out);
        overflows |= __builtin_add_overflow(*out, digit, out);
    }
    return !digits.length ? NUMBER_NONE : overflows ? NUMBER_TOO_LARGE : NUMBER_READ;
}

static slice without_sign(slice word) {
    return word.length && (*word.chars == '-' || *word.chars == '+') ? slice_from(word, 1) : word;
}

static slice without_suffix(slice word, char suffix) {
    word.length -= word.length && word.chars[word.length - 1] == suffix;
    return word;
}

static number_verdict read_integer(slice word, term *out) {
    slice digits = without_sign(word);
    uint64_t size;
    number_verdict verdict = slice_begins(digits, "0x")
                                 ? read_digits(slice_from(digits, 2), 16, &size)
                                 : read_digits(without_suffix(digits, 'L'), 10, &size);
    if (verdict != NUMBER_READ)
        return verdict;
    bool is_negative = *word.chars == '-';
    if (size > (uint64_t)INT64_MAX + is_negative)
        return NUMBER_TOO_LARGE;
    *out = (term){TERM_INTEGER, sizeof *out, .integer = (int64_t)(is_negative ? 0 - size : size)};
    return NUMBER_READ;
}

static size_t skip_digits(slice *rest) {
    size_t count = 0;
    while (count < rest->length && fipa_is_digit(rest->chars[count]))
        count++;
    *rest = slice_from(*rest, count);
    return count;
}

static bool is_float(slice word) {
    slice rest = without_sign(word);
    size_t digits = skip_digits(&rest);
    if (slice_begins(rest, ".")) {
        rest = slice_from(rest, 1);
        digits += skip_digits(&rest);
    }
    if (slice_begins(rest, "e")) {
        rest = without_sign(slice_from(rest, 1));
        if (!skip_digits(&rest))
            return false;
    }
    return digits && !rest.length;
}

number_verdict fipa_read_float(slice word, term *out) {
    if (!is_float(word))
        return NUMBER_NONE;
    char small[40], *copy = word.length < sizeof small ? small : memory_alloc(word.length + 1);
    memcpy(copy, word.chars, word.length);
    copy[word.length] = '\0';
    *out = (term){TERM_FLOAT, sizeof *out, .real = strtod(copy, NULL)};
    if (copy != small)
        free(copy);
    return isfinite(out->real) ? NUMBER_READ : NUMBER_TOO_LARGE;
}

number_verdict fipa_read_number(slice word, term *out) {
    slice digits = without_sign(word);
    if (!digits.length || (!fipa_is_digit(*digits.chars) && *digits.chars != '.'))
        return NUMBER_NONE;
    number_verdict verdict = read_integer(word, out);
    return verdict == NUMBER_NONE ? fipa_read_float(without_suffix(word, 'F'), out) : verdict;
}

bool fipa_read_nonfinite(slice word, double *out) {
    if (slice_is(without_sign(word), "INF")) {
        *out = *word.chars == '-' ? -INFINITY : INFINITY;
        return true;
    }
    uint64_t bits = usual_nan;
    if (slice_begins(word, "NaN:") ? read_digits(slice_from(word, 4), 16, &bits) != NUMBER_READ
                                   : !slice_is(word, "NaN"))
        return false;
    memcpy(out, &bits, sizeof bits);
    return isnan(*out);
}

void fipa_write_integer(int64_t value, text *out) {
    char digits[20], *end = digits + sizeof digits, *first = end;
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + size % 10);
    while (size /= 10);
    if (value < 0)
        *--first = '-';
    text_add_bytes(out, first, (size_t)(end - first));
}

static void write_nonfinite(double value, text *out) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (isinf(value))
        text_add(out, value < 0 ? "-INF" : "INF");
    else if (bits == usual_nan)
        text_add(out, "NaN");
    else
        text_format(out, "NaN:%016" PRIx64, bits);
}

/* Most floats in a game have few decimals, and printf takes ten times as long over them. */
static bool write_short_decimal(double value, text *out) {
    enum { PLACES = 8, SCALE = 100000000 };
    double size = fabs(value);
    if (size < 1e-4 || size >= 1e7)
        return false;
    int64_t scaled = (int64_t)(size * SCALE + 0.5);
    if ((double)scaled / SCALE != size)
        return false;
    char digits[20], *end = digits + sizeof digits, *first = end;
    for (int place = 0; place <= PLACES || scaled; place++, scaled /= 10) {
        if (place == PLACES)
            *--first = '.';
        *--first = (char)('0' + scaled % 10);
    }
    if (value < 0)
        *--first = '-';
    while (end[-1] == '0' && end[-2] != '.')
        end--;
    text_add_bytes(out, first, (size_t)(end - first));
    return true;
}

void fipa_write_float(double value, text *out) {
    if (!isfinite(value)) {
        write_nonfinite(value, out);
        return;
    }
    if (write_short_decimal(value, out))
        return;
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.15g", value);
    if (strtod(digits, NULL) != value)
        (void)snprintf(digits, sizeof digits, "%.17g", value);
    text_add(out, digits);
    if (!strpbrk(digits, ".e"))
        text_add(out, ".0");
}
