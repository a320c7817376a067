/* yaml_slips.h: the usual slips in writing YAML, told in a way that says what to do. */
#ifndef WITS_APP_SCENARIO_YAML_SLIPS_H
#define WITS_APP_SCENARIO_YAML_SLIPS_H

#include "app/scenario/yaml_source.h"

/* What the parser said when it gave up. */
typedef struct {
    const char *problem;
    yaml_cursor where;
    source_place opening; /* of what it was reading */
} yaml_complaint;

void yaml_explain(const yaml_complaint *complaint, mistakes *found);
/* Reports what word processors and web pages leave in an unquoted scalar, which YAML accepts. */
void yaml_check_pasted(const setting *scalar, mistakes *found);

#endif
