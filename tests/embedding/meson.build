javac = find_program('javac', required: get_option('tests'))
if catch2.found() and javac.found()
  guest = custom_target(input: ['Guest.java', 'Natives.java', 'Values.java'], output: 'classes',
    command: [javac, '--release', '17', '-encoding', 'UTF-8', '-d', '@OUTPUT@', '@INPUT@'])
  embedding = executable('embedding', 'callbacks.cpp', 'embedding.cpp', 'values.cpp',
    dependencies: [polyjvm_core_dep, catch_main],
    override_options: ['optimization=0'],
  )
  test('embedding', embedding, env: {'GUEST_CLASSES': guest.full_path()}, depends: guest, timeout: 600, suite: 'embedding')
endif

check_example = find_program('examples.py')
test('snippets of embedding', check_example, args: 'snippets', suite: 'examples')
test('select_method', parts['select_method'], suite: 'examples')
test('verify_class', parts['verify_class'], suite: 'examples')
if javac.found()
  hosted = custom_target(input: ['../../examples/embedding/Sensors.java', '../../examples/embedding/Shop.java'],
    output: 'hosted', command: [javac, '--release', '17', '-d', '@OUTPUT@', '@INPUT@'])
  test('tour', tour, args: hosted, timeout: 300, suite: 'examples')
  test('sql_host', check_example, args: ['sql_host', sql_host, hosted], timeout: 300, suite: 'examples')
  test('read_class', parts['read_class'], args: hosted.full_path() / 'Sensors.class', depends: hosted, suite: 'examples')
endif
