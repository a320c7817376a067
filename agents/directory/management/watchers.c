#include "agents/directory/management/watchers.h"

#include "agents/directory/management/frames.h"

/* A name or a property is rarer than a type, and those come first and last. */
static uint64_t key_of_template(watchers *all, const term *wanted) {
    const term *services = term_slot(wanted, "services");
    const char *name = description_agent(wanted);
    if (name)
        return key_of_agent(name);
    all->keys.count = 0;
    keys_of_frame(wanted, &all->keys);
    if (services)
        term_each (service, services)
            keys_of_frame(service, &all->keys);
    return all->keys.count ? vec_last(&all->keys) : KEY_OF_ALL;
}

watcher *watchers_add(watchers *all, conversation open, const term *wanted, bool raises_events) {
    watcher *added = memory_new(watcher);
    added->open = open;
    added->age = ++all->made;
    unsaved_note(&all->changes, added->age, &added->mark);
    added->wanted = term_copy(wanted);
    if (raises_events)
        added->service = term_slot(term_children(term_slot(added->wanted, "services")), "type");
    catalogue_file(&all->by_key, key_of_template(all, wanted), &added->by_key, added);
    catalogue_file(&all->by_subscriber, agent_id_hash(open.initiator), &added->by_subscriber,
                   added);
    all->count++;
    all->subscription_count += !added->service;
    return added;
}

void watchers_remove(watchers *all, watcher *gone) {
    catalogue_remove(&all->by_key, &gone->by_key);
    catalogue_remove(&all->by_subscriber, &gone->by_subscriber);
    unsaved_strike(&all->changes, gone->age, &gone->mark);
    all->count--;
    all->subscription_count -= !gone->service;
    free(gone->wanted);
    free(gone);
}

const drawer *watchers_of(const watchers *all, agent_id subscriber) {
    return catalogue_find(&all->by_subscriber, agent_id_hash(subscriber));
}

static void raise_event(watchers *all, agent *teller, const watcher *told, const entry *about,
                        bool fits) {
    term_builder *out = &all->news;
    term_begin(out);
    term_open(out, fits ? "provider-came" : "provider-went");
    term_key(out, "service");
    term_add(out, told->service);
    term_key(out, "name");
    term_add_symbol(out, about->name);
    term_close(out);
    agent_send(teller,
               &(acl_message){ACL_INFORM, ONTOLOGY_MANAGEMENT, .receiver = told->open.initiator,
                              .content = term_built(out)});
}

/* Of an entry that no longer fits, only the name is given. */
static void send_description(watchers *all, agent *teller, const watcher *told, const entry *about,
                             bool fits) {
    term_builder *out = &all->news;
    term_begin(out);
    term_open(out, "set");
    if (fits) {
        entry_write(about, out);
    } else {
        description_open(out, term_text(about->own->frame), about->name);
        term_close(out);
    }
    term_close(out);
    conversation_answer(teller, &told->open, ACL_INFORM, term_built(out));
}

void watchers_greet(watchers *all, agent *teller, const watcher *newcomer, const entry_vec *found) {
    if (newcomer->service) {
        vec_each (each, found)
            raise_event(all, teller, newcomer, *each, true);
    } else if (found->count) {
        term_begin(&all->news);
        entries_write(found, &all->news);
        conversation_answer(teller, &newcomer->open, ACL_INFORM, term_built(&all->news));
    }
}

static void stir_for_key(watchers *all, uint64_t key) {
    list_each (filed, &catalogue_find(&all->by_key, key)->cards, card, link) {
        watcher *concerned = filed->owner;
        if (!concerned->is_stirred)
            vec_push(&all->stirred, concerned);
        concerned->is_stirred = true;
    }
}

static void stir_for_listing(watchers *all, const listing *part) {
    for (uint32_t i = 0; i < part->card_count; i++)
        stir_for_key(all, part->cards[i].drawer->key);
}

static void stir(watchers *all, const entry *about) {
    if (!all->count)
        return;
    stir_for_listing(all, about->own);
    list_each (offered, &about->services, listing, in_holder)
        stir_for_listing(all, offered);
}

static void note_fits(watchers *all, const entry *changing) {
    vec_each (each, &all->stirred)
        (*each)->did_fit = entry_fits(changing, (*each)->wanted);
}

void watchers_before_change(watchers *all, const entry *changing) {
    stir(all, changing);
    note_fits(all, changing);
}

/* One that is told by events wants a single service, so only a change to that concerns it. */
void watchers_before_service_change(watchers *all, const entry *changing, const listing *gone,
                                    const term *added) {
    if (all->subscription_count)
        stir(all, changing);
    if (gone && all->count)
        stir_for_listing(all, gone);
    all->keys.count = 0;
    if (added && all->count)
        keys_of_frame(added, &all->keys);
    vec_each (key, &all->keys)
        stir_for_key(all, *key);
    note_fits(all, changing);
}

static void tell_stirred(watchers *all, agent *teller, const entry *about, bool stays,
                         bool differs) {
    vec_each (each, &all->stirred) {
        watcher *told = *each;
        bool fits = stays && entry_fits(about, told->wanted);
        if (told->service && fits != told->did_fit)
            raise_event(all, teller, told, about, fits);
        else if (!told->service && differs && (fits || told->did_fit))
            send_description(all, teller, told, about, fits);
        told->is_stirred = told->did_fit = false;
    }
    all->stirred.count = 0;
}

void watchers_after_change(watchers *all, agent *teller, const entry *changed, bool differs) {
    stir(all, changed);
    tell_stirred(all, teller, changed, true, differs);
}

void watchers_after_service_change(watchers *all, agent *teller, const entry *changed) {
    tell_stirred(all, teller, changed, true, true);
}

void watchers_bid_farewell(watchers *all, agent *teller, const entry *leaving) {
    tell_stirred(all, teller, leaving, false, true);
}

void watchers_free(watchers *all) {
    const drawer *place;
    map_each (place, &all->by_subscriber)
        list_each (filed, &place->cards, card, link)
            vec_push(&all->stirred, filed->owner);
    vec_each (each, &all->stirred)
        watchers_remove(all, *each);
    unsaved_free(&all->changes);
    map_free(&all->by_key);
    map_free(&all->by_subscriber);
    vec_free(&all->stirred);
    vec_free(&all->keys);
    term_builder_free(&all->news);
}
