project('polyjvm', 'cpp',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: [
    'cpp_std=c++20', 'warning_level=2', 'optimization=2', 'debug=false', 'b_ndebug=true', 'b_staticpic=false',
  ],
)

cpp = meson.get_compiler('cpp')
if not meson.is_subproject()
  add_project_arguments('-DPOLYJVM_SHOW_WARNINGS', language: 'cpp')
endif

# range-v3 ships no pkg-config file, and finding it through CMake would make CMake a requirement.
cpp.has_header('range/v3/version.hpp', required: true)
boost = dependency('boost', version: '>=1.81', include_type: 'system')
linked = [dependency('zlib'), dependency('threads')]

polyjvm_dep = declare_dependency(include_directories: 'include', dependencies: [boost, linked])
meson.override_dependency('polyjvm', polyjvm_dep)

subdir('examples/core')

if meson.is_subproject()
  subdir_done()
endif

install_subdir('include/polyjvm', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  name: 'polyjvm',
  description: 'A header-only C++20 JVM, assembled from policies',
  libraries: linked,
  install_dir: get_option('datadir') / 'pkgconfig',
)
subdir('scripts/cmake')

subdir('examples')
if not get_option('tests').disabled()
  subdir('tests')
endif
subdir('benchmarks')
