book_sources = [
  files('book.c', 'figures.c'),
  resources.process('frame.html', 'book.css', 'index.html', '392.html', '393.html', '394.html',
                    '395.html', '396.html', '397.html', '398.html'),
]
