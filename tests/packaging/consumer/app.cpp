// The part of every consumer that holds the VM.
#include <polyjvm/polyjvm.hpp>

int check_calls(const polyjvm::any_vm& vm);

extern "C" [[gnu::visibility("default")]] int run_java() {
  static const polyjvm::vm<> vm;  // destroyed after the main thread has left it
  return check_calls(vm);
}
