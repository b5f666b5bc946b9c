# Optimising their copies of the interpreter's loop would take far longer than these run.
tour = executable('tour', 'tour.cpp', dependencies: polyjvm_core_dep, override_options: ['optimization=0'])
sql_host = executable('sql_host', 'sql_host.cpp', dependencies: polyjvm_core_dep, override_options: ['optimization=0'])
