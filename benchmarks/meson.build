google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if google_benchmark.found() and has_core and fs.exists('micro/dispatch.cpp')
  benchmark('dispatch',
    executable('dispatch', 'micro/dispatch.cpp', dependencies: [polyjvm_core_dep, google_benchmark]),
    timeout: 600,
  )
endif
