// The command line.
#include <polyjvm/launcher/run.hpp>
