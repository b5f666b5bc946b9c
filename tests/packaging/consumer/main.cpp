extern "C" int run_java();

int main() { return run_java(); }
