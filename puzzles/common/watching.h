/* For the example libraries: the limits, progress and cancelling that GsOptions asks for. */
#ifndef EXAMPLES_COMMON_WATCHING_H
#define EXAMPLES_COMMON_WATCHING_H

#include <gamesolve/options.h>

#include <inttypes.h>
#include <stdio.h>

/* Reports `progress` if it is long enough since `*last_report`, and tests every limit but memory.
 * Fills `error`, which may be NULL, if the work must stop. */
static inline GsStatus watching_look(const GsOptions *options, const GsProgress *progress,
                                     uint64_t nodes, double *last_report, GsError *error)
{
    const double seconds_between_reports = 0.1;
    bool going = !gs_cancel_requested(options->cancel);
    if (going && options->progress && progress->seconds >= *last_report + seconds_between_reports) {
        *last_report = progress->seconds;
        going = options->progress(progress, options->progress_data);
    }
    bool late = options->max_seconds > 0 && progress->seconds >= options->max_seconds;
    if (going && !late && !(options->max_nodes && nodes > options->max_nodes)) {
        return GS_OK;
    }
    GsError unwanted;
    error = error ? error : &unwanted;
    error->status = going ? GS_ERROR_LIMIT : GS_ERROR_CANCELLED;
    if (!going) {
        (void)snprintf(error->message, sizeof error->message, "cancelled");
    } else if (late) {
        (void)snprintf(error->message, sizeof error->message, "out of time: the limit is %g s",
                       options->max_seconds);
    } else {
        (void)snprintf(error->message, sizeof error->message,
                       "stopped at the limit of %" PRIu64 " nodes", options->max_nodes);
    }
    return error->status;
}

#endif
