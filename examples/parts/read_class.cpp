// The class-file reader on its own: lists the methods of a class, with the size of each.
// Usage: read_class FILE.class
#include <cstdio>
#include <polyjvm/classfile/attributes.hpp>
#include <polyjvm/support/mapping.hpp>
#include <polyjvm/verify/format.hpp>

namespace pj = polyjvm;

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument{"usage: read_class FILE.class"};
  const auto bytes = pj::mapping::of_file(argv[1]);
  const pj::classfile::class_file file = pj::classfile::parse(bytes.bytes());
  pj::verify::check_format(file);  // from here on, names and descriptors are well formed

  for (const pj::classfile::member& method : file.methods) {
    const auto code = method.attributes.find(file.pool, "Code");
    const std::string name = pj::classfile::describe_method(file.name(), file.pool.utf8(method.name_index),
                                                            file.pool.utf8(method.descriptor_index));
    std::printf("%s has %zu bytes of code\n", name.c_str(),
                code ? pj::classfile::code_attribute{*code}.bytecode.size() : 0);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
