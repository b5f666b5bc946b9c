# None of these needs a JDK or the core. They run for milliseconds, so optimising them would only lengthen the build.
parts = {}
foreach name : ['read_class', 'select_method', 'verify_class']
  parts += {name: executable(name, name + '.cpp', dependencies: polyjvm_dep, override_options: ['optimization=0'])}
endforeach
