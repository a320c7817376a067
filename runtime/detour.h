/* detour.h: lets one pool that passes mail on keep a sender's other mail from overtaking it. For
 * the node's thread. */
#ifndef WITS_RUNTIME_DETOUR_H
#define WITS_RUNTIME_DETOUR_H

#include "runtime/node.h"

/* True if it has taken a copy of the message, which is then not delivered. */
typedef bool mail_diverter(agent *keeper, const agent_pool *from, agent *receiver,
                           const acl_message *message);

/* Offers it the mail for the keeper's pool, in the order of sending. */
void detour_set(agent *keeper, mail_diverter *divert);
/* While the detour is open, it is also offered all the mail of other pools. */
void detour_open(agent *keeper, bool is_open);

#endif
