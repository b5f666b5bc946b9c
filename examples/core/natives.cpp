// The natives for files, processes, sockets and zip.
#include <polyjvm/jdk/system_natives.hpp>
