package dev.rollscope.adapters.godot.variant;

/** Godot's Variant types, with their ids in Godot 3 and 4 and their payload sizes with 32-bit and 64-bit numbers. */
public enum GodotVariantType {
    NULL("null", 0, 0, 0, 0),
    BOOL("bool", 1, 1, 4, 4),
    INT("int", 2, 2, 4, 8),
    FLOAT("float", 3, 3, 4, 8),
    STRING("String", 4, 4),
    VECTOR2("Vector2", 5, 5, 8, 16),
    VECTOR2I("Vector2i", -1, 6, 8, 8),
    RECT2("Rect2", 6, 7, 16, 32),
    RECT2I("Rect2i", -1, 8, 16, 16),
    VECTOR3("Vector3", 7, 9, 12, 24),
    VECTOR3I("Vector3i", -1, 10, 12, 12),
    TRANSFORM2D("Transform2D", 8, 11, 24, 48),
    VECTOR4("Vector4", -1, 12, 16, 32),
    VECTOR4I("Vector4i", -1, 13, 16, 16),
    PLANE("Plane", 9, 14, 16, 32),
    QUATERNION("Quaternion", 10, 15, 16, 32),
    AABB("AABB", 11, 16, 24, 48),
    BASIS("Basis", 12, 17, 36, 72),
    TRANSFORM3D("Transform3D", 13, 18, 48, 96),
    PROJECTION("Projection", -1, 19, 64, 128),
    COLOR("Color", 14, 20, 16, 16),
    STRING_NAME("StringName", -1, 21),
    NODE_PATH("NodePath", 15, 22),
    EMPTY_RID("RID", 16, -1, 0, 0),
    RID("RID", -1, 23, 8, 8),
    /** Only the wide form, an instance id, is ever logged. */
    OBJECT("Object", 17, 24, -1, 8),
    CALLABLE("Callable", -1, 25, 0, 0),
    SIGNAL("Signal", -1, 26),
    DICTIONARY("Dictionary", 18, 27),
    ARRAY("Array", 19, 28),
    BYTE_ARRAY("PackedByteArray", 20, 29),
    INT32_ARRAY("PackedInt32Array", 21, 30),
    INT64_ARRAY("PackedInt64Array", -1, 31),
    FLOAT32_ARRAY("PackedFloat32Array", 22, 32),
    FLOAT64_ARRAY("PackedFloat64Array", -1, 33),
    STRING_ARRAY("PackedStringArray", 23, 34),
    VECTOR2_ARRAY("PackedVector2Array", 24, 35),
    VECTOR3_ARRAY("PackedVector3Array", 25, 36),
    COLOR_ARRAY("PackedColorArray", 26, 37),
    VECTOR4_ARRAY("PackedVector4Array", -1, 38);

    /** The header flag for 64-bit numbers. */
    static final int WIDE = 1 << 16;

    private final String engineName;
    private final int godot3Id;
    private final int godot4Id;
    private final int narrowBytes;
    private final int wideBytes;

    GodotVariantType(String engineName, int godot3Id, int godot4Id) {
        this(engineName, godot3Id, godot4Id, -1, -1);
    }

    GodotVariantType(String engineName, int godot3Id, int godot4Id, int narrowBytes, int wideBytes) {
        this.engineName = engineName;
        this.godot3Id = godot3Id;
        this.godot4Id = godot4Id;
        this.narrowBytes = narrowBytes;
        this.wideBytes = wideBytes;
    }

    String engineName() {
        return engineName;
    }

    /** Negative if that version of Godot lacks the type. */
    public int id(GodotLogDialect dialect) {
        return dialect == GodotLogDialect.GODOT_3 ? godot3Id : godot4Id;
    }

    /** The payload's size under a header with these flags, or a negative number where it varies. */
    int payloadBytes(int header) {
        return (header & WIDE) == 0 ? narrowBytes : wideBytes;
    }

    boolean isText() {
        return this == STRING || this == STRING_NAME;
    }

    /** The type of the elements of a packed array of numbers, vectors or colours. */
    GodotVariantType element() {
        return switch (this) {
            case INT32_ARRAY, INT64_ARRAY -> INT;
            case FLOAT32_ARRAY, FLOAT64_ARRAY -> FLOAT;
            case VECTOR2_ARRAY -> VECTOR2;
            case VECTOR3_ARRAY -> VECTOR3;
            case VECTOR4_ARRAY -> VECTOR4;
            case COLOR_ARRAY -> COLOR;
            default -> throw new IllegalStateException(engineName + " is not a packed array");
        };
    }

    /** The flags under which those elements are encoded. */
    int elementFlags(int header) {
        return switch (this) {
            case INT64_ARRAY, FLOAT64_ARRAY -> WIDE;
            case INT32_ARRAY, FLOAT32_ARRAY -> 0;
            default -> header & WIDE;
        };
    }
}
