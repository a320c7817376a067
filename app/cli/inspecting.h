/* inspecting.h: --inspect, and `wits replay`. */
#ifndef WITS_APP_CLI_INSPECTING_H
#define WITS_APP_CLI_INSPECTING_H

#include "app/cli/attachments.h"

extern const attachment inspector_attachment;

/* Reads WITS_INSPECT_TOKEN, which gives NULL if it is not set. False after telling the user why. */
bool inspector_token(console *user, arena *store, const char **token);

#endif
