test('misuse', find_program('check.py'),
  args: [cpp.cmd_array(), '-std=c++20', '-DPOLYJVM_SEPARATE_CORE', '-I', meson.project_source_root() / 'include'],
  timeout: 600, suite: 'structure')
