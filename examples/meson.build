has_launcher = has_core and fs.exists('launcher/main.cpp')
if has_launcher
  # One library for each dispatch policy, so that they compile in parallel.
  engine_bits = [1, 2, 4, 8, 16, 32]
  engine_mask = 0
  engines = []
  foreach engine : get_option('engines')
    engine_mask += engine_bits[engine.to_int()]
    engines += static_library('engine' + engine, 'launcher/engine.cpp',
      cpp_args: f'-DPOLYJVM_ENGINE=@engine@',
      dependencies: separate_core,
    )
  endforeach

  launcher = executable('polyjvm', 'launcher/main.cpp',
    cpp_args: f'-DPOLYJVM_ENGINES=@engine_mask@',
    link_with: engines,
    dependencies: polyjvm_core_dep,
    install: true,
  )
endif

# The one example that is built from the headers alone.
if has_core
  minimal = executable('minimal', 'minimal.cpp', dependencies: polyjvm_dep)
endif
if has_core and fs.exists('custom_policy.cpp')
  custom_policy = executable('custom_policy', 'custom_policy.cpp', dependencies: polyjvm_core_dep)
endif
if has_core and fs.exists('embed_call.cpp')
  executable('embed_call', 'embed_call.cpp', dependencies: polyjvm_core_dep)
endif
