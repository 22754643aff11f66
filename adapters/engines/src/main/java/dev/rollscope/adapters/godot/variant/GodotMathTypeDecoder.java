package dev.rollscope.adapters.godot.variant;

import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.List;

/** Decodes vectors, transforms and the other math types into objects with Godot's names for their parts. */
final class GodotMathTypeDecoder {
    private static final List<String> AXES = List.of("x", "y", "z", "w");
    private static final List<String> CHANNELS = List.of("r", "g", "b", "a");
    private static final List<String> BOX = List.of("position", "size");

    private GodotMathTypeDecoder() {}

    static StructValue read(GodotVariantType type, int header, GodotVariantCursor cursor) throws GodotRecordException {
        Value[] parts = new Value[type.payloadBytes(0) / Integer.BYTES];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = switch (type) {
                case VECTOR2I, VECTOR3I, VECTOR4I, RECT2I -> new Value.Int(cursor.word());
                case COLOR -> new Value.Real(cursor.real(0));
                default -> new Value.Real(cursor.real(header));
            };
        }
        return switch (type) {
            case COLOR -> named(CHANNELS, parts);
            case RECT2, RECT2I, AABB -> vectors(BOX, parts);
            case TRANSFORM2D -> vectors(List.of("x", "y", "origin"), parts);
            case PROJECTION -> vectors(AXES, parts);
            case PLANE -> named(List.of("normal", "d"), vector(parts, 0, 3), parts[3]);
            case BASIS -> basis(parts);
            case TRANSFORM3D -> named(List.of("basis", "origin"), basis(parts), vector(parts, 9, 3));
            default -> named(AXES, parts);
        };
    }

    /** A Basis is stored by rows, but its axes are the columns. */
    private static StructValue basis(Value[] rows) {
        Value[] axes = new Value[3];
        for (int column = 0; column < axes.length; column++) {
            axes[column] = named(AXES, rows[column], rows[column + 3], rows[column + 6]);
        }
        return named(AXES, axes);
    }

    private static StructValue vectors(List<String> names, Value[] parts) {
        Value[] vectors = new Value[names.size()];
        int size = parts.length / vectors.length;
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = vector(parts, i * size, size);
        }
        return named(names, vectors);
    }

    private static StructValue vector(Value[] parts, int from, int size) {
        return named(AXES, Arrays.copyOfRange(parts, from, from + size));
    }

    private static StructValue named(List<String> names, Value... parts) {
        StructValue.Builder struct = StructValue.builder();
        for (int i = 0; i < parts.length; i++) {
            struct.put(names.get(i), parts[i]);
        }
        return struct.build();
    }
}
