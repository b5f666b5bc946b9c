google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if google_benchmark.found()
  microbenchmarks = executable('dispatch', 'micro/dispatch.cpp',
    cpp_args: f'-DPOLYJVM_ENGINES=@engine_mask@',
    link_with: engines,
    dependencies: [polyjvm_core_dep, google_benchmark],
  )
  benchmark('dispatch', microbenchmarks, args: '--benchmark_min_time=0.05', timeout: 1200)
  test('microbenchmarks', microbenchmarks,
    args: ['--benchmark_min_time=0', '--benchmark_filter=/(devirtualize|method_cache)/.*:4$'],
    timeout: 300, suite: 'examples')
endif

subdir('embedding')
