// The core is reached through a few functions marked POLYJVM_CORE. They are inline unless the program compiles the core
// once, in translation units of its own, and defines POLYJVM_SEPARATE_CORE everywhere.
#pragma once

#ifdef POLYJVM_SEPARATE_CORE
#define POLYJVM_CORE
#else
#define POLYJVM_CORE inline
#endif
