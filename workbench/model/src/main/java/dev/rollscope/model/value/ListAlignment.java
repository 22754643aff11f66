package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;

/** How the elements of one list are paired with those of another peer's. */
@PluginApi
public sealed interface ListAlignment {
    ListAlignment BY_INDEX = new ByIndex();
    ListAlignment BY_ID = new ByKey("id");
    ListAlignment AS_SEQUENCE = new AsSequence();

    record ByIndex() implements ListAlignment {}

    /** By a field, where every element is an object with a distinct value for it; otherwise by index. */
    record ByKey(String field) implements ListAlignment {}

    /** By index from both ends, so that one inserted entry is one difference. */
    record AsSequence() implements ListAlignment {}
}
