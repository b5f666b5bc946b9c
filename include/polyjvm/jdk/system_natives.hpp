// The natives through which the class library reaches the operating system.
#pragma once

#include "polyjvm/jdk/io/console.hpp"
#include "polyjvm/jdk/io/file_system.hpp"
#include "polyjvm/jdk/io/streams.hpp"
#include "polyjvm/jdk/nio/file_channel.hpp"
#include "polyjvm/jdk/nio/file_stores.hpp"
#include "polyjvm/jdk/nio/file_system.hpp"
#include "polyjvm/jdk/nio/mapped_memory.hpp"
#include "polyjvm/jdk/nio/watch_service.hpp"
#include "polyjvm/jdk/zip/checksums.hpp"
#include "polyjvm/jdk/zip/compression.hpp"
#include "polyjvm/support/linkage.hpp"

namespace polyjvm::jdk {

POLYJVM_CORE void bind_system_natives(native_table& natives) {
  io::bind_streams(natives);
  io::bind_file_system(natives);
  io::bind_console(natives);

  nio::bind_file_system(natives);
  nio::bind_file_stores(natives);
  nio::bind_watch_service(natives);
  nio::bind_channel_io(natives);
  nio::bind_file_channel(natives);
  nio::bind_mapped_memory(natives);

  zip::bind_checksums(natives);
  zip::bind_compression(natives);
}

}  // namespace polyjvm::jdk
