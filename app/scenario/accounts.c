#include "app/scenario/accounts.h"

#include "app/scenario/names.h"
#include "runtime/fipa/basics.h"
#include "runtime/names.h"

/* Each is a login, which takes a server some 20 ms, and a socket that must be numbered below 1024.
 */
enum { MOST_ACCOUNTS = 200 };

static const npc_account *account_named(const account_list *all, const char *user) {
    vec_each (each, all)
        if (strcmp(each->user, user) == 0)
            return each;
    return NULL;
}

static const char *numbered(const kind_def *kind, const char *name, uint32_t index, arena *store) {
    text whole = {0};
    name_write_member(name, kind->numbered, index, &whole);
    return arena_take_text(store, &whole);
}

void accounts_read(account_list *all, const kind_def *kind, const setting *jid, arena *store,
                   mistakes *found) {
    const char *address;
    if (!setting_text(jid, "jid", &address, found))
        return;
    size_t length = strcspn(address, "@");
    const char *domain = address[length] ? address + length + 1 : NULL;
    setting user = *jid;
    user.text = arena_string(store, address, length);
    if (slice_is(slice_of(address), "true") || slice_is(slice_of(address), "false") ||
        (domain && (!*domain || strpbrk(domain, "@/ ")))) {
        mistake_at(found, jid->place,
                   "'jid' is an account's name or address; write %s or %s@DOMAIN", kind->name.text,
                   kind->name.text);
        return;
    }
    if (!name_check(&user, "jid", found))
        return;
    if (!kind->count || all->count + (uint64_t)kind->count > MOST_ACCOUNTS) {
        mistake_at(found, jid->place,
                   "'jid' is for 1 to %d NPCs that exist from the start; outsiders reach the "
                   "others through a node",
                   MOST_ACCOUNTS);
        return;
    }
    for (uint32_t index = 1; index <= kind->count; index++) {
        npc_account added = {numbered(kind, kind->name.text, index, store),
                             numbered(kind, user.text, index, store), index == 1 ? domain : NULL,
                             jid->place};
        const npc_account *holder = account_named(all, added.user);
        if (holder) {
            mistake_at(found, jid->place, "'%s' already has the account '%s'; choose another",
                       holder->npc, added.user);
            return;
        }
        vec_push(all, added);
    }
}

void accounts_check_node(const account_list *all, const char *node, mistakes *found) {
    const npc_account *taken = account_named(all, node);
    if (taken)
        mistake_at(found, taken->place, "'%s' is the account of a node; choose another", node);
}

void accounts_check_domain(const account_list *all, const char *domain, mistakes *found) {
    vec_each (each, all)
        if (each->domain && !slice_is(slice_of(each->domain), domain))
            mistake_at(found, each->place,
                       "the nodes' domain is %s, not %s; write the 'jid' without its domain",
                       domain, each->domain);
}
