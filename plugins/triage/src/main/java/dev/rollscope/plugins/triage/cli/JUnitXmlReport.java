package dev.rollscope.plugins.triage.cli;

import dev.rollscope.api.Terminal;
import dev.rollscope.plugins.triage.MatchOutcome;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageStatus;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.session.output.OutputFileKind;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A test case for each match. A desync is a failure, and a match that could not be judged is an error, never a pass. */
final class JUnitXmlReport {
    static final OutputFileKind KIND = new OutputFileKind(
            "JUnit XML",
            false,
            OutputFileKind.startsWith(
                    "<\\?xml[^>]*>\\s*<testsuites name=\"rollscope\" tests=.*<testsuite name=\"rollscope\""));

    private final XMLStreamWriter xml;

    private JUnitXmlReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String of(TriageResult triage) {
        StringWriter text = new StringWriter();
        try {
            new JUnitXmlReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(triage);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void write(TriageResult triage) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        for (String element : List.of("testsuites", "testsuite")) {
            start(element);
            attribute("name", "rollscope");
            attribute("tests", Integer.toString(triage.matches().size()));
            attribute("failures", Integer.toString(triage.count(TriageStatus.DESYNC)));
            attribute("errors", Integer.toString(triage.overall().undecided()));
        }
        for (TriagedMatch match : triage.matches()) {
            testCase(match);
        }
        start("system-out");
        lines(Stream.concat(Stream.of(triage.headline()), triage.ignoredSummary().stream()));
        xml.writeEndDocument();
        xml.close();
    }

    private void testCase(TriagedMatch match) throws XMLStreamException {
        start("testcase");
        attribute("classname", "rollscope.triage");
        attribute("name", match.title());
        if (match.status() != TriageStatus.IN_SYNC) {
            start(match.status() == TriageStatus.DESYNC ? "failure" : "error");
            attribute("type", match.signature().orElse(match.status().key()));
            attribute("message", match.summary());
            lines(details(match));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static Stream<String> details(TriagedMatch match) {
        MatchOutcome outcome = match.outcome();
        List<String> lines = new ArrayList<>(List.of(match.summary(), outcome.detail()));
        match.signature().ifPresent(signature -> lines.add("Signature: " + signature));
        Optional.ofNullable(outcome.desync())
                .map(MatchOutcome.Desync::cause)
                .ifPresent(cause -> lines.addAll(List.of(cause.summary(), "Next: " + cause.next())));
        outcome.files().forEach(file -> lines.add("Log: " + file));
        return lines.stream().filter(line -> !line.isEmpty());
    }

    private void start(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    /** XML cannot hold most control characters, escaped or not. */
    private void attribute(String name, String value) throws XMLStreamException {
        xml.writeAttribute(name, Terminal.printable(value));
    }

    private void lines(Stream<String> lines) throws XMLStreamException {
        xml.writeCharacters(lines.map(Terminal::printable).collect(Collectors.joining("\n")));
    }
}
