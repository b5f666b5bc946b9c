# Meson's cmake module would make CMake a requirement.
package_dir = get_option('datadir') / 'cmake' / 'polyjvm'
to_prefix = ''
foreach unused : package_dir.split('/')
  to_prefix = to_prefix / '..'
endforeach

foreach name : ['polyjvm-config.cmake', 'polyjvm-config-version.cmake']
  configure_file(input: name + '.in', output: name, install_dir: package_dir,
    configuration: {'to_headers': to_prefix / get_option('includedir'), 'version': meson.project_version()})
endforeach
install_data('polyjvm-target.cmake', install_dir: package_dir)
