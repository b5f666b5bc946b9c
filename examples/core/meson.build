# dependency('polyjvm-core') compiles the part of the VM that no policy affects once, so that a VM rebuilds in seconds.
separate_core = declare_dependency(compile_args: '-DPOLYJVM_SEPARATE_CORE', dependencies: polyjvm_dep)
core_library = static_library('polyjvm-core', 'runtime.cpp', 'natives.cpp', 'launcher.cpp',
  dependencies: separate_core,
  build_by_default: false,
)
polyjvm_core_dep = declare_dependency(link_with: core_library, dependencies: separate_core)
meson.override_dependency('polyjvm-core', polyjvm_core_dep)
