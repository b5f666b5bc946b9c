// All of polyjvm's public names.
#pragma once

// Whatever warnings a user's build asks for, they are about its own code. This covers all that is included below.
#ifndef POLYJVM_SHOW_WARNINGS
#pragma GCC system_header
#endif

#include "polyjvm/dispatch/devirtualize.hpp"
#include "polyjvm/dispatch/global_cache.hpp"
#include "polyjvm/dispatch/imt.hpp"
#include "polyjvm/dispatch/inline_cache.hpp"
#include "polyjvm/dispatch/itable.hpp"
#include "polyjvm/dispatch/linear_search.hpp"
#include "polyjvm/dispatch/polymorphic_cache.hpp"
#include "polyjvm/dispatch/row_displacement.hpp"
#include "polyjvm/dispatch/split.hpp"
#include "polyjvm/dispatch/vtable.hpp"
#include "polyjvm/dispatch/vtable_search.hpp"
#include "polyjvm/launch.hpp"
#include "polyjvm/loop/computed_goto.hpp"
#include "polyjvm/loop/switch_case.hpp"
#include "polyjvm/loop/tail_call.hpp"
#include "polyjvm/vm.hpp"

#ifndef POLYJVM_NO_TOOLS
#include "polyjvm/observe/profile.hpp"
#include "polyjvm/observe/trace.hpp"
#endif

// Only the loops above need these.
#undef POLYJVM_REPEAT
#undef POLYJVM_REPEAT_16
#undef POLYJVM_REPEAT_256
