#pragma once

#include "polyjvm/dispatch/policy.hpp"

namespace polyjvm::dispatch {

/// One policy for `invokevirtual` and another for `invokeinterface`. Both link every class, and each sees only the
/// sites of its instruction.
template <dispatch_policy Virtual, dispatch_policy Interface>
struct split : policy {
  /// A known receiver would take the call away from either policy, so both have to allow it.
  static constexpr bool binds_known_receivers = Virtual::binds_known_receivers && Interface::binds_known_receivers;

  struct class_data {
    typename Virtual::class_data for_virtual;
    typename Interface::class_data for_interface;
  };

  struct site_data {
    typename Virtual::site_data for_virtual;
    typename Interface::site_data for_interface;
  };

  void link(const java_class& type, class_data& table, const class_data* super) {
    virtual_.link(type, table.for_virtual, super != nullptr ? &super->for_virtual : nullptr);
    interface_.link(type, table.for_interface, super != nullptr ? &super->for_interface : nullptr);
  }

  void prepare(site_data& data, const call& site, const class_data& referenced) {
    if (site.referenced->is_interface()) return interface_.prepare(data.for_interface, site, referenced.for_interface);
    virtual_.prepare(data.for_virtual, site, referenced.for_virtual);
  }

  template <class Call>
  [[gnu::always_inline]] const method* select(const java_class& receiver, class_data& table, site_data& data,
                                              const Call& site) {
    if constexpr (Call::is_interface) {
      return interface_.select(receiver, table.for_interface, data.for_interface, site);
    } else {
      return virtual_.select(receiver, table.for_virtual, data.for_virtual, site);
    }
  }

  void forget(site_data& data, const call& site) {
    if (site.referenced->is_interface()) return interface_.forget(data.for_interface, site);
    virtual_.forget(data.for_virtual, site);
  }

  void unload(const java_class& type, class_data& table) {
    virtual_.unload(type, table.for_virtual);
    interface_.unload(type, table.for_interface);
  }

  prediction predict(const site_data& data, const call& site) {
    return site.referenced->is_interface() ? interface_.predict(data.for_interface, site)
                                           : virtual_.predict(data.for_virtual, site);
  }

  void list_tables(const java_class& type, const class_data& table, table_listings& tables) const {
    virtual_.list_tables(type, table.for_virtual, tables);
    interface_.list_tables(type, table.for_interface, tables);
  }

  std::size_t table_bytes(const class_data& table) const {
    return virtual_.table_bytes(table.for_virtual) + interface_.table_bytes(table.for_interface);
  }

  std::size_t shared_bytes() const { return virtual_.shared_bytes() + interface_.shared_bytes(); }

 private:
  Virtual virtual_;
  Interface interface_;
};

}  // namespace polyjvm::dispatch
