package dev.rollscope.adapters.slippi;

import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** One value of an event, at an offset from the event's code. A file of an older version may lack it. */
record SlippiEventField(String name, int offset, Type type, int mask) {
    enum Type {
        U8(1),
        I8(1),
        U16(2),
        U32(4),
        F32(4),
        FLAG(1);

        final int bytes;

        Type(int bytes) {
            this.bytes = bytes;
        }
    }

    /**
     * The input as the game processed it. The physical triggers are left out, since a misprediction within their dead
     * zone is never corrected.
     */
    static final List<SlippiEventField> INPUT = List.of(
            f32("stickX", 0x19),
            f32("stickY", 0x1D),
            f32("cStickX", 0x21),
            f32("cStickY", 0x25),
            f32("trigger", 0x29),
            of("buttons", 0x2D, Type.U32));

    static final List<SlippiEventField> CHARACTER = List.of(
            f32("x", 0x0A),
            f32("y", 0x0E),
            f32("facing", 0x12),
            f32("percent", 0x16),
            of("stocks", 0x21, Type.U8),
            of("character", 0x07, Type.U8),
            of("action", 0x08, Type.U16),
            f32("actionFrame", 0x22),
            f32("shield", 0x1A),
            of("lastAttack", 0x1E, Type.U8),
            of("combo", 0x1F, Type.U8),
            of("lastHitBy", 0x20, Type.U8),
            flag("airborne", 0x2F, 0xFF),
            of("ground", 0x30, Type.U16),
            of("jumps", 0x32, Type.U8),
            of("lCancel", 0x33, Type.U8),
            of("hurtbox", 0x34, Type.U8),
            f32("airSpeedX", 0x35),
            f32("speedY", 0x39),
            f32("knockbackX", 0x3D),
            f32("knockbackY", 0x41),
            f32("groundSpeedX", 0x45),
            f32("hitlag", 0x49),
            of("animation", 0x4D, Type.U32),
            of("hitByInstance", 0x51, Type.U16),
            of("instance", 0x53, Type.U16),
            flag("absorbing", 0x26, 0x02),
            flag("deflecting", 0x26, 0x08),
            flag("reflecting", 0x26, 0x10),
            flag("intangible", 0x27, 0x04),
            flag("fastFalling", 0x27, 0x08),
            flag("inDefenderHitlag", 0x27, 0x10),
            flag("inHitlag", 0x27, 0x20),
            flag("grabbing", 0x28, 0x04),
            flag("shielding", 0x28, 0x80),
            flag("inHitstun", 0x29, 0x02),
            flag("touchingShield", 0x29, 0x04),
            flag("powershield", 0x29, 0x20),
            flag("cloaked", 0x2A, 0x02),
            flag("dead", 0x2A, 0x40),
            flag("offScreen", 0x2A, 0x80),
            f32("actionVariable", 0x2B));

    static final List<SlippiEventField> ITEM = List.of(
            of("id", 0x22, Type.U32),
            of("type", 0x05, Type.U16),
            f32("x", 0x14),
            f32("y", 0x18),
            f32("facing", 0x08),
            f32("speedX", 0x0C),
            f32("speedY", 0x10),
            of("state", 0x07, Type.U8),
            of("damageTaken", 0x1C, Type.U16),
            f32("expiresIn", 0x1E),
            of("ownerIndex", 0x2A, Type.I8),
            of("instance", 0x2B, Type.U16),
            of("typeBytes", 0x26, Type.U32));

    /** These may hold uninitialised memory or depend on the camera, so peers may differ in them without a desync. */
    private static final List<String> UNCERTAIN = List.of(
            "players.*.offScreen",
            "players.*.actionVariable",
            "followers.*.offScreen",
            "followers.*.actionVariable",
            "items[*].typeBytes");

    /** The uncertain paths, and those that this file's version does not record, since a peer's version may. */
    static List<PathPattern> notCompared(SlippiEventSizeTable table) {
        List<String> paths = new ArrayList<>(UNCERTAIN);
        for (String name : missingFields(CHARACTER, table.size(SlippiEventSizeTable.POST_FRAME))) {
            paths.add("players.*." + name);
            paths.add("followers.*." + name);
        }
        missingFields(ITEM, table.size(SlippiEventSizeTable.ITEM))
                .forEach(name -> paths.add(table.has(SlippiEventSizeTable.ITEM) ? "items[*]." + name : "items"));
        if (!table.logsStage()) {
            paths.add("stage");
        }
        if (!table.has(SlippiEventSizeTable.FRAME_START)) {
            paths.add("seed");
        }
        return paths.stream().distinct().map(PathPattern::parse).toList();
    }

    private static List<String> missingFields(List<SlippiEventField> fields, int eventBytes) {
        return fields.stream()
                .filter(field -> field.offset + field.type.bytes > eventBytes)
                .map(SlippiEventField::name)
                .toList();
    }

    private static SlippiEventField of(String name, int offset, Type type) {
        return new SlippiEventField(name, offset, type, 0);
    }

    private static SlippiEventField f32(String name, int offset) {
        return of(name, offset, Type.F32);
    }

    private static SlippiEventField flag(String name, int offset, int mask) {
        return new SlippiEventField(name, offset, Type.FLAG, mask);
    }

    static StructValue read(List<SlippiEventField> fields, ByteBuffer event) {
        StructValue.Builder values = StructValue.builder();
        for (SlippiEventField field : fields) {
            if (field.offset + field.type.bytes <= event.limit()) {
                values.put(field.name, field.in(event));
            }
        }
        return values.build();
    }

    private Value in(ByteBuffer event) {
        return switch (type) {
            case U8 -> new Value.Int(Byte.toUnsignedInt(event.get(offset)));
            case I8 -> new Value.Int(event.get(offset));
            case U16 -> new Value.Int(Short.toUnsignedInt(event.getShort(offset)));
            case U32 -> new Value.Int(Integer.toUnsignedLong(event.getInt(offset)));
            case F32 -> new Value.Real(event.getFloat(offset));
            case FLAG -> Value.of((event.get(offset) & mask) != 0);
        };
    }
}
