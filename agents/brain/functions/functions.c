#include "agents/brain/functions/functions.h"

#include "agents/brain/keeping/settings.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/settle.h"

static void define_all(program *loading, const native *table) {
    for (const native *each = table; each->name; each++)
        native_define(&loading->engine, each->name, each);
}

static void define_additions(program *loading, const native *table) {
    for (const native *each = table; each->name; each++) {
        native_define(&loading->engine,
                      arena_format(&loading->store, "%s%s", ALIAS_PREFIX, each->name), each);
        if (!rulebook_hides(loading->book, each->name))
            native_define(&loading->engine, each->name, each);
    }
}

void functions_define(program *loading) {
    define_all(loading, fact_functions);
    define_all(loading, stock_functions);
    define_all(loading, step_functions);
    if (loading->is_shared) {
        define_all(loading, concealing_functions);
    } else {
        building_guard(&loading->engine);
        settings_install(&loading->engine);
    }
    define_additions(loading, npc_functions);
    define_additions(loading, society_functions);
    beliefs_install(&loading->engine);
    settle_install(&loading->engine);
}
