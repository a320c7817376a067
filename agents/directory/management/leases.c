#include "agents/directory/management/leases.h"

#include "runtime/fipa/dates.h"
#include "runtime/system.h"

bool lease_read(const term *given, double *seconds) {
    if (term_is_number(given)) {
        *seconds = term_number(given);
        return *seconds >= 0;
    }
    int64_t now = wall_clock_ms(), end;
    if (!term_is_text(given) || !fipa_read_date(slice_of(term_text(given)), now, &end))
        return false;
    *seconds = (double)(end - now) / 1000;
    return true;
}
