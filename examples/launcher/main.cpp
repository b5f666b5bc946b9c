// `java` with a choice of policies. Bit N of POLYJVM_ENGINES says that engine.cpp was compiled for policy number N.
#include "engines.hpp"

int main(int argc, char** argv) { return polyjvm::launch(argc, argv, built_in::engines<POLYJVM_ENGINES>()); }
