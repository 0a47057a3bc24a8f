/* Filling in a template's marks. */
#include "base/text/template.h"

void gs_template_fill(GsTextWriter *out, const char *template, const GsTemplateMark *marks,
                      void *data)
{
    for (const char *open; (open = strstr(template, "{{"));) {
        char name[32] = "";
        char argument[128] = "";
        (void)sscanf(open, "{{%31[^ }]%*[ ]%127[^}]", name, argument);
        const GsTemplateMark *mark = marks;
        while (mark->name && strcmp(mark->name, name) != 0) {
            mark++;
        }
        const char *close = mark->name ? strstr(open, "}}") : NULL;
        gs_write_bytes(out, template, open - template + !close);
        template = close ? close + 2 : open + 1;
        if (close && mark->write) {
            mark->write(out, argument, data);
        } else if (close) {
            (mark->text ? gs_write_xml : gs_write)(out, mark->text ? mark->text : mark->raw);
        }
    }
    gs_write(out, template);
}
