project('consumer', 'cpp', default_options: ['cpp_std=c++20', 'warning_level=3', 'werror=true', 'debug=false'])

executable('app', 'app.cpp', 'calls.cpp', 'main.cpp', dependencies: dependency('polyjvm', fallback: 'polyjvm'))
