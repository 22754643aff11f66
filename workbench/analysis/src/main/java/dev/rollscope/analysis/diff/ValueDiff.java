package dev.rollscope.analysis.diff;

import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Compares the two sides of an {@link PeerValuesAtPath}. Nothing else in Rollscope declares two values different. */
public final class ValueDiff {
    /** The most differences that are listed for one pair of values. */
    public static final int LISTED = 10_000;

    /** Which differences in logging are excused. */
    public interface Leniency {
        /** Whether two decimals that name one 32-bit float are equal. */
        default boolean floatSpellings() {
            return false;
        }

        /** Whether side 0 or 1 may lack this top-level key. */
        default boolean excusesMissing(String key, int side) {
            return false;
        }

        /** Whether two single values may differ, because of how they are logged. */
        default boolean excusesValues(Value a, Value b) {
            return false;
        }
    }

    public static final Leniency STRICT = new Leniency() {};

    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?[0-9]{1,9},[0-9]+(?:[eE][-+]?[0-9]{1,3})?");

    private final Leniency leniency;
    private final boolean singlePrecision;
    private final int limit;
    private final List<ValueMismatch> mismatches = new ArrayList<>();
    private boolean respelled;
    private boolean excused;

    public ValueDiff(Leniency leniency, boolean singlePrecision, int limit) {
        this.leniency = leniency;
        this.singlePrecision = singlePrecision;
        this.limit = limit;
    }

    public ValueDiff run(PeerValuesAtPath pair) {
        visit(pair);
        return this;
    }

    public List<ValueMismatch> mismatches() {
        return mismatches;
    }

    /** Whether two spellings of one float were taken as equal. */
    public boolean respelled() {
        return respelled;
    }

    /** Whether the sides are equal with nothing excused, so that either can stand in for the other. */
    public boolean interchangeable() {
        return mismatches.isEmpty() && !respelled && !excused;
    }

    private void visit(PeerValuesAtPath node) {
        Value a = node.sides().get(0);
        Value b = node.sides().get(1);
        // A key that one side marks as local may still differ between the other and a third.
        excused |= node.markedLocal() && (a instanceof Value.Null || b instanceof Value.Null);
        if (mismatches.size() >= limit || node.isLocal() || Objects.equals(a, b)) {
            return;
        }
        if (a == null || b == null) {
            missing(node, a == null ? 0 : 1);
        } else if (a instanceof BytesValue x && b instanceof BytesValue y) {
            bytes(node, x, y);
        } else if (a instanceof StructValue x
                && b instanceof StructValue y
                && x.keys().equals(y.keys())) {
            // The usual case, in which only the members that differ need a path.
            for (int at = 0; at < x.size() && mismatches.size() < limit; at++) {
                if (!x.value(at).equals(y.value(at))) {
                    visit(node.child(new PathStep.Key(x.key(at))));
                }
            }
        } else if (node.branches()) {
            children(node);
        } else if (!(a instanceof Value.Numeric x && b instanceof Value.Numeric y && equal(x, y))) {
            values(node, a, b);
        }
    }

    private void values(PeerValuesAtPath node, Value a, Value b) {
        if (spellsWithComma(a, b) || spellsWithComma(b, a) || leniency.excusesValues(a, b)) {
            excused = true;
        } else {
            mismatches.add(new ValueMismatch(node.path(), ValueMismatch.Kind.VALUE));
        }
    }

    /** On its own, {@code 1,5} may be a pair. Compared with 1.5, it is that number in another locale. */
    private static boolean spellsWithComma(Value text, Value number) {
        return text instanceof Value.Text(String printed)
                && number instanceof Value.Numeric numeric
                && DECIMAL_COMMA.matcher(printed).matches()
                && Double.parseDouble(printed.replace(',', '.')) == numeric.approximate();
    }

    private void children(PeerValuesAtPath node) {
        List<PeerValuesAtPath> children = node.unequalEntities();
        if (children == null) {
            children = node.children();
            if (!children.isEmpty() && children.getFirst().path().steps().getLast() instanceof PathStep.Entity) {
                order(node);
            }
        }
        children.forEach(this::visit);
    }

    private void missing(PeerValuesAtPath node, int side) {
        List<PathStep> steps = node.path().steps();
        // Leftover bytes after a snapshot layout are a real difference, and never excused.
        if (steps.size() == 1
                && !(node.sides().get(1 - side) instanceof BytesValue)
                && steps.getFirst() instanceof PathStep.Key(String key)
                && leniency.excusesMissing(key, side)) {
            excused = true;
        } else {
            mismatches.add(new ValueMismatch(node.path(), ValueMismatch.Kind.MISSING));
        }
    }

    /** Extra length is one difference, at the first offset that only one side has. */
    private void bytes(PeerValuesAtPath node, BytesValue a, BytesValue b) {
        if (a.start() != b.start()) {
            visit(node.child(new PathStep.Index(Math.min(a.start(), b.start()))));
        }
        int common = Math.min(a.end(), b.end());
        for (int offset = Math.max(a.start(), b.start()); offset <= common && mismatches.size() < limit; offset++) {
            if (offset == common || a.at(offset) != b.at(offset)) {
                visit(node.child(new PathStep.Index(offset)));
            }
        }
    }

    private void order(PeerValuesAtPath node) {
        List<String> a = new ArrayList<>(node.entityOrder(0));
        List<String> b = new ArrayList<>(node.entityOrder(1));
        a.retainAll(new HashSet<>(b));
        b.retainAll(new HashSet<>(a));
        if (!a.equals(b)) {
            mismatches.add(new ValueMismatch(node.path(), ValueMismatch.Kind.ORDER));
        }
    }

    private boolean equal(Value.Numeric a, Value.Numeric b) {
        if (NumberComparison.same(a, b)) {
            return true;
        }
        boolean oneFloat = (singlePrecision || leniency.floatSpellings())
                && NumberComparison.spellSameFloat(a, b, singlePrecision);
        respelled |= oneFloat;
        return oneFloat;
    }
}
