package dev.rollscope.adapters.rollscope.schema;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The top-level keys of all records. */
public enum NativeField {
    TYPE("type"),
    NUMBER("#"),
    FRAME("frame"),
    INPUTS("inputs"),
    PREDICTED("predicted"),
    CONFIRMED("confirmed"),
    HASH("hash"),
    CHECKSUM("checksum"),
    PARTIAL_HASH("partialHash"),
    SHED("shed"),
    STATE("state"),
    PATCH("patch"),
    BLOB("blob"),
    STATE_DELTA("stateDelta"),
    PROBES("probes"),
    EVENTS("events"),
    T("t"),
    US("us"),
    ZONES("zones"),
    BYTES("bytes"),
    VERSION("version"),
    MATCH("match"),
    PEER("peer"),
    ROLE("role"),
    PLAYERS("players"),
    TICK_RATE("tickRate"),
    RING_SIZE("ringSize"),
    INPUT_RING_SIZE("inputRingSize"),
    INPUT_DELAY("inputDelay"),
    FLOAT_BITS("floatBits"),
    NAMES("names"),
    META("meta"),
    LOCAL("local"),
    RNG("rng"),
    ATTRIBUTES("attributes"),
    TEAMS("teams"),
    LAYOUT("layout"),
    PARTIAL_INPUTS("partialInputs"),
    COMMANDS("commands"),
    LISTS("lists"),
    UNREAD("unread"),
    PLAYER("player"),
    VALUE("value"),
    SOURCE("source"),
    PASS("pass"),
    COUNT("count"),
    DIR("dir"),
    CHANNEL("channel"),
    SEQ("seq"),
    FRAMES("frames"),
    FATE("fate"),
    OP("op"),
    PATH("path"),
    BATCH("batch"),
    FULL("full"),
    OWNER("owner"),
    VALUES("values"),
    NAME("name"),
    DATA("data");

    private static final Pattern OTHER_HASH_NAME = Pattern.compile(
            "(state|world|game|frame|sync|sim)?[_-]?(hash|checksum|crc)(16|32|64)?", Pattern.CASE_INSENSITIVE);

    private static final Map<String, NativeField> BY_KEY =
            Stream.of(values()).collect(Collectors.toMap(field -> field.key, field -> field));

    public final String key;

    NativeField(String key) {
        this.key = key;
    }

    /** The fields with these keys, which are separated by spaces. */
    public static Set<NativeField> withKeys(String keys) {
        return EnumSet.copyOf(Stream.of(keys.split(" "))
                .map(key -> requireNonNull(BY_KEY.get(key), key))
                .toList());
    }

    public static @Nullable NativeField named(String key) {
        NativeField field = BY_KEY.get(key);
        return field == null && OTHER_HASH_NAME.matcher(key).matches() ? CHECKSUM : field;
    }

    @Override
    public String toString() {
        return "`" + key + "`";
    }
}
