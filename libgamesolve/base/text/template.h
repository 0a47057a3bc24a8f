/* Filling in the {{marks}} of a template that is compiled into the program. */
#ifndef GS_TEXT_TEMPLATE_H
#define GS_TEXT_TEMPLATE_H

#include "base/text/writer.h"

/* What {{name}} stands for: one of `text`, `raw` and `write`. A list of marks ends with {0}. */
typedef struct GsTemplateMark {
    const char *name;
    const char *text; /* a user's text, which is escaped for HTML */
    const char *raw;  /* copied as it is */
    /* Writes the value. For {{name a b}}, `argument` is "a b"; else it is "". */
    void (*write)(GsTextWriter *out, const char *argument, void *data);
} GsTemplateMark;

/* Values are not searched for marks, and braces that name no mark are copied. */
void gs_template_fill(GsTextWriter *out, const char *template, const GsTemplateMark *marks,
                      void *data);

#endif
