package dev.rollscope.model.value;

/** How the elements of one list are paired with those of another peer's. */
public sealed interface Alignment {
    Alignment BY_INDEX = new ByIndex();
    Alignment BY_ID = new ByKey("id");
    Alignment AS_SEQUENCE = new AsSequence();

    record ByIndex() implements Alignment {}

    /** By a field, where every element is an object with a distinct value for it; otherwise by index. */
    record ByKey(String field) implements Alignment {}

    /** By index from both ends, so that one inserted entry is one difference. */
    record AsSequence() implements Alignment {}
}
