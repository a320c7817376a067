#include "agents/brain/clips/stock.h"

#include <string.h>

#include "agents/brain/clips/evaluate.h"

static const char pure[] =
    " + - * / ** div mod max min abs float integer round sqrt exp log log10 pi deg-rad rad-deg"
    " deg-grad grad-deg sin cos tan sec csc cot asin acos atan asec acsc acot sinh cosh tanh sech"
    " csch coth asinh acosh atanh asech acsch acoth = <> != < > <= >= eq neq and or not numberp"
    " integerp floatp lexemep stringp symbolp wordp evenp oddp multifieldp sequencep pointerp"
    " str-cat sym-cat str-length str-compare str-index sub-string upcase lowcase string-to-field"
    " create$ length length$ nth nth$ member member$ subset subsetp first$ rest$ subseq$ delete$"
    " delete-member$ replace$ replace-member$ insert$ explode$ implode$ expand$ mv-append"
    " mv-delete mv-replace mv-subseq str-explode str-implode type if switch progn fact-index"
    " fact-relation ";

static const char looking[] =
    " while loop-for-count foreach progn$ break return printout format get-fact-list fact-existp"
    " fact-slot-value fact-slot-names any-factp find-fact find-all-facts do-for-fact"
    " do-for-all-facts delayed-do-for-all-facts time ";

static const char shareable[] =
    " bind put-char assert assert-string str-assert retract modify duplicate facts ppfact"
    " deftemplate-slot-names gensym gensym* setgen random seed exit halt sort funcall eval ";

static const char forbidden[] =
    " system open close remove rename read readline read-number get-char load load* save bload"
    " bsave batch batch* dribble-on dribble-off load-facts save-facts load-instances"
    " save-instances restore-instances bload-instances bsave-instances constructs-to-c fetch toss"
    " print-region get-region set-locale new call ";

static bool is_among(const char *names, const char *name) {
    size_t length = strlen(name);
    for (const char *at = names; length && (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

stock_class stock_classify(const char *name) {
    if (is_among(pure, name))
        return STOCK_PURE;
    /* Parsers make calls to functions whose names are in parentheses. */
    if (name[0] == '(' || is_among(looking, name))
        return STOCK_LOOKING;
    if (is_among(shareable, name))
        return STOCK_SHAREABLE;
    return is_among(forbidden, name) ? STOCK_FORBIDDEN : STOCK_UNSHARABLE;
}

static datum refuse(engine *self, const expr *call) {
    const char *name = call_name(call);
    if (stock_classify(name) == STOCK_FORBIDDEN)
        return engine_error(self, STOCK_FORBIDDEN_MESSAGE, name);
    return engine_error(self,
                        "'%s' needs an engine of the NPC's own; call it by name somewhere in the "
                        "rule files, so that the NPC is given one",
                        name);
}

void stock_restrict(engine *self, bool is_shared) {
    static const native refused = {.name = "refused", .run = refuse};
    stock_class worst_allowed = is_shared ? STOCK_SHAREABLE : STOCK_UNSHARABLE;
    for (struct FunctionDefinition *each = GetFunctionList(self->env); each; each = each->next) {
        const char *name = ValueToString(each->callFunctionName);
        if (stock_classify(name) > worst_allowed)
            native_define(self, name, &refused);
    }
}
