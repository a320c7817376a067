#include "agents/brain/keeping/settings.h"

#include "agents/brain/language/forms.h"

/* For these, a call makes an earlier one with the same arguments pointless. */
static const char *const switches[] = {
    "watch",
    "unwatch",
    "set-break",
    "remove-break",
    "set-strategy",
    "set-salience-evaluation",
    "set-fact-duplication",
    "set-dynamic-constraint-checking",
    "set-static-constraint-checking",
    "set-auto-float-dividend",
    "set-reset-globals",
    "set-sequence-operator-recognition",
    "set-incremental-reset",
    "set-class-defaults-mode",
};

static const char *const definitions[] = {
    "build",         "undefrule",      "undeffacts",           "undeftemplate",
    "undeffunction", "undefglobal",    "undefgeneric",         "undefmethod",
    "undefclass",    "undefinstances", "undefmessage-handler",
};

static void note(workshop *shop, const term *call, bool is_switch) {
    uint32_t kept = is_switch ? 0 : shop->settings.count;
    for (uint32_t i = kept; i < shop->settings.count; i++)
        if (term_equal(shop->settings.items[i], call))
            free(shop->settings.items[i]);
        else
            shop->settings.items[kept++] = shop->settings.items[i];
    shop->settings.count = kept;
    vec_push(&shop->settings, term_copy(call));
}

static datum call_with(engine *host, const expr *call, const datum *values, uint32_t count,
                       datum (*make)(engine *, const expr *, const expr *)) {
    expr *arguments = memory_zeroed(count + 1, sizeof(expr));
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = constant_expr(values[i]);
        arguments[i].nextArg = i + 1 < count ? &arguments[i + 1] : NULL;
    }
    datum result = make(host, call, count ? arguments : NULL);
    free(arguments);
    return result;
}

static datum call_and_note(engine *host, const expr *call) {
    VEC(datum) values = {0};
    record_writer written = {0};
    record_begin(&written, call_name(call));
    record_put_text(&written, "module", module_name(EnvGetCurrentModule(host->env)));
    record_open_list(&written, "arguments");
    for (const expr *each = call->argList; each && !engine_unwinding(host); each = each->nextArg) {
        datum value = evaluate(host, each);
        if (!datum_is_counted(value))
            value = wrong_type(host, call_name(call), "a name, a string or a number", value);
        vec_push(&values, datum_hold(host, value));
        pack_value(&(packer){.out = &written}, NULL, value);
    }
    record_close(&written);
    record_close(&written);
    datum result = engine_unwinding(host)
                       ? host->no
                       : call_with(host, call, values.items, values.count, native_call_stock);
    if (host->mind && !engine_halted(host))
        note(host->mind->shop, term_built(&written.terms),
             name_is_among(call_name(call), switches, count_of(switches)));
    datums_release(host, values.items, values.count);
    vec_free(&values);
    record_writer_free(&written);
    return result;
}

void settings_install(engine *host) {
    static const native noted = {.name = "noted", .run = call_and_note};
    for (size_t i = 0; i < count_of(switches); i++)
        native_define(host, switches[i], &noted);
    for (size_t i = 0; i < count_of(definitions); i++)
        native_define(host, definitions[i], &noted);
}

static datum call_anew(engine *host, const expr *call, const expr *arguments) {
    return evaluate(host, &(expr){FCALL, call->value, .argList = (expr *)arguments});
}

void settings_repeat(unpacker *self, const term *call) {
    engine *host = self->mind->engine;
    const char *name = term_text(call);
    uint32_t count = record_list(self->in, call, "arguments")->count;
    if (!name_is_among(name, switches, count_of(switches)) &&
        !name_is_among(name, definitions, count_of(definitions))) {
        record_fault(self->in, "'%s' is no setting", name);
        return;
    }
    datum *values = memory_zeroed(count + 1, sizeof(datum));
    unpack_values(self, call, "arguments", values, count);
    bool is_sound = enter_module(self, call, "module");
    for (uint32_t i = 0; i < count; i++)
        is_sound &= values[i].value && datum_is_counted(values[i]);
    if (is_sound)
        call_with(host, &(expr){FCALL, .value = FindFunction(host->env, name)}, values, count,
                  call_anew);
    engine_recover(host);
    datums_release(host, values, count);
    free(values);
}
