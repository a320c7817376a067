#include "agents/brain/clips/rete.h"

#include <clips/factgen.h>
#include <clips/factlhs.h>
#include <clips/objrtgen.h>
#include <string.h>

#include "agents/brain/clips/matching.h"

typedef struct lhsParseNode parse_node;

static bool is_span(const parse_node *field) {
    return field->type == MF_WILDCARD || field->type == MF_VARIABLE;
}

/* A constraint does not know whether its field is a span. Only patterns use `exists`, so that bit
 * is free to say so. */
static void mark_constraints(parse_node *field) {
    for (parse_node *alternative = field->bottom; alternative; alternative = alternative->bottom)
        for (parse_node *term = alternative; term; term = term->right)
            term->exists = is_span(field);
}

/* CLIPS would analyse the slots after an empty multislot twice, and leak their first tests. So
 * that slot passes for a plain one, marked by `exists`, until the analysis is over. */
static parse_node *parse_pattern(void *env, const char *source, struct token *relation) {
    parse_node *slots = FactPatternParse(env, source, relation);
    for (parse_node *slot = slots; slot; slot = slot->right) {
        if (!slot->multifieldSlot)
            continue;
        for (parse_node *field = slot->bottom; field; field = field->right)
            mark_constraints(field);
        slot->exists = !slot->bottom;
        slot->multifieldSlot = !slot->exists;
    }
    return slots;
}

static int finish_pattern(void *env, parse_node *pattern) {
    (void)env;
    for (parse_node *slot = pattern->right; slot; slot = slot->right)
        slot->multifieldSlot |= slot->exists;
    return FALSE;
}

/* CLIPS finds the field of a constant or of =(...) by markers that it does not record for a slot's
 * only span. It finds that of a wildcard by counting. */
static parse_node as_field(const parse_node *term) {
    parse_node field = *term;
    if (term->type == RETURN_VALUE_CONSTRAINT || ConstantType(term->type))
        field.type = term->exists ? MF_WILDCARD : SF_WILDCARD;
    return field;
}

static expr *read_in_pattern(void *env, parse_node *term) {
    parse_node field = as_field(term);
    return FactGenGetfield(env, &field);
}

static expr *read_in_join(void *env, parse_node *term, int side) {
    parse_node field = as_field(term);
    return FactGenGetvar(env, &field, side);
}

/* A group is joined to what precedes it on the variables that it reads. CLIPS marks each variable
 * that it has so used, and would leave it out for every later group. */
static void let_later_groups_join(parse_node *binding) {
    binding->marked = FALSE;
}

/* CLIPS would look among earlier patterns even for a variable of this one, as in ?earlier|?own. */
static expr *compare_facts(void *env, parse_node *use, parse_node *binding, int is_for_group) {
    let_later_groups_join(binding);
    if (is_for_group || use->pattern != binding->pattern)
        return FactJNVariableComparison(env, use, binding, is_for_group);
    const struct expressionData *known = ExpressionData(env);
    expr *test = GenConstant(env, FCALL, use->negated ? known->PTR_NEQ : known->PTR_EQ);
    test->argList = FactGenGetvar(env, use, RHS);
    test->argList->nextArg = FactGenGetvar(env, binding, RHS);
    return test;
}

static expr *compare_objects(void *env, parse_node *use, parse_node *binding, int is_for_group) {
    let_later_groups_join(binding);
    return ObjectJNVariableComparison(env, use, binding, is_for_group);
}

static int is_pass(SYMBOL_HN *relation) {
    return strcmp(ValueToString(relation), PASS_RELATION) == 0;
}

/* A pattern with no fields would count as a syntax error. */
static parse_node *parse_pass(void *env, const char *source, struct token *token) {
    GetToken(env, source, token);
    if (token->type != RPAREN) {
        SyntaxErrorMessage(env, PASS_RELATION);
        return NULL;
    }
    parse_node *field = GetLHSParseNode(env);
    field->type = SF_WILDCARD;
    return field;
}

/* For a pattern with no fields, CLIPS makes a join with nothing on its right. With no test either,
 * it would take the last join of a shorter rule for its equal. */
static int empty_pass(void *env, parse_node *pattern) {
    ReturnLHSParseNodes(env, pattern->right);
    pattern->right = NULL;
    if (!pattern->networkTest)
        pattern->networkTest = GenConstant(env, SYMBOL, EnvTrueSymbol(env));
    return FALSE;
}

static void *next_of_none(void *env, void *previous) {
    (void)env;
    (void)previous;
    return NULL;
}

static void define_pass(engine *self) {
    void *env = self->env;
    struct patternEntityRecord *matched = arena_new(&self->store, struct patternEntityRecord, 1);
    matched->base.getNextFunction = next_of_none;
    struct patternParser *pass = get_struct(env, patternParser);
    *pass = (struct patternParser){.name = PASS_RELATION,
                                   .entityType = matched,
                                   .recognizeFunction = is_pass,
                                   .parseFunction = parse_pass,
                                   .postAnalysisFunction = empty_pass,
                                   .priority = 1};
    AddPatternParser(env, pass);
}

/* Later patterns are filed by owner, since they join on it. Unless the first is too, it shares no
 * memory with its like among them, as it does in stock CLIPS, and ties fire in another order. */
static int finish_owned_pattern(void *env, parse_node *pattern) {
    parse_node *owner = pattern->right;
    while (owner->right)
        owner = owner->right;
    if (!pattern->rightHash && owner->type == SF_VARIABLE)
        pattern->rightHash = FactGenGetfield(env, owner);
    return finish_pattern(env, pattern);
}

/* In a shared engine every join has a test, of the owner. */
static int finish_lone_pattern(void *env, parse_node *pattern) {
    if (!pattern->networkTest)
        pattern->networkTest = matching_counter(env);
    return finish_pattern(env, pattern);
}

static int finish_object_pattern(void *env, parse_node *pattern) {
    pattern->networkTest = CombineExpressions(env, matching_counter(env), pattern->networkTest);
    return engine_of(env)->guard.analyse_object_pattern(env, pattern);
}

void rete_repair(engine *self, bool is_shared) {
    if (FindPatternParser(self->env, PASS_RELATION))
        return;
    struct patternParser *facts = FindPatternParser(self->env, "facts");
    facts->parseFunction = parse_pattern;
    facts->genGetPNValueFunction = read_in_pattern;
    facts->genGetJNValueFunction = read_in_join;
    facts->genCompareJNValuesFunction = compare_facts;
    facts->postAnalysisFunction = is_shared ? finish_owned_pattern : finish_lone_pattern;
    struct patternParser *objects = FindPatternParser(self->env, "objects");
    objects->genCompareJNValuesFunction = compare_objects;
    self->guard.analyse_object_pattern = objects->postAnalysisFunction;
    objects->postAnalysisFunction = finish_object_pattern;
    define_pass(self);
}
