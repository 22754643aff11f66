package dev.rollscope.app;

import static dev.rollscope.app.TestLogWriter.header;
import static dev.rollscope.app.TestLogWriter.passes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

class ReportTest {
    private TestLogWriter logs;
    private Path page;

    @BeforeEach
    void start(@TempDir Path folder, @TempDir Path out) {
        logs = new TestLogWriter(folder);
        page = out.resolve("report.html");
    }

    /** The page is well-formed XML too, so a parser can read it as a browser would. */
    private Document report(Object... args) throws Exception {
        CommandRun run = CommandRun.of(
                Stream.concat(Stream.of("report", "-o", page), Stream.of(args)).toArray());
        assertThat(run.code()).as(run.err()).isZero();
        return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(page.toFile());
    }

    private static Stream<Node> all(Document html, String tag) {
        NodeList nodes = html.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength()).mapToObj(nodes::item);
    }

    private static List<String> texts(Document html, String tag) {
        return all(html, tag).map(Node::getTextContent).toList();
    }

    @Test
    void aDesyncShowsItsDigitsItsTraceAndItsSpread() throws Exception {
        logs.peer("ann", _ -> "{'x':1.25,'y':0}");
        logs.peer("cho", _ -> "{'x':1.25,'y':0}");
        logs.peer("bob", frame -> "{'x':" + (frame < 4 ? 1.25 : 1.27) + ",'y':" + (frame < 7 ? 0 : 3) + "}");
        logs.append("cho.jsonl", "{'frame':10,");
        Document html = report(logs.folder());
        assertThat(texts(html, "h1")).containsExactly("Desync at frame 4: bob differs from ann and cho");
        assertThat(texts(html, "mark")).containsOnly("7", "3");
        assertThat(texts(html, "figcaption")).containsExactly("Whole match", "x", "y");
        assertThat(texts(html, "tr"))
                .contains("x1.251.271.25+0.02", "7+3y", "cutcho.jsonl, line 12last line is cut short");
    }

    @Test
    void anIntegerDeltaIsExactAndNoLineCrossesFramesWithoutAState() throws Exception {
        for (String peer : List.of("ann", "bob")) {
            for (int frame = 0; frame < 12; frame++) {
                int x = peer.equals("bob") && frame >= 4 ? 983_040 : 0;
                logs.append(
                        peer + ".jsonl",
                        "{'frame':%d,'hash':%d%s}\n"
                                .formatted(
                                        frame,
                                        frame < 4 ? frame : frame + x,
                                        frame % 4 == 0 ? ",'state':{'x':" + x + "}" : ""));
            }
        }
        Document html = report(logs.folder());

        assertThat(texts(html, "tr")).contains("x0983040+983040");
        NodeList paths = html.getElementsByTagName("path");
        assertThat(IntStream.range(0, paths.getLength())
                        .mapToObj(at -> (Element) paths.item(at))
                        .filter(path -> path.getAttribute("class").contains("line"))
                        .map(path -> path.getAttribute("d")))
                .hasSize(2)
                .allSatisfy(steps -> assertThat(steps).matches("(M[^HLM]+){3}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"float-drift", "bad-restore-patches", "godot-spawn", "hash-misses-a-field", "clean-cut-short"})
    void itSaysWhatDiffSays(String sample) throws Exception {
        Path folder = Path.of(System.getProperty("rollscope.root"), "sample-data", sample);
        var diff = CommandRun.of("diff", folder, "--json").json();
        String text = report(folder).getDocumentElement().getTextContent();
        assertThat(text)
                .contains(diff.get("summary").asString(), diff.get("detail").asString());
        diff.get("causes")
                .forEach(cause -> assertThat(text)
                        .contains(
                                cause.get("summary").asString(),
                                cause.at("/evidence/0").asString()));
    }

    @Test
    void textFromALogStaysTextAndNothingIsFetched() throws Exception {
        String nasty = "</style></title><script>x()</script><img src=//a.example/>&lt;\\\"\\u0000";
        for (String peer : List.of("ann", nasty + "\\ud800")) {
            logs.append(
                    peer.length() + "<b>.jsonl",
                    "{'type':'header','match':'" + nasty + "','peer':'" + peer + "','meta':{'" + nasty + "':1}}\n"
                            + passes(3, _ -> "{'" + nasty + "':'" + peer + "'}") + "{'type':'" + nasty + "'}\n");
        }
        Document html = report(logs.folder());
        assertThat(texts(html, "h1").getFirst())
                .contains("<script>x()</script><img src=//a.example/>&lt;\"\\u0000\\ud800");
        assertThat(all(html, "*").map(Node::getNodeName)).doesNotContain("script", "img", "a", "link", "iframe");
        assertThat(all(html, "*")
                        .map(Node::getAttributes)
                        .flatMap(attributes -> IntStream.range(0, attributes.getLength())
                                .mapToObj(at -> attributes.item(at).getNodeName())))
                .noneMatch(name -> name.matches("src|href|on.*"));
        assertThat(texts(html, "style")).singleElement().asString().doesNotContain("url(", "@import", ">", "<", "&");
    }

    @Test
    void itStaysSmallForALongMatchWithMuchThatDiffers() throws Exception {
        String start = "a".repeat(5_000);
        for (String peer : List.of("ann", "bob")) {
            String fields = IntStream.range(0, 500)
                    .mapToObj(at -> "'f" + at + "':'" + (at == 0 ? start : "") + peer + "'")
                    .collect(Collectors.joining(","));
            logs.append(
                    peer + ".jsonl",
                    header("m", peer)
                            + passes(20_000, frame -> frame == 9_000 ? "{" + fields + "}" : "{'x':" + frame + "}"));
        }
        Document html = report(logs.folder());
        assertThat(Files.size(page)).isLessThan(60_000);
        assertThat(texts(html, "mark")).contains("ann\"", "bob\"");
        assertThat(texts(html, "p")).contains("460 more; rollscope diff --json lists them.");
        assertThat(texts(html, "figcaption")).contains("Close up: frames 8940 to 9060");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'header','version':1}",
                "{'frame':0,'hash':'#'}",
                "{'type':'input','frame':0,'player':1,'value':'#'}",
                "{'frame':-4503599627370496,'hash':1}\n{'frame':4503599627370496,'state':{'x':'#'}}",
                "{'frame':0,'state':{'x':NaN}}\n{'frame':1,'state':{'#':1e308}}\n{'frame':2,'state':{'#':-1e308}}"
            })
    void thinLogsStillGiveAPage(String log) throws Exception {
        logs.append("ann.jsonl", log.replace("#", "a") + "\n");
        logs.append("bob.jsonl", log.replace("#", "b") + "\n");
        assertThat(texts(report(logs.folder()), "h1"))
                .containsExactly(CommandRun.of("diff", logs.folder(), "--json")
                        .json()
                        .get("summary")
                        .asString());
    }

    @Test
    void whatIsIgnoredIsCounted() throws Exception {
        logs.sound("ann");
        logs.peer("bob", 4);
        assertThat(texts(report(logs.folder(), "--ignore", "x"), "p"))
                .contains("1 ignore rule covers 1 attribute, of which 1 differs at frame 9: x.");
    }

    @Test
    void itReplacesAnEarlierPageButNeverALog() throws Exception {
        Path log = Files.move(logs.sound("ann"), logs.folder().resolve("ann.html"));
        Path ruined = logs.append("bob.jsonl", "ruined");
        report(logs.folder());
        report(logs.folder());
        CommandRun.of("report", logs.folder(), "-o", log).assertFails("never written to");
        CommandRun.of("report", logs.folder(), "-o", ruined).assertFails("not overwritten");
        CommandRun.of("report", logs.folder(), "-o", logs.folder()).assertFails("is a folder");
        CommandRun.of("report", logs.folder(), "-o", log.resolve("x.html")).assertFails("cannot be written");
        assertThat(ruined).hasContent("ruined");
        assertThat(Files.readString(log)).startsWith("{");
    }
}
