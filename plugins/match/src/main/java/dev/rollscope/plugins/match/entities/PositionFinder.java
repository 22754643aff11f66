package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the positions that one object of a state holds. */
final class PositionFinder {
    private static final int MAX_NESTING = 3;
    private static final String NUMBER = "\\s*(-?[0-9]{1,20}(?:\\.[0-9]{1,20})?)\\s*";
    private static final Pattern AS_TEXT =
            Pattern.compile("(?:\\w{0,12}\\()?" + NUMBER + "," + NUMBER + "(?:," + NUMBER + ")?\\)?");

    /** A position within an object.
     *
     * @param within the attribute that holds it, or its first coordinate
     * @param own whether the name says that it is the position of the object itself
     */
    record FoundPosition(AttributePath within, String name, boolean own, WorldPoint at) {
        boolean isListed() {
            return within.steps().getLast() instanceof PathStep.Index && !own;
        }
    }

    private PositionFinder() {}

    static List<FoundPosition> custom(StructValue struct, List<CustomPositionPaths> customPositions) {
        List<FoundPosition> positions = new ArrayList<>();
        for (CustomPositionPaths custom : customPositions) {
            List<AttributePath> axes = custom.axes();
            var third = axes.size() > 2 ? axes.get(2).in(struct) : null;
            WorldPoint at = point(axes.get(0).in(struct), axes.get(1).in(struct), third);
            if (at != null) {
                positions.add(new FoundPosition(axes.getFirst(), axes.getFirst().toString(), false, at));
            }
        }
        return positions;
    }

    /** Finds positions by their keys' names. If the object has one of its own, only that is returned. */
    static List<FoundPosition> byName(StructValue struct) {
        return byName(struct, 0);
    }

    private static List<FoundPosition> byName(StructValue struct, int nesting) {
        List<FoundPosition> positions = new ArrayList<>(1);
        for (int i = 0; i < struct.size() && nesting <= MAX_NESTING; i++) {
            PositionAttributeNameHint name = PositionAttributeNameHint.of(struct.key(i));
            PositionAttributeNameHint.Meaning meaning = name.meaning();
            if (name.axis() == 0
                    && meaning != PositionAttributeNameHint.Meaning.OTHER_VECTOR
                    && meaning != PositionAttributeNameHint.Meaning.NOT_IN_WORLD) {
                addCoordinates(struct, i, name, positions);
            } else if (name.axis() == PositionAttributeNameHint.NO_AXIS
                    && (meaning == PositionAttributeNameHint.Meaning.OWN_POSITION
                            || meaning == PositionAttributeNameHint.Meaning.NAMED_POSITION
                            || (meaning == PositionAttributeNameHint.Meaning.HOLDER
                                    && struct.value(i) instanceof StructValue))) {
                addVectors(struct.key(i), name, struct.value(i), nesting, positions);
            }
        }
        for (FoundPosition position : positions) {
            if (position.own()) {
                return List.of(position);
            }
        }
        return positions;
    }

    private static void addCoordinates(
            StructValue struct, int xPosition, PositionAttributeNameHint name, List<FoundPosition> positions) {
        Value x = struct.value(xPosition);
        Value y = sibling(struct, name, 1);
        Value z = sibling(struct, name, 2);
        AttributePath within = AttributePath.ROOT.key(struct.key(xPosition));
        if (x instanceof Value.Seq column) {
            for (int row = 0; row < column.items().size(); row++) {
                PathStep step = new PathStep.Index(row);
                WorldPoint position =
                        point(step.in(column), y == null ? null : step.in(y), z == null ? null : step.in(z));
                addListed(within.child(step), name, position, positions);
            }
            return;
        }
        WorldPoint at = point(x, y, z);
        if (at != null) {
            positions.add(new FoundPosition(
                    within, name.subject(), name.meaning() == PositionAttributeNameHint.Meaning.OWN_POSITION, at));
        }
    }

    private static @Nullable Value sibling(StructValue struct, PositionAttributeNameHint of, int axis) {
        for (int i = 0; i < struct.size(); i++) {
            PositionAttributeNameHint name = PositionAttributeNameHint.of(struct.key(i));
            if (name.axis() == axis && name.stem().equals(of.stem())) {
                return struct.value(i);
            }
        }
        return null;
    }

    private static void addVectors(
            String key, PositionAttributeNameHint name, Value value, int nesting, List<FoundPosition> positions) {
        AttributePath within = AttributePath.ROOT.key(key);
        WorldPoint at = vector(value, nesting);
        if (at != null) {
            positions.add(new FoundPosition(
                    within, name.subject(), name.meaning() != PositionAttributeNameHint.Meaning.NAMED_POSITION, at));
        } else if (value instanceof Value.Seq list) {
            for (int row = 0; row < list.items().size(); row++) {
                WorldPoint position = vector(list.items().get(row), nesting);
                addListed(within.child(new PathStep.Index(row)), name, position, positions);
            }
        }
    }

    private static void addListed(
            AttributePath within,
            PositionAttributeNameHint name,
            @Nullable WorldPoint at,
            List<FoundPosition> positions) {
        if (at != null) {
            positions.add(new FoundPosition(within, name.subject(), false, at));
        }
    }

    private static @Nullable WorldPoint vector(Value value, int nesting) {
        return switch (value) {
            case StructValue struct -> {
                List<FoundPosition> inner = byName(struct, nesting + 1);
                yield inner.size() == 1 && inner.getFirst().own()
                        ? inner.getFirst().at()
                        : null;
            }
            case Value.Seq(List<Value> items, ListAlignment _)
            when items.size() == 2 || items.size() == 3 ->
                point(items.get(0), items.get(1), items.size() == 3 ? items.get(2) : null);
            case Value.Text(String text) -> parsed(AS_TEXT.matcher(text));
            default -> null;
        };
    }

    private static @Nullable WorldPoint parsed(Matcher parts) {
        if (!parts.matches()) {
            return null;
        }
        double z = parts.group(3) == null ? 0 : Double.parseDouble(parts.group(3));
        return new WorldPoint(Double.parseDouble(parts.group(1)), Double.parseDouble(parts.group(2)), z);
    }

    /** Of y and z, one may be missing. */
    private static @Nullable WorldPoint point(@Nullable Value x, @Nullable Value y, @Nullable Value z) {
        WorldPoint point = new WorldPoint(number(x), y == null && z != null ? 0 : number(y), z == null ? 0 : number(z));
        // Within the range of a float, no difference of two coordinates overflows.
        return Math.abs(point.x()) + Math.abs(point.y()) + Math.abs(point.z()) < Float.MAX_VALUE ? point : null;
    }

    /** Fixed-point types are often logged as an object around one number. */
    private static double number(@Nullable Value value) {
        Value plain = value instanceof StructValue wrapper && wrapper.size() == 1 ? wrapper.value(0) : value;
        return plain instanceof Value.Numeric number ? number.approximate() : Double.NaN;
    }
}
