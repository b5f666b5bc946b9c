include_root = meson.project_source_root() / 'include'
compiler = [cpp.cmd_array(), '-std=c++20', '-Wall', '-Wextra', '-Werror', '-DPOLYJVM_SHOW_WARNINGS']

test('layers', find_program('layers.py'), args: include_root, suite: 'structure')
test('every header compiles alone', find_program('headers_alone.py'),
  args: [include_root, meson.current_build_dir() / 'headers', compiler],
  is_parallel: false, timeout: 1800, suite: 'structure')
test('two translation units link', find_program('link_twice.py'),
  args: [include_root, compiler], timeout: 600, suite: 'structure')

# In other builds g++ makes no tail calls, and loop::tail_call uses a trampoline instead.
if get_option('optimization') in ['2', '3', 's'] and get_option('b_sanitize') in ['none', 'undefined']
  test('tail calls are jumps', find_program('tail_calls.py'), args: launcher, timeout: 300, suite: 'structure')
endif
