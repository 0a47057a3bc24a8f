library_sources += files('buffer.c', 'data.c', 'page.c')
library_sources += resources.process('web/page.html', 'web/game.html', 'web/game.css',
                                     'web/data.js', 'web/board.js', 'web/chart.js', 'web/game.js')
