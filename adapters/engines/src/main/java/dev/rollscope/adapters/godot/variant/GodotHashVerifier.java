package dev.rollscope.adapters.godot.variant;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recomputes a state's hash, {@code $}, as the addon and the engine do, and compares it with the logged one. */
public final class GodotHashVerifier {
    public enum Result {
        MATCHES,
        DIFFERS,
        /** The state holds a type that this class cannot hash. */
        UNKNOWN
    }

    private static final int DJB2_START = 5381;
    private static final int MURMUR_SEED = 0x7F07C65;

    /** Up to this many keys, every combination is tried. */
    private static final int MAX_EXCEPTIONS = 8;

    private final GodotVariantCursor cursor;
    private final Set<String> exceptions;
    private final Set<String> underscoreKeys = new LinkedHashSet<>();
    private final boolean godot3;
    private final boolean joinsPaths;
    private OptionalLong logged = OptionalLong.empty();
    private boolean known = true;
    private boolean hasNodePath;
    private int computed;

    private GodotHashVerifier(GodotVariantCursor cursor, Set<String> exceptions, boolean joinsPaths) {
        this.exceptions = exceptions;
        this.joinsPaths = joinsPaths;
        this.cursor = cursor;
        this.godot3 = cursor.dialect() == GodotLogDialect.GODOT_3;
    }

    /**
     * Hashes the state at the cursor. Keys that a game's serializer adds, such as {@code _type}, are hashed although
     * they look local. The log does not say which those are, so this tries sets of them until the hash matches.
     */
    public static GodotHashVerifier of(GodotVariantCursor cursor) throws GodotRecordException {
        int start = cursor.position();
        GodotHashVerifier usual = of(cursor, Set.of());
        if (usual.result() != Result.DIFFERS) {
            return usual;
        }
        for (Set<String> exceptions : combinations(List.copyOf(usual.underscoreKeys))) {
            cursor.rewind(start);
            GodotHashVerifier hash = of(cursor, exceptions);
            if (hash.result() == Result.MATCHES) {
                return hash;
            }
        }
        usual.known = usual.underscoreKeys.size() <= MAX_EXCEPTIONS;
        return usual;
    }

    /** The smallest sets come first. With too many keys, only each key alone and all of them together are tried. */
    private static List<Set<String>> combinations(List<String> keys) {
        if (keys.size() > MAX_EXCEPTIONS) {
            return Stream.concat(keys.stream().limit(1 << MAX_EXCEPTIONS).map(Set::of), Stream.of(Set.copyOf(keys)))
                    .toList();
        }
        return IntStream.range(1, 1 << keys.size())
                .mapToObj(chosen -> IntStream.range(0, keys.size())
                        .filter(at -> (chosen >> at & 1) != 0)
                        .mapToObj(keys::get)
                        .collect(Collectors.toSet()))
                .sorted(Comparator.comparingInt(Set::size))
                .toList();
    }

    /** The keys that had to be treated against the addon's rule for the hash to match. */
    public Set<String> exceptions() {
        return exceptions;
    }

    /** Godot 4 has hashed a NodePath in two ways, and a log does not say which, so both are tried. */
    public static GodotHashVerifier of(GodotVariantCursor cursor, Set<String> exceptions) throws GodotRecordException {
        int start = cursor.position();
        GodotHashVerifier hash = compute(cursor, exceptions, false);
        if (hash.godot3 || !hash.hasNodePath || hash.result() != Result.DIFFERS) {
            return hash;
        }
        cursor.rewind(start);
        return compute(cursor, exceptions, true);
    }

    private static GodotHashVerifier compute(GodotVariantCursor cursor, Set<String> exceptions, boolean joinsPaths)
            throws GodotRecordException {
        GodotHashVerifier hash = new GodotHashVerifier(cursor, exceptions, joinsPaths);
        hash.computed = hash.variant(GodotHashedKeyRules.NODES, 0);
        return hash;
    }

    public Result result() {
        if (!known) {
            return Result.UNKNOWN;
        }
        return logged.equals(OptionalLong.of(computed())) ? Result.MATCHES : Result.DIFFERS;
    }

    /** A state without a NodePath says nothing about one that has some, whose hash varies with Godot's version. */
    public Result resultAsReferenceFor(GodotHashVerifier other) {
        return other.hasNodePath && !hasNodePath ? Result.UNKNOWN : result();
    }

    private int variant(GodotHashedKeyRules scope, int depth) throws GodotRecordException {
        int start = cursor.position();
        int header = cursor.word();
        GodotVariantType type = cursor.typeOf(header);
        return switch (type) {
            case NULL -> 0;
            case BOOL -> cursor.word() == 0 ? 0 : 1;
            case INT -> godot3 ? (int) cursor.integer(header) : wang(cursor.integer(header));
            case FLOAT -> real(cursor.real(header));
            case STRING, STRING_NAME -> text(type, cursor.text());
            case NODE_PATH -> nodePath(cursor.nodePath());
            case DICTIONARY -> dictionary(cursor.enter(header, depth), scope, depth + 1);
            case ARRAY -> array(cursor.enter(header, depth), depth + 1);
            default -> {
                known = false;
                cursor.rewind(start);
                cursor.skip();
                yield 0;
            }
        };
    }

    private int dictionary(int size, GodotHashedKeyRules outer, int depth) throws GodotRecordException {
        int hash = begin(GodotVariantType.DICTIONARY.id(cursor.dialect()));
        GodotHashedKeyRules scope = outer;
        for (int i = 0; i < size; i++) {
            GodotHashedKeyRules.KeyRole role = scope.roleOfKey(cursor, this::isException);
            scope = scope.after(role);
            if (role == GodotHashedKeyRules.KeyRole.HASHED || role == GodotHashedKeyRules.KeyRole.TAG) {
                hash = mix(hash, variant(GodotHashedKeyRules.PLAIN, depth));
                hash = mix(hash, variant(scope.inner(), depth));
                continue;
            }
            cursor.skip();
            if (role == GodotHashedKeyRules.KeyRole.HASH && cursor.peekType() == GodotVariantType.INT) {
                logged = OptionalLong.of(cursor.integer(cursor.word()));
            } else {
                cursor.skip();
            }
        }
        return finish(hash);
    }

    private boolean isException(String key) {
        underscoreKeys.add(key);
        return exceptions.contains(key);
    }

    private int array(int size, int depth) throws GodotRecordException {
        int hash = begin(godot3 ? 0 : GodotVariantType.ARRAY.id(cursor.dialect()));
        for (int i = 0; i < size; i++) {
            hash = mix(hash, variant(GodotHashedKeyRules.PLAIN, depth));
        }
        return finish(hash);
    }

    private int text(GodotVariantType type, String text) {
        // An empty StringName's hash depends on Godot's version, and a surrogate pair's on the platform.
        known &= !(text.isEmpty() && type == GodotVariantType.STRING_NAME);
        int hash = DJB2_START;
        for (int i = 0; i < text.length(); i++) {
            known &= !Character.isSurrogate(text.charAt(i));
            hash = 33 * hash + text.charAt(i);
        }
        return hash;
    }

    private int nodePath(String path) {
        hasNodePath = true;
        if (joinsPaths) {
            // Verified only for the paths that the spawn manager saves: absolute, and without subnames.
            known &= path.startsWith("/") && !path.contains(":");
            return wang((long) text(GodotVariantType.STRING, path.replaceFirst("^/", "")) << 32 | DJB2_START);
        }
        int hash = path.startsWith("/") ? 1 : 0;
        for (String name : path.split("[/:]", -1)) {
            hash ^= name.isEmpty() ? 0 : text(GodotVariantType.STRING_NAME, name);
        }
        return hash;
    }

    private int real(double value) {
        long bits = Double.doubleToLongBits(value == 0 ? 0 : value);
        return godot3 ? begin(wang(bits)) : mix(begin((int) bits), (int) (bits >>> 32));
    }

    private int begin(int first) {
        return mix(godot3 ? DJB2_START : MURMUR_SEED, first);
    }

    /** One round of djb2 in Godot 3, and of MurmurHash3 in Godot 4. */
    private int mix(int hash, int item) {
        if (godot3) {
            return 33 * hash + item;
        }
        int scrambled = Integer.rotateLeft(item * 0xCC9E2D51, 15) * 0x1B873593;
        return Integer.rotateLeft(hash ^ scrambled, 13) * 5 + 0xE6546B64;
    }

    private int finish(int hash) {
        if (godot3) {
            return hash;
        }
        int mixed = (hash ^ hash >>> 16) * 0x85EBCA6B;
        mixed = (mixed ^ mixed >>> 13) * 0xC2B2AE35;
        return mixed ^ mixed >>> 16;
    }

    /** Thomas Wang's hash from 64 to 32 bits. */
    private static int wang(long value) {
        long mixed = ~value + (value << 18);
        mixed = (mixed ^ mixed >>> 31) * 21;
        mixed = (mixed ^ mixed >>> 11) * 65;
        return (int) (mixed ^ mixed >>> 22);
    }

    public long computed() {
        return Integer.toUnsignedLong(computed);
    }
}
