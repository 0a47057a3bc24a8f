library_sources += files('compose.c', 'confirm.c', 'open.c', 'playbook.c', 'save.c')
