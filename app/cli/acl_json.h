/* acl_json.h: a FIPA-ACL message as JSON. */
#ifndef WITS_APP_CLI_ACL_JSON_H
#define WITS_APP_CLI_ACL_JSON_H

#include "runtime/fipa/message.h"

/* Appends one line, which has every key: what is absent is null, [] or {}. */
void acl_json_write(const fipa_message *message, text *out);

#endif
