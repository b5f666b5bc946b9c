# Defines polyjvm::polyjvm for the headers in polyjvm_INCLUDE_DIR.
if(TARGET polyjvm::polyjvm)
  return()
endif()

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)

add_library(polyjvm::polyjvm INTERFACE IMPORTED GLOBAL)
target_include_directories(polyjvm::polyjvm INTERFACE "${polyjvm_INCLUDE_DIR}" ${Boost_INCLUDE_DIRS})
target_compile_features(polyjvm::polyjvm INTERFACE cxx_std_20)
target_link_libraries(polyjvm::polyjvm INTERFACE Threads::Threads ZLIB::ZLIB ${CMAKE_DL_LIBS})
