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

/** Parses a layout's JSON into {@link LayoutType}s, and collects the fields that others depend on. */
record LayoutTypeParser(Set<String> declared, Set<String> referencedFields, ByteOrder order) {
    private static final Pattern WHOLE = Pattern.compile("([ui])(8|16|24|32|64)");
    private static final String BUILT_IN = "u8 to u64, i8 to i64, varint, zigzag, f32, f64, bool, string and bytes";

    LayoutTypeParser withByteOrderOf(LayoutJsonObject spec) throws LayoutException {
        ByteOrder own = switch (spec.has("byteOrder") ? spec.text("byteOrder") : null) {
            case null -> order;
            case "little" -> ByteOrder.LITTLE_ENDIAN;
            case "big" -> ByteOrder.BIG_ENDIAN;
            default -> throw spec.error("byteOrder", "must be little or big");
        };
        return new LayoutTypeParser(declared, referencedFields, own);
    }

    /** A type is written as a name, a list of fields, or an object with the same keys as a field. */
    LayoutType type(Value json, String place) throws LayoutException {
        return switch (json) {
            case Value.Text(String name) -> named(name, new LayoutJsonObject(StructValue.EMPTY, place));
            case Value.Seq seq -> fields(seq.items(), place);
            default -> typeOf(LayoutJsonObject.of(json, place));
        };
    }

    private LayoutType fields(List<Value> items, String place) throws LayoutException {
        List<LayoutType.Member> members = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int index = 0; index < items.size(); index++) {
            LayoutJsonObject spec = LayoutJsonObject.of(items.get(index), place + "[" + index + "]");
            members.add(member(spec));
            if (members.getLast() instanceof LayoutType.Field field && !names.add(field.name())) {
                throw spec.error("name", JsonPrinter.quoted(field.name()) + " is used twice");
            }
        }
        return new LayoutType.Fields(members);
    }

    private LayoutType.Member member(LayoutJsonObject spec) throws LayoutException {
        if (spec.has("pad")) {
            spec.allowOnly("pad");
            return new LayoutType.Padding(spec.atLeast(0, "pad"));
        }
        if (spec.has("align")) {
            spec.allowOnly("align");
            return new LayoutType.Align(spec.atLeast(1, "align"));
        }
        if (spec.has("switch")) {
            spec.allowOnly("switch", "cases");
            LayoutJsonObject cases = spec.object("cases");
            Map<String, LayoutType> types = new HashMap<>();
            for (String tag : cases.members().keys()) {
                types.put(tag, type(cases.value(tag), cases.placeOf(tag)));
            }
            return new LayoutType.Variant(earlierField(spec, "switch"), types);
        }
        String name = spec.text("name");
        LayoutType type = typeOf(spec);
        AttributePath condition = spec.has("if") ? earlierField(spec, "if") : null;
        return new LayoutType.Field(name, type, condition, spec.flag("optional"));
    }

    private AttributePath earlierField(LayoutJsonObject spec, String key) throws LayoutException {
        AttributePath field = spec.path(key);
        if (field.steps().isEmpty()) {
            throw spec.error(key, "must name an earlier field");
        }
        referencedFields.add(field.steps().getFirst().label());
        return field;
    }

    private LayoutType typeOf(LayoutJsonObject spec) throws LayoutException {
        spec.allowOnly(
                "name", "type", "count", "id", "length", "enum", "flags", "scale", "byteOrder", "if", "optional");
        LayoutTypeParser reader = withByteOrderOf(spec);
        LayoutType base = spec.value("type") instanceof Value.Text(String name)
                ? reader.named(name, spec)
                : reader.type(spec.value("type"), spec.placeOf("type"));
        if (spec.has("length") && !(base instanceof LayoutType.Text || base instanceof LayoutType.Raw)) {
            throw spec.error("length", "is for string and bytes; a list takes count");
        }
        LayoutType element = withDisplay(base, spec);
        ListAlignment alignment = spec.has("id") ? new ListAlignment.ByKey(spec.text("id")) : ListAlignment.BY_ID;
        return spec.has("count") ? new LayoutType.Repeated(element, reader.count(spec, "count"), alignment) : element;
    }

    private LayoutType named(String name, LayoutJsonObject spec) throws LayoutException {
        return switch (name) {
            case "f32" -> new LayoutType.Floating(Float.BYTES, order);
            case "f64" -> new LayoutType.Floating(Double.BYTES, order);
            case "bool" -> new LayoutType.Bool();
            case "string" -> new LayoutType.Text(length(spec));
            case "bytes" -> new LayoutType.Raw(length(spec));
            default ->
                integer(name)
                        .or(() -> Optional.of(name).filter(declared::contains).map(LayoutType.Named::new))
                        .orElseThrow(() -> new LayoutException(
                                spec.place(),
                                "there is no type " + JsonPrinter.quoted(name) + " under types; built in are "
                                        + BUILT_IN));
        };
    }

    private Optional<LayoutType> integer(String name) {
        Matcher whole = WHOLE.matcher(name);
        if (whole.matches()) {
            return Optional.of(new LayoutType.FixedInt(
                    Integer.parseInt(whole.group(2)) / Byte.SIZE, whole.group(1).equals("i"), order));
        }
        return name.equals("varint") || name.equals("zigzag")
                ? Optional.of(new LayoutType.Varint(name.equals("zigzag")))
                : Optional.empty();
    }

    private LayoutType.Count length(LayoutJsonObject spec) throws LayoutException {
        return spec.has("length") ? count(spec, "length") : new LayoutType.Prefixed(new LayoutType.Varint(false));
    }

    private LayoutType.Count count(LayoutJsonObject spec, String key) throws LayoutException {
        if (!(spec.value(key) instanceof Value.Text(String word))) {
            return new LayoutType.Fixed(spec.atLeast(0, key));
        }
        Optional<LayoutType> prefix = integer(word);
        if (prefix.isPresent()) {
            return new LayoutType.Prefixed(prefix.get());
        }
        return word.equals("rest") ? new LayoutType.ToEnd() : new LayoutType.FromField(earlierField(spec, key));
    }

    private static LayoutType withDisplay(LayoutType base, LayoutJsonObject spec) throws LayoutException {
        List<String> given =
                Stream.of("enum", "flags", "scale").filter(spec::has).toList();
        if (given.isEmpty()) {
            return base;
        }
        if (given.size() > 1 || !(base instanceof LayoutType.FixedInt || base instanceof LayoutType.Varint)) {
            throw spec.error(given.getLast(), "needs an integer type, and goes with no other of enum, flags and scale");
        }
        return new LayoutType.Displayed(
                base,
                switch (given.getFirst()) {
                    case "enum" -> LayoutIntegerFormatter.names(names(spec, "enum"));
                    case "flags" -> LayoutIntegerFormatter.flags(names(spec, "flags"));
                    default -> LayoutIntegerFormatter.fixedPoint(spec.positive("scale"));
                });
    }

    /** Names are given as a list, numbered from 0, or as an object with numbers for keys. */
    private static Map<BigInteger, String> names(LayoutJsonObject spec, String key) throws LayoutException {
        Value given = spec.value(key);
        if (given instanceof Value.Seq(List<Value> items, ListAlignment _)) {
            StructValue.Builder numbered = StructValue.builder();
            IntStream.range(0, items.size()).forEach(index -> numbered.put(Integer.toString(index), items.get(index)));
            given = numbered.build();
        }
        LayoutJsonObject byNumber = LayoutJsonObject.of(given, spec.placeOf(key));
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
