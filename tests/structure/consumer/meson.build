# What a user writes, with polyjvm in subprojects/polyjvm.
project('consumer', 'cpp', default_options: ['cpp_std=c++20', 'warning_level=2', 'werror=true', 'debug=false'])

test('embed_call', executable('embed_call', 'embed_call.cpp', dependencies: dependency('polyjvm', fallback: 'polyjvm')))
