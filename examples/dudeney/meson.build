foreach name : ['cigars', 'dice', 'matches', 'pebbles', 'puss', 'rooks', 'war']
  plugins += {name: files(name + '.c')}
endforeach
