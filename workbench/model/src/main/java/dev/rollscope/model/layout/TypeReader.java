package dev.rollscope.model.layout;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Struct;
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

/** Turns the JSON of a layout's types into {@link Type}s, and adds the fields that others depend on to {@code consulted}. */
record TypeReader(Set<String> declared, Set<String> consulted, ByteOrder order) {
    private static final Pattern WHOLE = Pattern.compile("([ui])(8|16|24|32|64)");
    private static final String BUILT_IN = "u8 to u64, i8 to i64, varint, zigzag, f32, f64, bool, string and bytes";

    TypeReader orderedBy(Spec spec) throws LayoutException {
        return !spec.has("byteOrder")
                ? this
                : switch (spec.text("byteOrder")) {
                    case "little" -> new TypeReader(declared, consulted, ByteOrder.LITTLE_ENDIAN);
                    case "big" -> new TypeReader(declared, consulted, ByteOrder.BIG_ENDIAN);
                    default -> throw spec.wrong("byteOrder", "must be little or big");
                };
    }

    /** A type's name, a list of fields, or an object like a field without its name. */
    Type type(Value json, String place) throws LayoutException {
        return switch (json) {
            case Value.Text(String name) -> named(name, new Spec(Struct.EMPTY, place));
            case Value.Seq seq -> fields(seq.items(), place);
            default -> described(Spec.of(json, place));
        };
    }

    private Type fields(List<Value> items, String place) throws LayoutException {
        List<Type.Member> members = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int index = 0; index < items.size(); index++) {
            Spec spec = Spec.of(items.get(index), place + "[" + index + "]");
            members.add(member(spec));
            if (members.getLast() instanceof Type.Field field && !names.add(field.name())) {
                throw spec.wrong("name", Json.quoted(field.name()) + " is used twice");
            }
        }
        return new Type.Fields(members);
    }

    private Type.Member member(Spec spec) throws LayoutException {
        if (spec.has("pad")) {
            spec.allowOnly("pad");
            return new Type.Padding(spec.atLeast(0, "pad"));
        }
        if (spec.has("align")) {
            spec.allowOnly("align");
            return new Type.Align(spec.atLeast(1, "align"));
        }
        if (spec.has("switch")) {
            spec.allowOnly("switch", "cases");
            Spec cases = spec.object("cases");
            Map<String, Type> types = new HashMap<>();
            for (String tag : cases.members().keys()) {
                types.put(tag, type(cases.value(tag), cases.placeOf(tag)));
            }
            return new Type.Variant(earlier(spec, "switch"), types);
        }
        return new Type.Field(
                spec.text("name"), described(spec), spec.has("if") ? earlier(spec, "if") : null, spec.flag("optional"));
    }

    private AttributePath earlier(Spec spec, String key) throws LayoutException {
        AttributePath field = spec.path(key);
        if (field.steps().isEmpty()) {
            throw spec.wrong(key, "must name an earlier field");
        }
        consulted.add(field.steps().getFirst().label());
        return field;
    }

    private Type described(Spec spec) throws LayoutException {
        spec.allowOnly(
                "name", "type", "count", "id", "length", "enum", "flags", "scale", "byteOrder", "if", "optional");
        TypeReader reader = orderedBy(spec);
        Type base = spec.value("type") instanceof Value.Text(String name)
                ? reader.named(name, spec)
                : reader.type(spec.value("type"), spec.placeOf("type"));
        if (spec.has("length") && !(base instanceof Type.Text || base instanceof Type.Raw)) {
            throw spec.wrong("length", "is for string and bytes; a list takes count");
        }
        Type element = withMeaning(base, spec);
        Alignment alignment = spec.has("id") ? new Alignment.ByKey(spec.text("id")) : Alignment.BY_ID;
        return spec.has("count") ? new Type.Repeated(element, reader.count(spec, "count"), alignment) : element;
    }

    private Type named(String name, Spec spec) throws LayoutException {
        Optional<Type> integer = integer(name);
        if (integer.isPresent()) {
            return integer.get();
        }
        return switch (name) {
            case "f32" -> new Type.Floating(Float.BYTES, order);
            case "f64" -> new Type.Floating(Double.BYTES, order);
            case "bool" -> new Type.Bool();
            case "string" -> new Type.Text(length(spec));
            case "bytes" -> new Type.Raw(length(spec));
            default -> {
                if (!declared.contains(name)) {
                    throw new LayoutException(
                            spec.place(),
                            "there is no type " + Json.quoted(name) + " under types; built in are " + BUILT_IN);
                }
                yield new Type.Named(name);
            }
        };
    }

    private Optional<Type> integer(String name) {
        Matcher whole = WHOLE.matcher(name);
        if (whole.matches()) {
            return Optional.of(new Type.Whole(
                    Integer.parseInt(whole.group(2)) / Byte.SIZE, whole.group(1).equals("i"), order));
        }
        return name.equals("varint") || name.equals("zigzag")
                ? Optional.of(new Type.Varint(name.equals("zigzag")))
                : Optional.empty();
    }

    private Type.Count length(Spec spec) throws LayoutException {
        return spec.has("length") ? count(spec, "length") : new Type.Prefixed(new Type.Varint(false));
    }

    private Type.Count count(Spec spec, String key) throws LayoutException {
        if (!(spec.value(key) instanceof Value.Text(String word))) {
            return new Type.Fixed(spec.atLeast(0, key));
        }
        Optional<Type> prefix = integer(word);
        if (prefix.isPresent()) {
            return new Type.Prefixed(prefix.get());
        }
        return word.equals("rest") ? new Type.ToEnd() : new Type.FromField(earlier(spec, key));
    }

    private static Type withMeaning(Type base, Spec spec) throws LayoutException {
        List<String> given =
                Stream.of("enum", "flags", "scale").filter(spec::has).toList();
        if (given.isEmpty()) {
            return base;
        }
        if (given.size() > 1 || !(base instanceof Type.Whole || base instanceof Type.Varint)) {
            throw spec.wrong(given.getLast(), "needs an integer type, and goes with no other of enum, flags and scale");
        }
        return new Type.Shown(
                base,
                switch (given.getFirst()) {
                    case "enum" -> new Meaning.Names(names(spec, "enum"));
                    case "flags" -> new Meaning.Flags(names(spec, "flags"));
                    default -> Meaning.FixedPoint.of(spec.positive("scale"));
                });
    }

    /** A list from 0, or an object by number. */
    private static Map<BigInteger, String> names(Spec spec, String key) throws LayoutException {
        Struct.Builder numbered = Struct.builder();
        if (spec.value(key) instanceof Value.Seq list) {
            IntStream.range(0, list.items().size())
                    .forEach(index ->
                            numbered.put(Integer.toString(index), list.items().get(index)));
        }
        Spec byNumber =
                spec.value(key) instanceof Value.Seq ? new Spec(numbered.build(), spec.placeOf(key)) : spec.object(key);
        Map<BigInteger, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (String number : byNumber.members().keys()) {
            if (!number.matches("-?[0-9]{1,20}") || !taken.add(byNumber.text(number))) {
                throw byNumber.wrong(number, "must be an integer with a name of its own");
            }
            names.put(new BigInteger(number), byNumber.text(number));
        }
        return names;
    }
}
