# Built only for `meson test --benchmark --suite embedding`.
benchmark('lifetimes',
  executable('lifetimes', 'lifetimes.cpp', dependencies: polyjvm_core_dep, build_by_default: false),
  timeout: 1200, suite: 'embedding')

fs = import('fs')
javac = find_program('javac', required: false)
jdk = ''
if javac.found()
  jdk = fs.parent(fs.parent(run_command('realpath', javac.full_path(), check: true).stdout().strip()))
endif
if not javac.found() or not fs.exists(jdk / 'include/jni.h')
  subdir_done()
endif

calls = custom_target(input: 'Calls.java', output: 'classes', command: [javac, '--release', '17', '-d', '@OUTPUT@', '@INPUT@'])
on_polyjvm = executable('on_polyjvm', 'on_polyjvm.cpp', dependencies: polyjvm_core_dep, build_by_default: false)
on_hotspot = executable('on_hotspot', 'on_hotspot.cpp',
  include_directories: include_directories(jdk / 'include', jdk / 'include/linux', is_system: true),
  link_args: jdk / 'lib/server/libjvm.so',
  build_rpath: jdk / 'lib/server',
  build_by_default: false,
)
benchmark('beside JNI', find_program('beside_jni.py'), args: [on_polyjvm, on_hotspot, calls],
  env: {'JAVA_HOME': jdk}, timeout: 600, suite: 'embedding')
