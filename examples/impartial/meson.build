foreach name : ['chomp', 'cram', 'graph', 'grundys-game', 'nim', 'octal', 'subtraction',
                'take-and-break', 'wythoff']
  plugins += {name: files(name + '.c')}
endforeach
