# Programs that know particular games. They reach them as plug-ins, through the public interface.
studies_include = include_directories('.')
subdir('dudeney')
