package dev.rollscope.model.layout;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Parses a layout's JSON into {@link SnapshotFieldType}s, and collects the fields that others depend on. */
record LayoutTypeParser(Set<String> declared, Set<String> referencedFields, ByteOrder order) {
    private static final Pattern WHOLE = Pattern.compile("([ui])(8|16|24|32|64)");
    private static final String BUILT_IN = "u8 to u64, i8 to i64, varint, zigzag, f32, f64, bool, string and bytes";

    LayoutTypeParser withByteOrderOf(SnapshotLayoutJsonObject spec) throws InvalidSnapshotLayoutException {
        ByteOrder own = switch (spec.has("byteOrder") ? spec.text("byteOrder") : null) {
            case null -> order;
            case "little" -> ByteOrder.LITTLE_ENDIAN;
            case "big" -> ByteOrder.BIG_ENDIAN;
            default -> throw spec.error("byteOrder", "must be little or big");
        };
        return new LayoutTypeParser(declared, referencedFields, own);
    }

    /** A type is written as a name, a list of fields, or an object with the same keys as a field. */
    SnapshotFieldType type(Value json, String place) throws InvalidSnapshotLayoutException {
        return switch (json) {
            case Value.Text(String name) -> named(name, new SnapshotLayoutJsonObject(StructValue.EMPTY, place));
            case Value.Seq seq -> fields(seq.items(), place);
            default -> typeOf(SnapshotLayoutJsonObject.of(json, place));
        };
    }

    private SnapshotFieldType fields(List<Value> items, String place) throws InvalidSnapshotLayoutException {
        List<SnapshotFieldType.Member> members = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int index = 0; index < items.size(); index++) {
            SnapshotLayoutJsonObject spec = SnapshotLayoutJsonObject.of(items.get(index), place + "[" + index + "]");
            members.add(member(spec));
            if (members.getLast() instanceof SnapshotFieldType.Field field && !names.add(field.name())) {
                throw spec.error("name", JsonPrinter.quoted(field.name()) + " is used twice");
            }
        }
        return new SnapshotFieldType.Fields(members);
    }

    private SnapshotFieldType.Member member(SnapshotLayoutJsonObject spec) throws InvalidSnapshotLayoutException {
        if (spec.has("pad")) {
            spec.allowOnly("pad");
            return new SnapshotFieldType.Padding(spec.atLeast(0, "pad"));
        }
        if (spec.has("align")) {
            spec.allowOnly("align");
            return new SnapshotFieldType.Align(spec.atLeast(1, "align"));
        }
        if (spec.has("switch")) {
            spec.allowOnly("switch", "cases");
            SnapshotLayoutJsonObject cases = spec.object("cases");
            Map<String, SnapshotFieldType> types = new HashMap<>();
            for (String tag : cases.members().keys()) {
                types.put(tag, type(cases.value(tag), cases.placeOf(tag)));
            }
            return new SnapshotFieldType.Variant(earlierField(spec, "switch"), types);
        }
        String name = spec.text("name");
        SnapshotFieldType type = typeOf(spec);
        AttributePath condition = spec.has("if") ? earlierField(spec, "if") : null;
        return new SnapshotFieldType.Field(name, type, condition, spec.flag("optional"));
    }

    private AttributePath earlierField(SnapshotLayoutJsonObject spec, String key)
            throws InvalidSnapshotLayoutException {
        AttributePath field = spec.path(key);
        if (field.steps().isEmpty()) {
            throw spec.error(key, "must name an earlier field");
        }
        referencedFields.add(field.steps().getFirst().label());
        return field;
    }

    private SnapshotFieldType typeOf(SnapshotLayoutJsonObject spec) throws InvalidSnapshotLayoutException {
        spec.allowOnly(
                "name", "type", "count", "id", "length", "enum", "flags", "scale", "byteOrder", "if", "optional");
        LayoutTypeParser reader = withByteOrderOf(spec);
        SnapshotFieldType base = spec.value("type") instanceof Value.Text(String name)
                ? reader.named(name, spec)
                : reader.type(spec.value("type"), spec.placeOf("type"));
        if (spec.has("length") && !(base instanceof SnapshotFieldType.Text || base instanceof SnapshotFieldType.Raw)) {
            throw spec.error("length", "is for string and bytes; a list takes count");
        }
        SnapshotFieldType element = withDisplay(base, spec);
        ListAlignment alignment = spec.has("id") ? new ListAlignment.ByKey(spec.text("id")) : ListAlignment.BY_ID;
        return spec.has("count")
                ? new SnapshotFieldType.Repeated(element, reader.count(spec, "count"), alignment)
                : element;
    }

    private SnapshotFieldType named(String name, SnapshotLayoutJsonObject spec) throws InvalidSnapshotLayoutException {
        return switch (name) {
            case "f32" -> new SnapshotFieldType.Floating(Float.BYTES, order);
            case "f64" -> new SnapshotFieldType.Floating(Double.BYTES, order);
            case "bool" -> new SnapshotFieldType.Bool();
            case "string" -> new SnapshotFieldType.Text(length(spec));
            case "bytes" -> new SnapshotFieldType.Raw(length(spec));
            default ->
                integer(name)
                        .or(() -> Optional.of(name).filter(declared::contains).map(SnapshotFieldType.Named::new))
                        .orElseThrow(() -> new InvalidSnapshotLayoutException(
                                spec.place(),
                                "there is no type " + JsonPrinter.quoted(name) + " under types; built in are "
                                        + BUILT_IN));
        };
    }

    private Optional<SnapshotFieldType> integer(String name) {
        Matcher whole = WHOLE.matcher(name);
        if (whole.matches()) {
            return Optional.of(new SnapshotFieldType.FixedInt(
                    Integer.parseInt(whole.group(2)) / Byte.SIZE, whole.group(1).equals("i"), order));
        }
        return name.equals("varint") || name.equals("zigzag")
                ? Optional.of(new SnapshotFieldType.Varint(name.equals("zigzag")))
                : Optional.empty();
    }

    private SnapshotFieldType.Count length(SnapshotLayoutJsonObject spec) throws InvalidSnapshotLayoutException {
        return spec.has("length")
                ? count(spec, "length")
                : new SnapshotFieldType.Prefixed(new SnapshotFieldType.Varint(false));
    }

    private SnapshotFieldType.Count count(SnapshotLayoutJsonObject spec, String key)
            throws InvalidSnapshotLayoutException {
        if (!(spec.value(key) instanceof Value.Text(String word))) {
            return new SnapshotFieldType.Fixed(spec.atLeast(0, key));
        }
        Optional<SnapshotFieldType> prefix = integer(word);
        if (prefix.isPresent()) {
            return new SnapshotFieldType.Prefixed(prefix.get());
        }
        return word.equals("rest")
                ? new SnapshotFieldType.ToEnd()
                : new SnapshotFieldType.FromField(earlierField(spec, key));
    }

    private static SnapshotFieldType withDisplay(SnapshotFieldType base, SnapshotLayoutJsonObject spec)
            throws InvalidSnapshotLayoutException {
        List<String> given =
                Stream.of("enum", "flags", "scale").filter(spec::has).toList();
        if (given.isEmpty()) {
            return base;
        }
        if (given.size() > 1
                || !(base instanceof SnapshotFieldType.FixedInt || base instanceof SnapshotFieldType.Varint)) {
            throw spec.error(given.getLast(), "needs an integer type, and goes with no other of enum, flags and scale");
        }
        return new SnapshotFieldType.Displayed(
                base,
                switch (given.getFirst()) {
                    case "enum" -> SnapshotIntegerFormatter.names(names(spec, "enum"));
                    case "flags" -> SnapshotIntegerFormatter.flags(names(spec, "flags"));
                    default -> SnapshotIntegerFormatter.fixedPoint(spec.positive("scale"));
                });
    }

    /** Names are given as a list, numbered from 0, or as an object with numbers for keys. */
    private static Map<BigInteger, String> names(SnapshotLayoutJsonObject spec, String key)
            throws InvalidSnapshotLayoutException {
        Value given = spec.value(key);
        if (given instanceof Value.Seq(List<Value> items, ListAlignment _)) {
            StructValue.Builder numbered = StructValue.builder();
            IntStream.range(0, items.size()).forEach(index -> numbered.put(Integer.toString(index), items.get(index)));
            given = numbered.build();
        }
        SnapshotLayoutJsonObject byNumber = SnapshotLayoutJsonObject.of(given, spec.placeOf(key));
        Map<BigInteger, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (String number : byNumber.members().keys()) {
            if (!number.matches("-?[0-9]{1,20}") || !taken.add(byNumber.text(number))) {
                throw byNumber.error(number, "must be an integer with a name of its own");
            }
            names.put(new BigInteger(number), byNumber.text(number));
        }
        return names;
    }
}
