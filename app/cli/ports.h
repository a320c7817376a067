/* ports.h: --zmq and --tcp, on which game engines connect. */
#ifndef WITS_APP_CLI_PORTS_H
#define WITS_APP_CLI_PORTS_H

#include "app/cli/attachments.h"

extern const attachment ports_attachment;

#endif
