/* A clean end for a process whose libraries abort when the system refuses them memory. */
#ifndef CLI_SHORTAGE_H
#define CLI_SHORTAGE_H

/* From now on, such an abort gives a message and the exit status of a limit. */
void cli_shortage_watch(void);

#endif
