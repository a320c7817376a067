/* Globals, and what only an engine of one NPC's own has: settings, instances and the focus. */
#include "agents/brain/keeping/packing.h"

#include "agents/brain/keeping/settings.h"
#include "agents/brain/language/forms.h"

/* CLIPS declares this block of its data, which is only the counter, in no header. */
enum { GENSYM_DATA = 9 };

static long long *gensym_counter(void *env) {
    return GetEnvironmentData(env, GENSYM_DATA);
}

bool enter_module(unpacker *self, const term *from, const char *key) {
    void *env = self->mind->engine->env;
    const char *name = record_optional_text(self->in, from, key);
    void *found = EnvFindDefmodule(env, name ? name : "MAIN");
    if (found != EnvGetCurrentModule(env))
        EnvSetCurrentModule(env, found ? found : EnvFindDefmodule(env, "MAIN"));
    return found != NULL;
}

static void open_named(packer *self, const char *sort, const struct constructHeader *header) {
    record_open(self->out, NULL, sort);
    record_put_text(self->out, "name", ValueToString(header->name));
    record_put_text(self->out, "module", module_of(header));
}

static void pack_globals(packer *self) {
    engine *host = self->mind->engine;
    record_open_list(self->out, "globals");
    module_each(module, host->env) for (const struct constructHeader *each =
                                            module_first(host->env, module, "defglobal");
                                        each; each = each->next) {
        open_named(self, "global", each);
        pack_value(self, "value",
                   datum_from_object(host, &((const struct defglobal *)each)->current));
        record_close(self->out);
    }
    record_close(self->out);
}

static void pack_instance(packer *self, const INSTANCE_TYPE *held) {
    open_named(self, "instance-of", &held->cls->header);
    record_put_text(self->out, "called", ValueToString(held->name));
    record_open(self->out, "slots", "slots");
    for (short i = 0; i < held->cls->instanceSlotCount; i++) {
        const INSTANCE_SLOT *slot = held->slotAddresses[i];
        pack_value(self, ValueToString(slot->desc->slotName->name),
                   (datum){slot->type, slot->value});
    }
    record_close(self->out);
    record_close(self->out);
}

static void pack_own_engine(packer *self) {
    void *env = self->mind->engine->env;
    record_open_list(self->out, "settings");
    vec_each (call, &self->mind->shop->settings)
        record_put_term(self->out, NULL, *call);
    record_close(self->out);
    record_open_list(self->out, "instances");
    vec_each (each, &self->instances.all)
        pack_instance(self, *each);
    record_close(self->out);
    record_open_list(self->out, "focus");
    for (const struct focus *each = EngineData(env)->CurrentFocus; each; each = each->next)
        record_put_text(self->out, NULL, ValueToString(each->theModule->name));
    record_close(self->out);
    record_put_text(self->out, "module", module_name(EnvGetCurrentModule(env)));
}

void pack_stock(packer *self) {
    const mind *owner = self->mind;
    void *env = owner->engine->env;
    bool is_shared = owner->program->is_shared;
    for (const INSTANCE_TYPE *each = InstanceData(env)->InstanceList; each && !is_shared;
         each = each->nxtList)
        number_of(self, &self->instances, each);
    record_put_bits(self->out, "next-symbol",
                    is_shared ? owner->next_symbol : (uint64_t)*gensym_counter(env));
    pack_globals(self);
    if (!is_shared)
        pack_own_engine(self);
}

/* A reset, but for the parts that run the author's code. */
static void empty_engine(void *env) {
    static const char *const authored[] = {"deffacts", "definstances", "defglobal"};
    for (const struct callFunctionItem *each = ConstructData(env)->ListOfResetFunctions; each;
         each = each->next)
        if (!name_is_among(each->name, authored, count_of(authored)))
            each->func(env);
}

static INSTANCE_TYPE *draft_instance(unpacker *self, const term *saved) {
    engine *host = self->mind->engine;
    enter_module(self, saved, "module");
    DEFCLASS *class = EnvFindDefclass(host->env, record_text(self->in, saved, "name"));
    INSTANCE_TYPE *made =
        class ? EnvCreateRawInstance(host->env, class, record_text(self->in, saved, "called"))
              : NULL;
    engine_recover(host);
    return made;
}

void prepare_engine(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    void *env = owner->engine->env;
    const term *settings = record_list(self->in, saved, "settings");
    const term *instances = record_list(self->in, saved, "instances");
    if (!owner->program->is_shared) {
        term_each (call, settings)
            settings_repeat(self, call);
        catalogue_list_rules(self->names);
        empty_engine(env);
        engine_recover(owner->engine);
        SetDelayObjectPatternMatching(env, TRUE);
    }
    term_each (each, instances) {
        void *made = owner->program->is_shared ? NULL : draft_instance(self, each);
        vec_push(&self->instances, made);
    }
}

static void fill_instance(unpacker *self, const term *saved, INSTANCE_TYPE *held) {
    engine *host = self->mind->engine;
    const term *slots = record_term(self->in, saved, "slots");
    for (short i = 0; i < held->cls->instanceSlotCount; i++) {
        INSTANCE_SLOT *slot = held->slotAddresses[i];
        const SLOT_DESC *declared = slot->desc;
        datum value = unpack_value(self, slots, ValueToString(declared->slotName->name));
        DATA_OBJECT given, unused;
        if (!value.value || (value.type == MULTIFIELD) != declared->multiple)
            value = !declared->defaultValue
                        ? (declared->multiple ? datum_new_list(host, 0) : host->nil)
                    : declared->dynamicDefault ? evaluate(host, declared->defaultValue)
                                               : datum_from_object(host, declared->defaultValue);
        datum_to_object(value, &given);
        engine_recover(host);
        DirectPutSlotValue(host->env, held, slot, &given, &unused);
    }
    held->initSlotsCalled = TRUE;
}

static void set_global(engine *host, struct defglobal *global, datum value) {
    DATA_OBJECT object;
    datum_to_object(value, &object);
    if (value.value && !engine_halted(host))
        QSetDefglobalValue(host->env, global, &object, FALSE);
    engine_recover(host);
}

/* Conditions may read them while the facts come back. They get their values for good afterwards. */
static void foresee_changed_globals(unpacker *self) {
    engine *host = self->mind->engine;
    host->matching++;
    vec_each (global, &self->mind->program->globals)
        if (!revision_keeps(self->changes, "defglobal", ValueToString((*global)->header.name),
                            NULL))
            set_global(host, *global, evaluate(host, (*global)->initial));
    host->matching--;
}

void unpack_stock(unpacker *self, const term *saved) {
    engine *host = self->mind->engine;
    const term *globals = record_list(self->in, saved, "globals");
    const term *instances = record_list(self->in, saved, "instances");
    uint32_t at = 0;
    term_each (each, globals) {
        const char *name = record_text(self->in, each, "name");
        enter_module(self, each, "module");
        struct defglobal *global = EnvFindDefglobal(host->env, name);
        if (global && revision_keeps(self->changes, "defglobal", name, NULL))
            set_global(host, global, unpack_value(self, each, "value"));
    }
    foresee_changed_globals(self);
    term_each (each, instances)
        if (self->instances.items[at++])
            fill_instance(self, each, self->instances.items[at - 1]);
    if (!self->mind->program->is_shared)
        SetDelayObjectPatternMatching(host->env, FALSE);
    engine_recover(host);
}

void unpack_focus(unpacker *self, const term *saved) {
    void *env = self->mind->engine->env;
    const term *focus = record_list(self->in, saved, "focus");
    int64_t next_symbol = (int64_t)record_bits(self->in, saved, "next-symbol");
    self->mind->next_symbol = (unsigned long long)next_symbol;
    if (self->mind->program->is_shared)
        return;
    *gensym_counter(env) = next_symbol;
    things modules = {0};
    term_each (name, focus)
        if (enter_module(self, name, NULL))
            vec_push(&modules, EnvGetCurrentModule(env));
    EnvClearFocusStack(env);
    while (modules.count)
        EnvFocus(env, vec_pop(&modules));
    vec_free(&modules);
    enter_module(self, saved, "module");
}
