package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.dump.DumpField;
import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.IndentTreeBuilder;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a dump into a state. It only looks like YAML: keys repeat, and embedded JSON breaks the indentation. */
final class ZeroAdStateParser implements DumpLineParser<StructValue> {
    static final String ENTITY = "- id: ";

    private static final String LOCAL = "type: local";
    private static final int TOP = 0;
    private static final int IN_LIST = 1;
    private static final int IN_ENTITY = 2;
    private static final int IN_COMPONENT = 3;

    private final IndentTreeBuilder tree = new IndentTreeBuilder(ZeroAdStateParser::fold);
    private final StringBuilder script = new StringBuilder();
    private @Nullable String scriptName;

    @Override
    public void line(String text) throws MalformedTextException {
        if (scriptName != null) {
            script.append(text);
            if (text.equals("}") || text.equals("]")) {
                tree.add(IN_COMPONENT, new DumpField(scriptName, value(script.toString())));
                scriptName = null;
            }
        } else if (text.startsWith("    ")) {
            field(text.stripLeading());
        } else {
            tree.add(text.startsWith("  ") ? IN_ENTITY : text.startsWith(ENTITY) ? IN_LIST : TOP, text.strip());
        }
    }

    private void field(String text) throws MalformedTextException {
        int colon = text.indexOf(": ");
        if (text.startsWith("# ")) {
            return;
        }
        String name = colon < 0 ? text : text.substring(0, colon);
        String value = colon < 0 ? "" : text.substring(colon + 2);
        if (value.equals("{") || value.equals("[")) {
            scriptName = name;
            script.setLength(0);
            script.append(value);
        } else {
            tree.add(IN_COMPONENT, new DumpField(name, value(value)));
        }
    }

    private static Value value(String text) {
        Value json = text.startsWith("{") || text.startsWith("[") || text.startsWith("\"")
                ? PrintedValueParser.json(text)
                : null;
        return json != null ? json : PrintedValueParser.parse(text);
    }

    @Override
    public StructValue finish() throws MalformedTextException {
        if (scriptName != null) {
            throw new MalformedTextException("the dump stops within a script value");
        }
        return DumpField.struct(tree.finish());
    }

    private static @Nullable DumpField fold(int depth, String text, List<DumpField> beneath)
            throws MalformedTextException {
        DumpField own = DumpField.split(text, ZeroAdStateParser::value);
        if (depth == TOP) {
            return own.name().equals("entities")
                    ? new DumpField(own.name(), DumpField.list(beneath, ListAlignment.BY_ID))
                    : own;
        }
        if (depth == IN_LIST) {
            boolean local =
                    beneath.stream().anyMatch(component -> component.name().equals(LOCAL));
            beneath.addFirst(new DumpField("id", own.value()));
            return local ? null : new DumpField("", DumpField.struct(beneath));
        }
        return text.equals(LOCAL) ? new DumpField(LOCAL, Value.TRUE) : new DumpField(own.name(), component(beneath));
    }

    /** A scripted component is one JSON object. A native one flattens its containers, so a repeated key is a list. */
    private static Value component(List<DumpField> fields) {
        return fields.size() == 1 && fields.getFirst().value() instanceof StructValue object
                ? object
                : DumpField.struct(fields, ListAlignment.AS_SEQUENCE);
    }
}
