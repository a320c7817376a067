/* vouchers.h: which publishers hold each belief that an NPC has by subscription, so that one's
 * removal does not take what another still holds. */
#ifndef WITS_AGENTS_BRAIN_TALK_VOUCHERS_H
#define WITS_AGENTS_BRAIN_TALK_VOUCHERS_H

#include "agents/brain/mind/mind.h"
#include "runtime/record.h"

/* The sender of that news holds the fact. */
void vouchers_add(mind *self, const fact *held, const acl_message *news);
/* It no longer does. False if it was not known to. */
bool vouchers_withdraw(mind *self, const fact *held, const acl_message *news);
/* Whether a publisher holds it, who cannot have learnt it from this NPC. */
bool vouchers_uphold(mind *self, const relation *type, const fact *held);
bool vouchers_exist(const mind *self, const fact *held);
/* The fact has gone. */
void vouchers_forget(mind *self, const fact *removed);

void vouchers_save(const mind *self, record_writer *out);
void vouchers_restore(mind *self, record_reader *in, const term *saved);
void vouchers_free(mind *self);

#endif
