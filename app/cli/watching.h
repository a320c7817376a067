/* watching.h: --watch, which reloads rule files into the living NPCs as they are saved. */
#ifndef WITS_APP_CLI_WATCHING_H
#define WITS_APP_CLI_WATCHING_H

#include "app/cli/attachments.h"

extern const attachment watch_attachment;

#endif
