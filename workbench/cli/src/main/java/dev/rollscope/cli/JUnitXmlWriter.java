package dev.rollscope.cli;

import dev.rollscope.api.Terminal;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.output.OutputFileKind;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes test results in the JUnit XML that CI servers read. */
@PluginApi
public final class JUnitXmlWriter {
    public static final OutputFileKind KIND = new OutputFileKind(
            "JUnit XML",
            false,
            OutputFileKind.startsWith(
                    "<\\?xml[^>]*>\\s*<testsuites name=\"rollscope\" tests=.*<testsuite name=\"rollscope\""));

    private final XMLStreamWriter xml;

    public enum Result {
        PASS,
        FAILURE,
        ERROR,
        SKIPPED
    }

    /** The type, message and details are written only for a case that did not pass. */
    public record Case(String name, Result result, String type, String message, List<String> details) {}

    private JUnitXmlWriter(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static String write(String className, List<Case> cases, List<String> output) {
        StringWriter text = new StringWriter();
        try {
            new JUnitXmlWriter(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
                    .suite(className, cases, output);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void suite(String className, List<Case> cases, List<String> output) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        for (String element : List.of("testsuites", "testsuite")) {
            start(element);
            attribute("name", "rollscope");
            attribute("tests", Integer.toString(cases.size()));
            attribute("failures", count(cases, Result.FAILURE));
            attribute("errors", count(cases, Result.ERROR));
        }
        for (Case test : cases) {
            start("testcase");
            attribute("classname", className);
            attribute("name", test.name);
            if (test.result != Result.PASS) {
                start(test.result.name().toLowerCase(Locale.ROOT));
                if (test.result != Result.SKIPPED) {
                    attribute("type", test.type);
                }
                attribute("message", test.message);
                lines(test.details);
                xml.writeEndElement();
            }
            xml.writeEndElement();
        }
        start("system-out");
        lines(output);
        xml.writeEndDocument();
        xml.close();
    }

    private static String count(List<Case> cases, Result result) {
        return Long.toString(
                cases.stream().filter(test -> test.result == result).count());
    }

    private void start(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    /** XML cannot hold most control characters, escaped or not. */
    private void attribute(String name, String value) throws XMLStreamException {
        xml.writeAttribute(name, Terminal.printable(value));
    }

    private void lines(List<String> lines) throws XMLStreamException {
        xml.writeCharacters(lines.stream()
                .filter(line -> !line.isEmpty())
                .map(Terminal::printable)
                .collect(Collectors.joining("\n")));
    }
}
