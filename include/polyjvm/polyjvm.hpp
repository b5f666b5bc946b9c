// All of polyjvm's public names.
#pragma once

#include "polyjvm/dispatch/devirtualize.hpp"
#include "polyjvm/dispatch/inline_cache.hpp"
#include "polyjvm/dispatch/itable.hpp"
#include "polyjvm/dispatch/linear_search.hpp"
#include "polyjvm/dispatch/vtable.hpp"
#include "polyjvm/dispatch/vtable_search.hpp"
#include "polyjvm/launch.hpp"
#include "polyjvm/loop/computed_goto.hpp"
#include "polyjvm/loop/switch_case.hpp"
#include "polyjvm/loop/tail_call.hpp"
#include "polyjvm/vm.hpp"
