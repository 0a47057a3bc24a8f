/* Built once for each kind of unusual plug-in file. */
#include "support/heap.h"

#if defined(PLUGIN_NEWER)
GS_API const GsGame *gs_plugin_v2(uint32_t index);
const GsGame *gs_plugin_v2(uint32_t index)
{
    return NULL;
}
#elif defined(PLUGIN_FEATURED)
static const GsGame featured = {HEAP_GAME("featured"), .features = 4};
GS_PLUGIN(&featured)
#elif defined(PLUGIN_PAIR)
static const GsGame left = {HEAP_GAME("left")};
static const GsGame right = {HEAP_GAME("right")};
GS_PLUGIN(&left, &right)
#endif
