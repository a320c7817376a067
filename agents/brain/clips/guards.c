#include "agents/brain/clips/guards.h"

#include <string.h>

#include "agents/brain/clips/evaluate.h"
#include "agents/brain/clips/guard_calls.h"
#include "runtime/quotas.h"

enum { STACK_BYTES = 6 << 20, MEBIBYTES_PER_TURN = 1024, WORK_PER_CACHE_MISS = 4 };

/* Unless told, as while loading. A thread of Windows usually has 1 MiB. */
#ifdef _WIN32
enum { ASSUMED_STACK_BYTES = 512 << 10 };
#else
enum { ASSUMED_STACK_BYTES = STACK_BYTES };
#endif

void guards_arm(engine *self, uint32_t loop_limit) {
    size_t room = self->guard.stack_bytes ? self->guard.stack_bytes : ASSUMED_STACK_BYTES;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    room = room < STACK_BYTES ? room : STACK_BYTES;
    self->guard.stack_floor = here > room ? here - room : 0;
    self->guard.memory_ceiling =
        MemoryData(self->env)->MemoryAmount + ((long)MEBIBYTES_PER_TURN << 20);
    self->guard.loop_limit = loop_limit;
    self->guard.reads = 0;
    self->guard.work_left = (uint64_t)quotas_default().loop_passes * WORK_PER_LOOP_LIMIT;
    if (loop_limit > quotas_default().loop_passes)
        self->guard.work_left = (uint64_t)loop_limit * WORK_PER_LOOP_LIMIT;
}

bool guards_refuse_depth(engine *self) {
    engine_halt(self, HALT_RUNAWAY, "recursion went too deep");
    return false;
}

bool guards_refuse_work(engine *self) {
    self->guard.work_left = 1;
    engine_halt(self, HALT_RUNAWAY, "its loops, calls and searches did not end within one turn");
    return false;
}

bool guards_allow_much_work(engine *self, double work) {
    if (work >= (double)self->guard.work_left)
        return guards_refuse_work(self);
    self->guard.work_left -= (uint64_t)work;
    return true;
}

bool guards_allow_memory(engine *self) {
    return guards_allow_more_memory(self, 0);
}

bool guards_allow_more_memory(engine *self, double bytes) {
    if (bytes <= (long)MEBIBYTES_PER_TURN << 20 &&
        MemoryData(self->env)->MemoryAmount + (long)bytes <= self->guard.memory_ceiling)
        return true;
    engine_halt(self, HALT_RUNAWAY, "it took over %d MiB in one turn", MEBIBYTES_PER_TURN);
    return false;
}

bool guards_allow_outside_memory(engine *self, size_t bytes) {
    self->guard.memory_ceiling -= (long)bytes;
    return guards_allow_memory(self);
}

bool guards_spare_outside_memory(engine *self, size_t bytes) {
    int64_t left = self->guard.memory_ceiling - engine_bytes(self) - (int64_t)bytes;
    return left >= (int64_t)MEBIBYTES_PER_TURN << 19 && guards_allow_outside_memory(self, bytes);
}

bool guards_allow_pass(engine *self, uint64_t passes) {
    if (passes <= self->guard.loop_limit)
        return true;
    engine_halt(self, HALT_RUNAWAY, "a loop made over %u passes without waiting",
                self->guard.loop_limit);
    return false;
}

/* CLIPS calls this after each pass of a loop, once more after the loop, and after each call. */
static void count_work(void *env) {
    engine *self = engine_of(env);
    const expr *running = self->evaluation->CurrentExpression;
    if (running &&
        (running->value == self->guard.loops[0] || running->value == self->guard.loops[1]))
        guards_allow_pass(self, self->guard.loop_passes++);
    guards_allow_work(self);
    guards_allow_memory(self);
}

static datum counted_loop(engine *self, const expr *call) {
    uint32_t outer_passes = self->guard.loop_passes;
    self->guard.loop_passes = 0;
    datum result = native_call_stock(self, call, call->argList);
    self->guard.loop_passes = outer_passes;
    return result;
}

static intBool call_deffunction(void *env, void *function, DATA_OBJECT *result) {
    engine *self = engine_of(env);
    datum_to_object(self->no, result);
    if (guards_allow_deeper(self))
        CallDeffunction(env, function, self->evaluation->CurrentExpression->argList, result);
    return result->value != self->no.value || result->type != SYMBOL;
}

static intBool call_generic(void *env, void *function, DATA_OBJECT *result) {
    engine *self = engine_of(env);
    datum_to_object(self->no, result);
    if (guards_allow_deeper(self))
        GenericDispatch(env, function, NULL, NULL, self->evaluation->CurrentExpression->argList,
                        result);
    return result->value != self->no.value || result->type != SYMBOL;
}

/* Makes it last as long as a value that was made here, even if its last holder lets go. */
static void keep_for_now(engine *self, datum item) {
    GENERIC_HN *counted = item.value;
    if ((!datum_is_counted(item) && item.type != INSTANCE_NAME) || counted->markedEphemeral)
        return;
    long holders = counted->count;
    counted->count = 1;
    AtomDeinstall(self->env, item.type, counted);
    counted->count = holders;
}

/* In (create$ ?*id* (next-id)), CLIPS would free the first value as the function returns. */
static intBool read_global(void *env, void *global, DATA_OBJECT *result) {
    engine *self = engine_of(env);
    bool is_by_name = self->evaluation->CurrentExpression->type == GBL_VARIABLE;
    const struct defglobalData *stock = DefglobalData(env);
    intBool is_read = (is_by_name ? stock->GlobalInfo : stock->DefglobalPtrRecord)
                          .evaluateFunction(env, global, result);
    datum value = {result->type, result->value};
    size_t count;
    for (const datum *item = datum_items(&value, &count); count--; item++)
        keep_for_now(self, *item);
    return is_read;
}

static void guard_globals(engine *self) {
    static const int types[] = {GBL_VARIABLE, DEFGLOBAL_PTR};
    for (size_t i = 0; i < count_of(types); i++) {
        struct entityRecord **installed = &self->evaluation->PrimitivesArray[types[i]];
        *installed = arena_copy(&self->store, *installed, sizeof **installed);
        (*installed)->evaluateFunction = read_global;
    }
}

/* Every native checks the depth, which is all that these need. */
static datum call_stock(engine *self, const expr *call) {
    return native_call_stock(self, call, call->argList);
}

/* CLIPS's table of instances does not grow, so each look-up walks a share of them all. */
static datum make_instance(engine *self, const expr *call) {
    double passed =
        (double)InstanceData(self->env)->GlobalNumberOfInstances / INSTANCE_TABLE_HASH_SIZE;
    return guards_allow_much_work(self, passed * WORK_PER_CACHE_MISS) ? call_stock(self, call)
                                                                      : self->no;
}

/* The processor traps on the least integer divided by -1, so stock CLIPS never sees that pair. */
static datum divide_pair(engine *self, const expr *call, datum dividend, datum divisor) {
    if (engine_unwinding(self))
        return dividend;
    if (!datum_is_number(dividend) || !datum_is_number(divisor))
        return wrong_type(self, call_name(call), "numbers",
                          datum_is_number(dividend) ? divisor : dividend);
    double by = datum_number(divisor), size = datum_number(dividend);
    if (by <= -1 && by > -2 && !(size > -0x1p63 && size < 0x1p63))
        return engine_error(self, "the result of %s is too large for an integer", call_name(call));
    expr right = constant_expr(divisor), left = constant_expr(dividend);
    left.nextArg = &right;
    return native_call_stock(self, call, &left);
}

static datum divide(engine *self, const expr *call) {
    if (!call->argList || !call->argList->nextArg)
        return engine_error(self, "%s needs two numbers", call_name(call));
    datum result = evaluate(self, call->argList);
    for (const expr *arg = call->argList->nextArg; arg; arg = arg->nextArg)
        result = divide_pair(self, call, result, evaluate(self, arg));
    return result;
}

static datum modulo(engine *self, const expr *call) {
    if (!call->argList || !call->argList->nextArg)
        return engine_error(self, "mod needs two numbers");
    datum dividend = evaluate(self, call->argList),
          divisor = evaluate(self, call->argList->nextArg);
    if (dividend.type != INTEGER || divisor.type != INTEGER || ValueToLong(divisor.value) == 0)
        return divide_pair(self, call, dividend, divisor);
    long long by = ValueToLong(divisor.value);
    return datum_integer(self, by == -1 ? 0 : ValueToLong(dividend.value) % by);
}

static datum give_nothing(engine *self, const expr *call) {
    (void)call;
    return self->nothing;
}

static const native guarded[] = {
    {.name = VOID_FUNCTION, .run = give_nothing},
    {.name = "while", .run = counted_loop},
    {.name = "loop-for-count", .run = counted_loop},
    {.name = "div", .run = divide},
    {.name = "mod", .run = modulo},
    {.name = "send", .run = call_stock},
    {.name = "make-instance", .run = make_instance},
    {.name = "active-make-instance", .run = make_instance},
    {.name = "initialize-instance", .run = call_stock},
    {.name = "active-initialize-instance", .run = call_stock},
    {.name = "call-specific-method", .run = call_stock},
};

void guards_install(engine *self) {
    /* It would take what is printed to stdin. */
    EnvDeleteRouter(self->env, "fileio");
    /* CLIPS refuses (clear) in a rule, but knows nothing of plans. */
    ConstructData(self->env)->ClearReadyLocks++;
    guard_globals(self);
    guard_calls(self, argument_guards);
    guard_calls(self, output_guards);
    for (size_t i = 0; i < count_of(guarded); i++)
        native_define(self, guarded[i].name, &guarded[i]);
    self->guard.loops[0] = native_stock_function(self, "while");
    self->guard.loops[1] = native_stock_function(self, "loop-for-count");
    self->evaluation->PrimitivesArray[PCALL]->evaluateFunction = call_deffunction;
    self->evaluation->PrimitivesArray[GCALL]->evaluateFunction = call_generic;
    EnvAddPeriodicFunction(self->env, "guards", count_work, 0);
    guards_arm(self, quotas_default().loop_passes);
}
