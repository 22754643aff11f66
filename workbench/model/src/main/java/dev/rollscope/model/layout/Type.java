package dev.rollscope.model.layout;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How some bytes of a snapshot are read. */
sealed interface Type {

    record Whole(int bytes, boolean signed, ByteOrder order) implements Type {}

    /** Seven bits a byte, lowest first. */
    record Varint(boolean zigzag) implements Type {}

    record Floating(int bytes, ByteOrder order) implements Type {}

    record Bool() implements Type {}

    record Text(Count length) implements Type {}

    record Raw(Count length) implements Type {}

    record Repeated(Type element, Count count, Alignment alignment) implements Type {}

    record Fields(List<Member> members) implements Type {}

    /** One of the layout's {@code types}, looked up when it is read, so that a type may hold itself. */
    record Named(String name) implements Type {}

    /** An integer that is shown as something else. */
    record Shown(Type integer, Meaning meaning) implements Type {}

    sealed interface Count {}

    record Fixed(int count) implements Count {}

    record Prefixed(Type integer) implements Count {}

    record FromField(AttributePath field) implements Count {}

    /** As many as there are bytes for. */
    record ToEnd() implements Count {}

    sealed interface Member {}

    /**
     * A named value.
     *
     * @param condition an earlier field that must be true or not zero for this one to be there
     * @param optional whether a byte before it says so
     */
    record Field(String name, Type type, @Nullable AttributePath condition, boolean optional) implements Member {}

    record Padding(int bytes) implements Member {}

    /** Padding up to the next multiple, counted from the start of the snapshot. */
    record Align(int multiple) implements Member {}

    /** More fields, chosen by the value of an earlier one. The case {@code default} takes any other. */
    record Variant(AttributePath tag, Map<String, Type> cases) implements Member {}
}
