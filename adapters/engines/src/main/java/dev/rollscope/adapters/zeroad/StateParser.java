package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.Field;
import dev.rollscope.adapters.support.dump.LineParser;
import dev.rollscope.adapters.support.dump.Outline;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a state of a dump's body. It looks like YAML, but names repeat and JSON breaks its indentation. */
final class StateParser implements LineParser<Struct> {
    static final String ENTITY = "- id: ";

    private static final String LOCAL = "type: local";
    private static final int TOP = 0;
    private static final int IN_LIST = 1;
    private static final int IN_ENTITY = 2;
    private static final int IN_COMPONENT = 3;

    private final Outline outline = new Outline(StateParser::fold);
    private final StringBuilder script = new StringBuilder();
    private @Nullable String scriptName;

    @Override
    public void line(String text) throws MalformedException {
        if (scriptName != null) {
            script.append(text);
            if (text.equals("}") || text.equals("]")) {
                outline.add(IN_COMPONENT, new Field(scriptName, value(script.toString())));
                scriptName = null;
            }
        } else if (text.startsWith("    ")) {
            field(text.stripLeading());
        } else {
            outline.add(text.startsWith("  ") ? IN_ENTITY : text.startsWith(ENTITY) ? IN_LIST : TOP, text.strip());
        }
    }

    private void field(String text) throws MalformedException {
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
            outline.add(IN_COMPONENT, new Field(name, value(value)));
        }
    }

    private static Value value(String text) {
        Value json = text.startsWith("{") || text.startsWith("[") || text.startsWith("\"") ? Scalars.json(text) : null;
        return json != null ? json : Scalars.of(text);
    }

    @Override
    public Struct finish() throws MalformedException {
        if (scriptName != null) {
            throw new MalformedException("the dump stops within a script value");
        }
        return Field.struct(outline.finish());
    }

    private static @Nullable Field fold(int depth, String text, List<Field> beneath) throws MalformedException {
        Field own = Field.split(text, StateParser::value);
        if (depth == TOP) {
            return own.name().equals("entities") ? new Field(own.name(), Field.list(beneath, Alignment.BY_ID)) : own;
        }
        if (depth == IN_LIST) {
            boolean local =
                    beneath.stream().anyMatch(component -> component.name().equals(LOCAL));
            beneath.addFirst(new Field("id", own.value()));
            return local ? null : new Field("", Field.struct(beneath));
        }
        return text.equals(LOCAL) ? new Field(LOCAL, Value.TRUE) : new Field(own.name(), component(beneath));
    }

    /** A scripted component is its one object. Containers are flattened, so a name that recurs is a sequence. */
    private static Value component(List<Field> fields) {
        return fields.size() == 1 && fields.getFirst().value() instanceof Struct object
                ? object
                : Field.struct(fields, Alignment.AS_SEQUENCE);
    }
}
