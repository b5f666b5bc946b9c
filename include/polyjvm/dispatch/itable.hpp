#pragma once

#include <atomic>
#include <vector>

#include "polyjvm/dispatch/vtable.hpp"

namespace polyjvm::dispatch {

/// `vtable`, plus a table for each interface of a class, in which a method has the position that it has in the
/// interface. `invokeinterface` scans the receiver's interfaces for the right table.
struct itable : vtable {
  struct interface_table {
    const java_class* interface;
    std::atomic<const method*>* targets;
  };

  struct class_data : vtable::class_data {
    std::vector<interface_table> interfaces;
    /// An entry is filled at its first call: a program calls few of the interface methods that its classes have.
    std::vector<std::atomic<const method*>> interface_targets;
  };

  struct site_data : vtable::site_data {
    class_id declaring_interface;  // none for a method of Object
  };

  static void link(const java_class& type, class_data& table, const class_data* super) {
    vtable::link(type, table, super);
    if (!can_have_instances(type)) return;
    std::size_t size = 0;
    for (const java_class* each : type.all_interfaces) size += each->methods.size();
    table.interface_targets = std::vector<std::atomic<const method*>>(size);
    size = 0;
    for (const java_class* each : type.all_interfaces) {
      table.interfaces.push_back({each, table.interface_targets.data() + size});
      size += each->methods.size();
    }
  }

  static void prepare(site_data& data, const call& site, const class_data& referenced) {
    const java_class& owner = *site.resolved->owner;
    if (site.referenced->is_interface() && owner.is_interface()) {
      data.declaring_interface = owner.id();
      data.slot = owner.methods.position_of(*site.resolved);
    } else {
      vtable::prepare(data, site, referenced);
    }
  }

  template <class Call>
  static const method* select(const java_class& receiver, class_data& table, site_data& data, const Call& site) {
    if constexpr (!Call::is_interface) return load_slot(table, data, site);
    if (data.declaring_interface == class_id::none) return if_callable(load_slot(table, data, site), receiver, site);
    // The instruction may name a subinterface of the one that declares the method.
    const class_id referenced = site.referenced->id();
    if (referenced != data.declaring_interface && !lists_supertype(receiver, referenced)) return nullptr;
    for (const interface_table& each : table.interfaces) {
      report(site, search_step, [&] { return concat({"itable of ", each.interface->external_name()}); });
      if (each.interface->id() != data.declaring_interface) continue;
      report(site, table_load, [&] { return concat({"itable slot ", data.slot}); });
      const method* target = each.targets[data.slot].load(std::memory_order_relaxed);
      return target != nullptr ? target : fill(each.targets[data.slot], receiver, site);
    }
    return nullptr;
  }

  static void list_tables(const java_class& type, const class_data& table, table_listings& tables) {
    vtable::list_tables(type, table, tables);
    for (const interface_table& each : table.interfaces) {
      auto& entries =
          tables.emplace_back(table_listing{concat({"itable of ", each.interface->external_name()})}).entries;
      for (const method& declared : each.interface->methods) {
        if (!declared.is_virtual()) continue;
        const std::size_t slot = each.interface->methods.position_of(declared);
        entries.push_back({slot, &declared, target_of(type, {&declared, each.interface})});
      }
    }
  }

  static std::size_t table_bytes(const class_data& table) {
    return vtable::table_bytes(table) + bytes_of(table.interfaces) + bytes_of(table.interface_targets);
  }

 private:
  [[gnu::noinline, gnu::cold]] static const method* fill(std::atomic<const method*>& entry, const java_class& receiver,
                                                         const call& site) {
    const method* target = target_of(receiver, site);
    entry.store(target, std::memory_order_relaxed);
    return target;
  }
};

}  // namespace polyjvm::dispatch
