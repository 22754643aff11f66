package dev.rollscope.match.world;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the positions that one object of a state holds. */
final class Positions {
    private static final int MOST_NESTING = 3;
    private static final String NUMBER = "\\s*(-?[0-9]{1,20}(?:\\.[0-9]{1,20})?)\\s*";
    private static final Pattern AS_TEXT =
            Pattern.compile("(?:\\w{0,12}\\()?" + NUMBER + "," + NUMBER + "(?:," + NUMBER + ")?\\)?");

    /**
     * @param within the attribute that holds it, or its first coordinate
     * @param own whether the name says that it is the position of the object itself
     */
    record Spot(AttributePath within, String name, boolean own, Point at) {
        boolean isListed() {
            return within.steps().getLast() instanceof Step.Index && !own;
        }
    }

    private Positions() {}

    static List<Spot> picked(Struct struct, List<Picked> picks) {
        List<Spot> spots = new ArrayList<>();
        for (Picked pick : picks) {
            List<AttributePath> axes = pick.axes();
            Point at = point(
                    axes.get(0).in(struct),
                    axes.get(1).in(struct),
                    axes.size() > 2 ? axes.get(2).in(struct) : null);
            if (at != null) {
                spots.add(new Spot(axes.getFirst(), axes.getFirst().toString(), false, at));
            }
        }
        return spots;
    }

    /** The object's own position alone, if it has one. */
    static List<Spot> byName(Struct struct) {
        return byName(struct, 0);
    }

    private static List<Spot> byName(Struct struct, int nesting) {
        List<Spot> spots = new ArrayList<>(1);
        for (int i = 0; i < struct.size() && nesting <= MOST_NESTING; i++) {
            FieldName name = FieldName.of(struct.key(i));
            FieldName.Sense sense = name.sense();
            if (name.axis() == 0 && sense != FieldName.Sense.NO_PLACE && sense != FieldName.Sense.OFF_STAGE) {
                addCoordinates(struct, i, name, spots);
            } else if (name.axis() == FieldName.NO_AXIS
                    && (sense == FieldName.Sense.OWN_PLACE
                            || sense == FieldName.Sense.NAMED_PLACE
                            || (sense == FieldName.Sense.HOLDER && struct.value(i) instanceof Struct))) {
                addVectors(struct.key(i), name, struct.value(i), nesting, spots);
            }
        }
        for (Spot spot : spots) {
            if (spot.own()) {
                return List.of(spot);
            }
        }
        return spots;
    }

    private static void addCoordinates(Struct struct, int xPosition, FieldName name, List<Spot> spots) {
        Value x = struct.value(xPosition);
        Value y = sibling(struct, name, 1);
        Value z = sibling(struct, name, 2);
        AttributePath within = AttributePath.ROOT.key(struct.key(xPosition));
        if (x instanceof Value.Seq column) {
            for (int row = 0; row < column.items().size(); row++) {
                Step step = new Step.Index(row);
                addListed(
                        within.child(step),
                        name,
                        point(step.in(column), y == null ? null : step.in(y), z == null ? null : step.in(z)),
                        spots);
            }
            return;
        }
        Point at = point(x, y, z);
        if (at != null) {
            spots.add(new Spot(within, name.subject(), name.sense() == FieldName.Sense.OWN_PLACE, at));
        }
    }

    private static @Nullable Value sibling(Struct struct, FieldName of, int axis) {
        for (int i = 0; i < struct.size(); i++) {
            FieldName name = FieldName.of(struct.key(i));
            if (name.axis() == axis && name.stem().equals(of.stem())) {
                return struct.value(i);
            }
        }
        return null;
    }

    private static void addVectors(String key, FieldName name, Value value, int nesting, List<Spot> spots) {
        AttributePath within = AttributePath.ROOT.key(key);
        Point at = vector(value, nesting);
        if (at != null) {
            spots.add(new Spot(within, name.subject(), name.sense() != FieldName.Sense.NAMED_PLACE, at));
        } else if (value instanceof Value.Seq list) {
            for (int row = 0; row < list.items().size(); row++) {
                addListed(
                        within.child(new Step.Index(row)),
                        name,
                        vector(list.items().get(row), nesting),
                        spots);
            }
        }
    }

    private static void addListed(AttributePath within, FieldName name, @Nullable Point at, List<Spot> spots) {
        if (at != null) {
            spots.add(new Spot(within, name.subject(), false, at));
        }
    }

    private static @Nullable Point vector(Value value, int nesting) {
        return switch (value) {
            case Struct struct -> {
                List<Spot> inner = byName(struct, nesting + 1);
                yield inner.size() == 1 && inner.getFirst().own()
                        ? inner.getFirst().at()
                        : null;
            }
            case Value.Seq(List<Value> items, Alignment _)
            when items.size() == 2 || items.size() == 3 ->
                point(items.get(0), items.get(1), items.size() == 3 ? items.get(2) : null);
            case Value.Text(String text) -> parsed(AS_TEXT.matcher(text));
            default -> null;
        };
    }

    private static @Nullable Point parsed(Matcher parts) {
        return parts.matches()
                ? new Point(
                        Double.parseDouble(parts.group(1)),
                        Double.parseDouble(parts.group(2)),
                        parts.group(3) == null ? 0 : Double.parseDouble(parts.group(3)))
                : null;
    }

    /** Of y and z, one may be missing. */
    private static @Nullable Point point(@Nullable Value x, @Nullable Value y, @Nullable Value z) {
        Point point = new Point(number(x), y == null && z != null ? 0 : number(y), z == null ? 0 : number(z));
        // Within the range of a float, no difference of two coordinates overflows.
        return Math.abs(point.x()) + Math.abs(point.y()) + Math.abs(point.z()) < Float.MAX_VALUE ? point : null;
    }

    /** Fixed-point types are often logged as an object around one number. */
    private static double number(@Nullable Value value) {
        Value plain = value instanceof Struct wrapper && wrapper.size() == 1 ? wrapper.value(0) : value;
        return plain instanceof Value.Numeric number ? number.approximate() : Double.NaN;
    }
}
