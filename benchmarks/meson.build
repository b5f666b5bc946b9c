google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if google_benchmark.found()
  benchmark('dispatch',
    executable('dispatch', 'micro/dispatch.cpp', dependencies: [polyjvm_core_dep, google_benchmark]),
    timeout: 600,
  )
endif

subdir('embedding')
