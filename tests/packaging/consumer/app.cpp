// The part of every consumer that holds the VM.
#include <polyjvm/polyjvm.hpp>

int check_calls(const polyjvm::any_vm& vm);

extern "C" [[gnu::visibility("default")]] int run_java() {
  const polyjvm::vm<> vm;
  return check_calls(vm);
}
