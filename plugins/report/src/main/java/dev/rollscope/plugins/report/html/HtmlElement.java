package dev.rollscope.plugins.report.html;

import dev.rollscope.api.Terminal;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** An element of the page. There is no way to add markup as a string, so text from a log can only be text. */
public final class HtmlElement {
    private static final Set<String> WITHOUT_END = Set.of("meta", "path", "rect");

    private interface Content {
        void write(XMLStreamWriter out) throws XMLStreamException;
    }

    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Content> contents = new ArrayList<>();

    private HtmlElement(String selector) {
        int dot = selector.indexOf('.');
        name = dot < 0 ? selector : selector.substring(0, dot);
        if (dot >= 0) {
            attributes.put("class", selector.substring(dot + 1).replace('.', ' '));
        }
    }

    /** The selector is as in CSS: "p", or "p.muted.small" with classes. */
    public static HtmlElement element(String selector, String text) {
        return new HtmlElement(selector).text(text);
    }

    public static HtmlElement element(String selector, HtmlElement... children) {
        return element(selector, Stream.of(children));
    }

    public static HtmlElement element(String selector, Stream<HtmlElement> children) {
        return new HtmlElement(selector).add(children);
    }

    public HtmlElement set(String attribute, String value) {
        attributes.put(attribute, Terminal.printable(value));
        return this;
    }

    public HtmlElement set(String attribute, double value) {
        return set(attribute, number(value));
    }

    public HtmlElement text(String text) {
        contents.add(out -> out.writeCharacters(Terminal.printable(text)));
        return this;
    }

    public HtmlElement add(HtmlElement... children) {
        return add(Stream.of(children));
    }

    public HtmlElement add(Stream<HtmlElement> children) {
        children.forEachOrdered(child -> contents.add(child::write));
        return this;
    }

    /** A coordinate, rounded to a tenth of a pixel. */
    public static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 10), 1)
                .stripTrailingZeros()
                .toPlainString();
    }

    public String document() {
        StringWriter html = new StringWriter();
        try {
            XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(html);
            write(out);
            out.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return "<!DOCTYPE html>\n" + html + "\n";
    }

    private void write(XMLStreamWriter out) throws XMLStreamException {
        if (WITHOUT_END.contains(name)) {
            out.writeEmptyElement(name);
        } else {
            out.writeStartElement(name);
        }
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            out.writeAttribute(attribute.getKey(), attribute.getValue());
        }
        for (Content content : contents) {
            content.write(out);
        }
        if (!WITHOUT_END.contains(name)) {
            out.writeEndElement();
        }
    }
}
