if catch2.found() and javac.found()
  tenant = custom_target(input: 'Tenant.java', output: 'classes',
    command: [javac, '--release', '17', '-d', '@OUTPUT@', '@INPUT@'])
  natives = executable('natives', 'guest.cpp', 'unbound.cpp', dependencies: [polyjvm_core_dep, catch_main],
    override_options: ['optimization=0'],
  )
  test('natives', natives, env: {'TENANT_CLASSES': tenant.full_path(), 'NATIVE_LISTS': meson.current_source_dir()},
    depends: tenant, timeout: 600, suite: 'embedding')
endif
