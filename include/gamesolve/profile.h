/**
 * @file profile.h
 * @brief Where a solver's time went, and which hook would help most.
 *
 * Make the solver with #GS_OPTION_PROFILE. It then works on one thread and counts the calls of each
 * hook, while another thread notes a few thousand times a second what the first is doing. The
 * figures add up over all the solver's calls.
 */
#ifndef GAMESOLVE_PROFILE_H
#define GAMESOLVE_PROFILE_H

#include <gamesolve/solver.h>

GS_BEGIN_DECLS

/** @brief A profile as a whole. Set `struct_size` before passing one to be filled. */
typedef struct GsProfile {
    uint32_t struct_size;   /**< `sizeof(GsProfile)`. */
    uint32_t reserved;      /**< Always 0. */
    double seconds;         /**< Wall time of all the calls. */
    uint64_t samples;       /**< How often the solver was looked at. Shares need a few hundred. */
    uint64_t cutoffs;       /**< Positions in which a move answered the search's question. */
    uint64_t first_cutoffs; /**< Those of them in which it was the first move tried. */
    /** The hook that is most worth adding or, if the game has it, making faster; or NULL. */
    const char *hook;
    const char *advice; /**< What to do about it and why, as constant sentences; or NULL. */
} GsProfile;

/** @brief One thing that took time. Set `struct_size` before passing one to be filled. */
typedef struct GsProfilePart {
    uint32_t struct_size; /**< `sizeof(GsProfilePart)`. */
    uint32_t reserved;    /**< Always 0. */
    /** A hook's name, "table" for the search's table, or "solver" for all else. A constant. */
    const char *name;
    uint64_t calls; /**< Of the hook, or uses of the table; 0 for the solver. */
    double share;   /**< Of the samples, from 0 to 1. */
} GsProfilePart;

/**
 * @brief The profile of all that a solver has done.
 * @param solver       The solver.
 * @param[out] profile Receives it.
 * @return false, with nothing written, if the solver was made without #GS_OPTION_PROFILE.
 * @since 0.2
 */
GS_API bool gs_solver_profile(const GsSolver *solver, GsProfile *profile);

/**
 * @brief One of the parts of that profile, the longest first. Those never used are left out.
 * @param solver    The solver.
 * @param index     From 0.
 * @param[out] part Receives it.
 * @return false after the last, or if there is no profile.
 * @since 0.2
 */
GS_API bool gs_solver_profile_part(const GsSolver *solver, uint32_t index, GsProfilePart *part);

GS_END_DECLS

#endif
