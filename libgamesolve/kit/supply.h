/* For the kit's setup functions. */
#ifndef GS_KIT_SUPPLY_H
#define GS_KIT_SUPPLY_H

/* Gives a game the kit's version of a hook, unless it has its own. */
#define GS_SUPPLY(game, hook, function) ((game)->hook = (game)->hook ? (game)->hook : (function))

#endif
