#include <math.h>

#include "runtime/fuzzy.h"

static double truth(const fuzzy_condition *tested, const double *degrees, bool multiplies) {
    bool is_any = tested->kind == FUZZY_ANY;
    double so_far = is_any ? 0 : 1;
    for (uint32_t i = 0; i < tested->part_count; i++) {
        const fuzzy_condition *part = &tested->parts[i];
        double next =
            part->kind == FUZZY_CLAUSE ? degrees[part->clause] : truth(part, degrees, multiplies);
        if (multiplies)
            so_far = is_any ? so_far + next - so_far * next : so_far * next;
        else if (is_any ? next > so_far : next < so_far)
            so_far = next;
        if (!is_any && so_far == 0)
            break;
    }
    return tested->kind == FUZZY_NOT_ALL ? 1 - so_far : so_far;
}

double fuzzy_control(const fuzzy_controller *self, const double *inputs) {
    double degrees[FUZZY_MOST_CLAUSES], strengths[FUZZY_MOST_CONCLUSIONS];
    for (uint32_t i = 0; i < self->clause_count; i++) {
        uint32_t input = self->clauses[i].input;
        degrees[i] =
            fuzzy_degree(self->clauses[i].phrase, fuzzy_clamp(self->inputs[input], inputs[input]));
    }
    for (uint32_t i = 0; i < self->conclusion_count; i++)
        strengths[i] = 0;
    for (const fuzzy_rule *rule = self->rules; rule < self->rules + self->rule_count; rule++) {
        double strength = rule->weight * truth(&rule->condition, degrees, self->multiplies);
        if (strength > strengths[rule->conclusion])
            strengths[rule->conclusion] = strength;
    }
    double result = fuzzy_defuzzify(self->outline, strengths, self->defuzzifier);
    return isnan(result) ? self->otherwise : result;
}
