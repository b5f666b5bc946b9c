// The runtime, the translator and the class library's natives, but for those in natives.cpp.
#include <polyjvm/core.hpp>
