foreach topic : ['options', 'errors', 'process', 'reports', 'trace', 'profile', 'lessons']
  test(topic, find_program('python3'), args: ['-B', '-m', 'unittest', f'test_@topic@'],
    workdir: meson.current_source_dir(),
    env: {'LAUNCHER': launcher.full_path()}, depends: launcher, timeout: 1800, suite: 'launcher')
endforeach

test('measuring', find_program('python3'), args: ['-B', '-m', 'unittest', 'test_measuring'],
  workdir: meson.current_source_dir(),
  env: {'LAUNCHER': launcher.full_path(), 'REPLAY': replay.full_path()},
  depends: [launcher, replay], timeout: 1800, suite: 'launcher')
