#include "agents/brain/language/scripts.h"

#include "agents/brain/language/relations.h"

#define STOCK_SCRIPTS "kb/groups.proto"

bool is_behave(const rulebook *book, const form *action) {
    return book->can_behave && form_has_head(action, B2B_BEHAVE);
}

static void read_stock(rulebook *book, mistakes *found) {
    const file_source *files = &book->cast->files;
    for (size_t i = 0; !book->proto.stock_file && i < files->builtin_count; i++) {
        const builtin_file *file = &files->builtins[i];
        if (strcmp(file->path, STOCK_SCRIPTS) == 0)
            proto_library_read(&book->proto, file->source, strlen(file->source), file->path, true,
                               found);
    }
}

static void check_events(const rulebook *book, const proto_program *program, mistakes *found) {
    vec_each (each, &program->events)
        if (each->name && !rulebook_find(&book->templates, each->name))
            mistake_at(found, each->place, "'%s' has no event '%s'; declare it with defevent",
                       book->kind->name.text, each->name);
}

static void check_arguments(const proto_program *program, const form *action, mistakes *found) {
    uint32_t given = action->count - 2, required = 0;
    while (required < program->parameter_count && !program->inputs.items[required].usual)
        required++;
    if (given < required || given > program->parameter_count)
        mistake_at(found, action->place, "the script '%s' takes %u argument%s, and has %u; %s",
                   program->name, program->parameter_count, plural(program->parameter_count), given,
                   given < required ? "add what is missing" : "remove the rest");
}

static void compile_named(rulebook *book, const form *action, mistakes *found) {
    if (action->count < 2 || action->items[1]->type != FORM_SYMBOL) {
        mistake_at(found, action->place, "this names no script; write (behave NAME argument...)");
        return;
    }
    const form *name = action->items[1];
    proto_program *program = map_find_named(&book->scripts, name->text);
    read_stock(book, found);
    if (!program && (program = proto_compile(&book->proto, name->text, name->place, found))) {
        map_add_named(&book->scripts, program);
        check_events(book, program, found);
    }
    if (program)
        check_arguments(program, action, found);
}

static void find_uses(rulebook *book, const form *source, mistakes *found) {
    if (form_has_head(source, "do") && source->count == 2 && is_behave(book, source->items[1]))
        compile_named(book, source->items[1], found);
    form_each (item, source)
        if (item->count)
            find_uses(book, item, found);
}

void scripts_compile(rulebook *book, mistakes *found) {
    vec_each (each, &book->constructs)
        book->can_behave |= (*each)->is_builtin && (*each)->kind == CONSTRUCT_ACTION &&
                            strcmp((*each)->name, B2B_BEHAVE) == 0;
    if (book->proto.own.count) {
        read_stock(book, found);
        proto_library_check(&book->proto, found);
    }
    vec_each (each, &book->constructs)
        if (book->can_behave && (*each)->kind == CONSTRUCT_PLAN)
            find_uses(book, (*each)->source, found);
}

static void check_raised_slot(loader *load, const proto_event *raised, const relation *type,
                              uint32_t at) {
    const char *name = raised->slots[at];
    int32_t found = relation_find_slot(type, name);
    if (found < 0) {
        suggestion nearest = {.wanted = name};
        for (uint32_t i = 0; i < type->slot_count; i++)
            suggestion_offer(&nearest, type->slots[i].name);
        mistake_at(load->found, raised->place, "'%s' has no slot '%s'; %s", type->name, name,
                   suggestion_advice(&nearest, "add it to the defevent"));
        return;
    }
    const CONSTRAINT_RECORD *allowed = type->slots[found].definition->constraints;
    if (raised->sizes[at] > 1 && !type->slots[found].is_multi)
        mistake_at(load->found, raised->place,
                   "slot '%s' of '%s' holds one value, and this is a tuple; make it a multislot",
                   name, type->name);
    else if (allowed && !allowed->anyAllowed && !allowed->floatsAllowed)
        mistake_at(load->found, raised->place,
                   "slot '%s' of '%s' cannot hold the floats that a script raises; give it "
                   "(type FLOAT)",
                   name, type->name);
}

void scripts_check_events(loader *load) {
    const proto_program *script;
    map_each (script, &load->book->scripts)
        vec_each (raised, &script->events) {
            const relation *type = raised->name ? relation_declared(load, raised->name) : NULL;
            for (uint32_t at = 0; type && at < raised->slot_count; at++)
                check_raised_slot(load, raised, type, at);
        }
}

void scripts_release(rulebook *book) {
    proto_program *each;
    map_each (each, &book->scripts)
        proto_program_release(each);
    map_free(&book->scripts);
    proto_library_free(&book->proto);
}
