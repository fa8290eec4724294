#pragma once

#include <string_view>

#include "model/collections.hpp"

namespace ringbound::python {

// How the label of an open collection begins.
inline constexpr std::string_view open_collection_mark = "some of ";

// As CollectionEditor::edit_collections. _collection.py reads and writes the same shapes.
void edit_collections_in(Object& value, const CollectionEditor::Edit& edit);

}  // namespace ringbound::python
