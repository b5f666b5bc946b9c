// The class-file writer and the verifier on their own: makes a sound class and a broken one, and verifies both.
#include <cstdio>
#include <polyjvm/classfile/writer.hpp>
#include <polyjvm/verify/format.hpp>
#include <polyjvm/verify/verifier.hpp>

namespace pj = polyjvm;

namespace {

/// A world of two classes. A tool would read the facts from the class files on its path.
class small_world final : public pj::verify::hierarchy {
 public:
  pj::verify::class_handle verified_class() override { return &demo_; }

  pj::verify::class_handle load(std::string_view name) override {
    if (name != object_.name && name != demo_.name) pj::throw_java(pj::errors::no_class_definition, {name});
    return name == object_.name ? &object_ : &demo_;
  }

  pj::verify::class_facts facts_of(pj::verify::class_handle type) override {
    return *static_cast<const pj::verify::class_facts*>(type);
  }

  bool is_protected_in_other_package(pj::verify::class_handle /*superclass*/,
                                     pj::classfile::signature member) override {
    return member.name == "clone" || member.name == "finalize";
  }

 private:
  pj::verify::class_facts object_{.name = "java/lang/Object"};
  pj::verify::class_facts demo_{.name = "Demo", .superclass = &object_};
};

/// Whether a static method that returns its first parameter as an int may have this descriptor.
bool verifies(std::string_view descriptor) {
  pj::classfile::class_writer writer{pj::access::public_, "Demo", "java/lang/Object"};
  pj::classfile::code_writer code{writer.pool, 1, 1};
  writer.add_method(pj::access::static_, "same", descriptor, {code.load('I', 0).return_('I').finish()});
  const std::vector<std::uint8_t> bytes = writer.finish();
  try {
    const pj::classfile::class_file file = pj::classfile::parse(bytes);
    small_world world;
    pj::verify::check_format(file);
    pj::verify::verify_class(file, world);
    return true;
  } catch (const pj::java_error& error) {
    std::puts(pj::concat({error.type(), ": ", error.what()}).c_str());
    return false;
  }
}

}  // namespace

int main() { return verifies("(I)I") && !verifies("(F)I") ? 0 : 1; }
