package dev.rollscope.model.layout;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type in a layout: how a run of snapshot bytes is decoded. */
sealed interface SnapshotFieldType {

    record FixedInt(int bytes, boolean signed, ByteOrder order) implements SnapshotFieldType {}

    /** Seven bits a byte, lowest first. */
    record Varint(boolean zigzag) implements SnapshotFieldType {}

    record Floating(int bytes, ByteOrder order) implements SnapshotFieldType {}

    record Bool() implements SnapshotFieldType {}

    record Text(Count length) implements SnapshotFieldType {}

    record Raw(Count length) implements SnapshotFieldType {}

    record Repeated(SnapshotFieldType element, Count count, ListAlignment alignment) implements SnapshotFieldType {}

    record Fields(List<Member> members) implements SnapshotFieldType {}

    /** One of the layout's {@code types}, looked up when it is read, so that a type may hold itself. */
    record Named(String name) implements SnapshotFieldType {}

    /** An integer that is shown as something else. */
    record Displayed(SnapshotFieldType integer, SnapshotIntegerFormatter display) implements SnapshotFieldType {}

    sealed interface Count {}

    record Fixed(int count) implements Count {}

    record Prefixed(SnapshotFieldType integer) implements Count {}

    record FromField(AttributePath field) implements Count {}

    /** As many as fit in the remaining bytes. */
    record ToEnd() implements Count {}

    sealed interface Member {}

    /**
     * A named value.
     *
     * @param condition an earlier field that must be true or not zero for this one to be there
     * @param optional whether a preceding byte says if the field is there
     */
    record Field(
            String name, SnapshotFieldType type, @Nullable AttributePath condition, boolean optional)
            implements Member {}

    record Padding(int bytes) implements Member {}

    /** Padding up to the next multiple, counted from the start of the snapshot. */
    record Align(int multiple) implements Member {}

    /** More fields, chosen by the value of an earlier one. The case {@code default} takes any other. */
    record Variant(AttributePath tag, Map<String, SnapshotFieldType> cases) implements Member {}
}
