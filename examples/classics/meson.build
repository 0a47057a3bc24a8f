foreach name : ['breakthrough', 'domineering', 'fox-and-hounds', 'kalah', 'othello', 'tictactoe']
  plugins += {name: files(name + '.c')}
endforeach

subdir('connect4')
subdir('cube')
subdir('dots')
subdir('hanoi')
subdir('hex')
subdir('lucas')
subdir('mnk')
subdir('morris')
subdir('peg')
subdir('pig')
subdir('quixo')
subdir('reversal')
subdir('slide')
subdir('sliding')
