/* orders.h: the notes by which a visitor has brains moved. */
#ifndef WITS_RUNTIME_PLATFORM_ORDERS_H
#define WITS_RUNTIME_PLATFORM_ORDERS_H

/* (locate :npc NAME) is answered at once, with the :node that has the brain if any has. */
#define LOCATE_TOPIC "locate"

/* (move :npc NAME :to NODE), or with neither, to move every brain to other nodes. It is answered
 * when all have arrived, with how many have :moved and how many have :stayed, and the :reason. */
#define MOVE_TOPIC "move"

#endif
