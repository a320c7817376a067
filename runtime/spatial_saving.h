/* spatial_saving.h: the arrangement of a spatial index. It follows from the index's history, and
 * decides which of several equally near points a query finds, so a resumed run needs it. */
#ifndef WITS_RUNTIME_SPATIAL_SAVING_H
#define WITS_RUNTIME_SPATIAL_SAVING_H

#include "runtime/record.h"
#include "runtime/spatial.h"

typedef const char *spatial_namer(const spatial_point *point);
/* The point of that name that belongs in this index, or NULL. */
typedef spatial_point *spatial_finder(void *context, const char *name);

void record_put_arrangement(record_writer *out, const char *key, const spatial_index *index,
                            spatial_namer *name_of);
/* It changes when that record would. */
uint64_t spatial_fingerprint(const spatial_index *index, spatial_namer *name_of);
/* The index already holds its points, and keeps them all where they are, whatever was saved. */
void spatial_rearrange(spatial_index *index, record_reader *in, const term *saved,
                       spatial_finder *find, void *context);

void record_put_vector(record_writer *out, const char *key, vector3 value);
/* Each coordinate is finite. */
vector3 record_vector(record_reader *in, const term *from, const char *key);

#endif
