fields_source = files('fields.c')  # needs only libc, and is in the kit too
text_sources = fields_source + files('json.c', 'svg.c', 'template.c', 'writer.c')
