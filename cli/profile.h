/* A solver's profile, for people or as JSON. Both do nothing for a solver that keeps none. */
#ifndef CLI_PROFILE_H
#define CLI_PROFILE_H

#include "support/all.h"

void profile_print(Cli *cli, const GsSolver *solver);

/* Adds the member "profile". */
void profile_add_json(GsJson *json, const GsSolver *solver);

#endif
