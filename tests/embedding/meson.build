javac = find_program('javac', required: get_option('tests'))
if catch2.found() and javac.found()
  guest = custom_target(input: 'Guest.java', output: 'classes',
    command: [javac, '--release', '17', '-d', '@OUTPUT@', '@INPUT@'])
  embedding = executable('embedding', 'embedding.cpp', dependencies: [polyjvm_core_dep, catch_main],
    override_options: ['optimization=0'],
  )
  test('embedding', embedding, env: {'GUEST_CLASSES': guest.full_path()}, depends: guest, timeout: 600, suite: 'embedding')
endif
