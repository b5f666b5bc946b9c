# Each way compiles the whole VM, so the others are left to scripts/packaging.
test('subproject', find_program('../../scripts/packaging'), args: ['subproject', 'macros', 'jlink'],
  env: {'CXX': ' '.join(cpp.cmd_array())}, timeout: 900, suite: 'structure')
