// The same crossings through JNI, with every method looked up once and the check for an exception that JNI requires.
#include <jni.h>

#include <array>

#include "crossings.hpp"

namespace {

jint native_add(JNIEnv* /*environment*/, jclass /*type*/, jint a, jint b) { return a + b; }

class embedded {
 public:
  embedded(const char* classes, char* option) {
    std::string class_path = std::string{"-Djava.class.path="} + classes;
    std::array<JavaVMOption, 2> options{{{class_path.data(), nullptr}, {option, nullptr}}};
    JavaVMInitArgs settings{JNI_VERSION_10, option != nullptr ? 2 : 1, options.data(), JNI_FALSE};
    JavaVM* vm = nullptr;
    if (JNI_CreateJavaVM(&vm, reinterpret_cast<void**>(&jni_), &settings) != JNI_OK)
      throw std::runtime_error{"HotSpot did not start"};
    calls_ = checked(jni_->FindClass("Calls"));
    add_ = checked(jni_->GetStaticMethodID(calls_, "add", "(II)I"));
    length_ = checked(jni_->GetStaticMethodID(calls_, "length", "(Ljava/lang/String;)I"));
    call_native_ = checked(jni_->GetStaticMethodID(calls_, "callNative", "(I)I"));
    std::string name = "nativeAdd";
    std::string descriptor = "(II)I";
    const JNINativeMethod native{name.data(), descriptor.data(), reinterpret_cast<void*>(native_add)};
    checked(jni_->RegisterNatives(calls_, &native, 1));
  }

  int add(int a, int b) const { return checked(jni_->CallStaticIntMethod(calls_, add_, a, b)); }
  int call_native(int times) const { return checked(jni_->CallStaticIntMethod(calls_, call_native_, times)); }
  int call_leaf(int times) const { return call_native(times); }  // JNI has only one kind

  int length(const std::string& text) const {
    jstring string = jni_->NewStringUTF(text.c_str());
    const int result = checked(jni_->CallStaticIntMethod(calls_, length_, string));
    jni_->DeleteLocalRef(string);
    return result;
  }

 private:
  template <class T>
  T checked(T result) const {
    if (jni_->ExceptionCheck() == JNI_TRUE) throw std::runtime_error{"a Java exception was thrown"};
    return result;
  }

  JNIEnv* jni_ = nullptr;
  jclass calls_ = nullptr;
  jmethodID add_ = nullptr;
  jmethodID length_ = nullptr;
  jmethodID call_native_ = nullptr;
};

}  // namespace

int main(int argc, char** argv) { return time_crossings<embedded>(argc, argv); }
