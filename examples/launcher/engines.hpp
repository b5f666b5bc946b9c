#pragma once

#include <polyjvm/launcher/named_engine.hpp>
#include <vector>

/// Adds the dispatch policy of this number under each loop. Each has its own compilation of engine.cpp.
template <int Number>
void add_engines(std::vector<polyjvm::named_engine>& engines);
